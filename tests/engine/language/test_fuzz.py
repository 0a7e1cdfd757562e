"""No text crashes the parser, and whatever it returns is usable."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.domain.film import GENRES
from engine.domain.programme import FORMATS
from engine.domain.request import Request
from engine.language.parse import parse, parse_when
from engine.language.refine import refine
from tests.engine.language.corpus import examples

WORDS = sorted({word for example in examples("development.txt") for word in example.text.split()})
_TIME_WORDS = """at after before by until between and to - half past quarter ish am pm h noon midnight tonight tomorrow
    next sat morning feb the th in hours minutes done home or not around one years old stars"""
TIME_WORDS = _TIME_WORDS.split()
FIGURES = st.from_regex(r"[0-9]{1,4}([:./][0-9]{1,2}){0,2}", fullmatch=True)
TIMES = st.lists(st.sampled_from(TIME_WORDS) | st.integers(0, 31).map(str) | FIGURES, max_size=7).map(" ".join)
MESSAGES = st.lists(st.sampled_from(WORDS) | TIMES | st.text(max_size=4), max_size=25).map(" ".join) | st.text()
ZONES = st.sampled_from(["Europe/London", "America/New_York", "Australia/Lord_Howe"]).map(ZoneInfo)
MOMENTS = st.builds(
    datetime.astimezone,
    st.datetimes(datetime(2024, 1, 1), datetime(2030, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    ZONES,
)


def assert_usable(window, now):
    bounds = (window.earliest_start, window.latest_start, window.latest_end)
    start, latest, end = (bound and bound.timestamp() for bound in bounds)
    start = start or now.timestamp()
    assert now.timestamp() <= start <= min(latest or start, end or start)


@settings(max_examples=300)
@given(TIMES, MOMENTS, st.sampled_from(["GB", "US"]))
def test_a_time_is_a_window_still_to_come_or_a_question(phrase, now, country):
    change = parse_when(phrase, now, country)
    assert not (change.window and change.time_problem)
    if change.window:
        assert_usable(change.window, now)


@settings(max_examples=200)
@given(st.lists(MESSAGES, min_size=1, max_size=3), MOMENTS)
def test_any_conversation_gives_a_sound_request(vocabulary, messages, now):
    request = Request()
    for text in messages:
        change = parse(text, now, vocabulary)
        assert (
            change.place is None
            or change.place in ("home", "work")
            or change.place in text
            or change.place[0].isupper()
        )
        assert all(0.5 <= stars <= 5 for _, stars in change.ratings)
        request = refine(request, change, now)
        wishes = request.wishes
        assert wishes.genres | wishes.no_genres <= set(GENRES)
        assert wishes.formats | wishes.no_formats <= set(FORMATS)
        assert not wishes.genres & wishes.no_genres
        assert wishes.youngest_age is None or 0 <= wishes.youngest_age < 18
        assert request.within_minutes is None or request.within_minutes > 0


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS + TIME_WORDS), min_size=1, max_size=3).map(" ".join), MOMENTS)
def test_the_longest_repetitive_message_is_read(vocabulary, words, now):
    text = (f"{words} " * 2048)[:4096]
    assert len(parse(text, now, vocabulary).mood_text) <= 2 * len(text)
