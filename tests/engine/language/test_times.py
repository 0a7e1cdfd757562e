import csv
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from engine.domain.cinema_day import cinema_day
from engine.domain.request import Request, Window
from engine.language.names.vocabulary import Vocabulary
from engine.language.parse import parse, parse_when
from engine.language.refine import refine
from engine.language.time.when import PAST
from tests.engine.language.corpus import NOW

WEEKDAYS = ("Mon 27", "Tue 28", "Wed 29", "Thu 30", "Fri 31")


def london(text):
    return datetime.fromisoformat(text).replace(tzinfo=NOW.tzinfo) if text else None


def bounds(window):
    moments = (window.earliest_start, window.latest_start, window.latest_end)
    return " / ".join(moment.strftime("%d %b %H:%M") if moment else "-" for moment in moments)


def test_every_reference_phrase_gives_its_window(shared):
    with (shared / "data" / "time-phrases.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert rows
    for row in rows:
        expected = Window(*(london(row[bound]) for bound in ("earliest_start", "latest_start", "latest_end")))
        assert parse_when(row["phrase"], london(row["now"])).window == expected, row
        assert parse(row["phrase"], london(row["now"]), Vocabulary()).window == expected, row


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("half seven", "24 Jan 19:30 / 24 Jan 20:00 / -"),
        ("ten past 8", "24 Jan 20:10 / 24 Jan 20:40 / -"),
        ("twenty-five to nine", "24 Jan 20:35 / 24 Jan 21:05 / -"),
        ("sevenish", "24 Jan 18:30 / 24 Jan 19:30 / -"),
        ("7pm-midnight", "24 Jan 19:00 / 25 Jan 00:00 / -"),
        ("this time tomorrow", "25 Jan 17:00 / 25 Jan 17:30 / -"),
        ("early next week", "27 Jan 04:00 / 30 Jan 03:59 / -"),
        ("8.30", "24 Jan 20:30 / 24 Jan 21:00 / -"),
        ("20h", "24 Jan 20:00 / 24 Jan 20:30 / -"),
        ("20h15", "24 Jan 20:15 / 24 Jan 20:45 / -"),
        ("at 3", "25 Jan 15:00 / 25 Jan 15:30 / -"),
        ("tonight at 1", "25 Jan 01:00 / 25 Jan 01:30 / -"),
        ("home by half 9", "- / - / 24 Jan 21:30"),
        ("done by 12", "- / - / 25 Jan 00:00"),
        ("free from 6 till 10", "24 Jan 18:00 / - / 24 Jan 22:00"),
        ("not before 8 and not after 10", "24 Jan 20:00 / 24 Jan 22:00 / -"),
        ("noon tomorrow", "25 Jan 12:00 / 25 Jan 12:30 / -"),
        ("tomorrow 11-1pm", "25 Jan 11:00 / 25 Jan 13:00 / -"),
        ("sunday morning at 10", "26 Jan 10:00 / 26 Jan 10:30 / -"),
        ("tomorrow before 9", "25 Jan 04:00 / 25 Jan 21:00 / -"),
        ("day after tomorrow, lunchtime", "26 Jan 12:00 / 26 Jan 14:00 / -"),
        ("valentine's day", "14 Feb 04:00 / 15 Feb 03:59 / -"),
        ("the 3rd of feb", "03 Feb 04:00 / 04 Feb 03:59 / -"),
        ("saterday evning", "25 Jan 17:00 / 25 Jan 22:00 / -"),
        ("a week on monday", "03 Feb 04:00 / 04 Feb 03:59 / -"),
        ("not tonight, tomorrow", "25 Jan 04:00 / 26 Jan 03:59 / -"),
        ("in an hour and a half", "24 Jan 18:30 / 24 Jan 19:00 / -"),
    ],
)
def test_reads_other_phrases_of_the_kind(phrase, expected):
    assert bounds(parse_when(phrase, NOW).window) == expected


def test_the_country_decides_the_order_of_a_date():
    now = NOW.replace(tzinfo=ZoneInfo("America/New_York"))
    window = parse_when("2/1 at 6pm", now, "US").window
    assert window.earliest_start.isoformat() == "2025-02-01T18:00:00-05:00"
    assert parse_when("2/1", NOW, "GB").window.earliest_start.date().isoformat() == "2026-01-02"


def test_elapsed_time_is_real_time_when_the_clocks_go_back():
    now = london("2025-10-26T00:30")
    window = parse_when("in 2 hours", now).window
    assert window.earliest_start.isoformat() == "2025-10-26T01:30:00+00:00"
    assert window.earliest_start.timestamp() - now.timestamp() == timedelta(hours=2).total_seconds()


def test_the_small_hours_belong_to_the_day_before():
    assert cinema_day(london("2025-01-25T00:20")) == (london("2025-01-24T04:00"), london("2025-01-25T03:59"))


@pytest.mark.parametrize(
    "phrase",
    ["", "blorp", "at 25:00", "31/2", "after the match", "tomorrow at blorp", "after 9 before 7"],
)
def test_asks_rather_than_guesses(phrase):
    change = parse_when(phrase, NOW)
    assert change.window is None
    assert "?" in change.time_problem


@pytest.mark.parametrize("phrase", ["yesterday", "this morning", "today at 2pm", "last tuesday", "3/1/2025"])
def test_says_when_a_time_has_passed(phrase):
    assert parse_when(phrase, NOW).time_problem == PAST


@pytest.mark.parametrize(
    "text",
    [
        "I'm scared about tomorrow",
        "had a rough morning",
        "3 of us, mum's 70",
        "been up since 5am",
        "exam tomorrow",
        "we'd like that",
        "sat in the sun",
        "£8.50 is too much",
    ],
)
def test_a_story_or_a_count_is_not_a_time(read, text):
    change = read(text)
    assert (change.window, change.time_problem) == (None, None)


@pytest.mark.parametrize("phrase", ["at 1:30", "around 2"])
def test_a_time_that_the_clocks_skip_starts_when_they_land(phrase):
    assert bounds(parse_when(phrase, london("2025-03-30T00:30")).window) == "30 Mar 02:00 / 30 Mar 02:30 / -"


@pytest.mark.parametrize(
    ("messages", "days"),
    [
        (["wednesday or friday next week"], "Wed 29 04:00-03:59, Fri 31 04:00-03:59"),
        (["monday or thursday evening"], "Mon 27 17:00-22:00, Thu 30 17:00-22:00"),
        (["saturday evening or sunday afternoon"], "Sat 25 17:00-22:00, Sun 26 12:00-17:00"),
        (["any weekday evening next week after 6"], ", ".join(f"{day} 18:00-22:00" for day in WEEKDAYS)),
        (["monday or thursday", "after 8"], "Mon 27 20:00-03:59, Thu 30 20:00-03:59"),
        (["this weekend after 8", "monday or tuesday"], "Mon 27 20:00-03:59, Tue 28 20:00-03:59"),
        (["this weekend", "not saturday"], "Sun 26 04:00-03:59"),
    ],
)
def test_hours_hold_on_each_of_several_days(read, messages, days):
    request = Request()
    for text in messages:
        request = refine(request, read(text), NOW)
    windows = request.window.days or [request.window]
    assert ", ".join(f"{day.earliest_start:%a %d %H:%M}-{day.latest_start:%H:%M}" for day in windows) == days
