from datetime import timedelta

import pytest

from engine.domain.listing import Access
from engine.domain.request import Request, Window
from engine.language.change import Change, Nudge
from engine.language.refine import ShownPick, refine, time_question
from tests.engine.language.corpus import NOW
from tests.engine.language.test_times import bounds

SHOWN = [
    ShownPick("a", NOW + timedelta(hours=1), 12, 95),
    ShownPick("b", NOW + timedelta(hours=2), 20, 140),
    ShownPick("c", NOW + timedelta(hours=3), 28, 120),
]


@pytest.fixture
def chat(read):
    def after(*messages):
        request = Request()
        for message in messages:
            request = refine(request, read(message), NOW, SHOWN)
        return request

    return after


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (("tomorrow", "after 9"), "25 Jan 21:00 / 26 Jan 03:59 / -"),
        (("tomorrow morning", "at 11"), "25 Jan 11:00 / 25 Jan 11:30 / -"),
        (("tomorrow morning", "at 7"), "25 Jan 19:00 / 25 Jan 19:30 / -"),
        (("on Sunday", "finished by 1"), "26 Jan 04:00 / 27 Jan 03:59 / 26 Jan 13:00"),
        (("tomorrow", "before 12"), "25 Jan 04:00 / 25 Jan 12:00 / -"),
        (("tomorrow, gym is 6-7 so after that",), "25 Jan 19:00 / 26 Jan 03:59 / -"),
        (("Sunday morning, done by 1",), "26 Jan 09:00 / 26 Jan 12:00 / 26 Jan 13:00"),
        (("tomorrow", "2pm"), "25 Jan 14:00 / 25 Jan 14:30 / -"),
        (("after 8", "tomorrow instead"), "25 Jan 20:00 / 26 Jan 03:59 / -"),
        (("after 8", "any time tomorrow"), "25 Jan 04:00 / 26 Jan 03:59 / -"),
        (("now", "tomorrow"), "25 Jan 04:00 / 26 Jan 03:59 / -"),
        (("after 7", "home by 11"), "24 Jan 19:00 / - / 24 Jan 23:00"),
        (("after 7", "before 9"), "24 Jan 19:00 / 24 Jan 21:00 / -"),
        (("before 7", "after 9"), "24 Jan 21:00 / - / -"),
        (("around 7", "after 9"), "24 Jan 21:00 / - / -"),
        (("tomorrow at 3", "tonight"), "24 Jan 17:00 / 25 Jan 03:59 / -"),
        (("after 8", "whenever"), "- / - / -"),
        (("after 8", "no horror"), "24 Jan 20:00 / - / -"),
        (("this evening", "later"), "24 Jan 20:01 / 24 Jan 22:00 / -"),
        (("at 6", "later"), "24 Jan 20:01 / 25 Jan 03:59 / -"),
        (("after 6", "earlier"), "24 Jan 17:00 / 24 Jan 17:59 / -"),
    ],
)
def test_a_time_keeps_what_it_does_not_mention(chat, messages, expected):
    assert bounds(chat(*messages).window) == expected


def test_a_time_that_is_past_today_is_no_question_after_tomorrow(chat, read):
    assert time_question(chat("tonight"), read("2pm"), NOW)
    assert time_question(chat("tomorrow"), read("2pm"), NOW) is None
    assert time_question(chat("tomorrow"), read("at 25:00"), NOW)


def test_a_buttons_window_replaces_the_last_one(chat):
    assert refine(chat("after 8"), Change(window=Window()), NOW).window == Window()


def test_closer_and_shorter_cut_below_what_was_shown(chat):
    assert chat("closer").within_minutes < 28
    assert chat("further").within_minutes == 45
    assert chat("shorter").wishes.max_minutes == 119
    assert chat("under 2 hours", "any length").wishes.max_minutes is None


def test_exclusions_add_up_and_wishes_replace_each_other(chat):
    wishes = chat("something scary", "no musicals", "no horror").wishes
    assert (wishes.genres, wishes.no_genres) == (set(), {"horror", "musical"})
    assert chat("a comedy", "actually a thriller").wishes.genres == {"thriller"}
    assert chat("a comedy", "or a thriller").wishes.genres == {"comedy", "thriller"}
    assert chat("nosferatu", "something funny").wishes.titles == set()
    assert chat("no horror", "horror is fine").wishes.no_genres == set()
    assert chat("no subtitles", "something french").wishes.no_languages == set()


def test_anything_drops_wishes_but_not_exclusions(chat):
    wishes = chat("a comedy at the Rio, no horror", "anything").wishes
    assert (wishes.genres, wishes.cinemas, wishes.no_genres) == (set(), set(), {"horror"})


def test_more_moves_past_what_was_shown_until_something_else_changes(chat):
    assert chat("more").passed == {"a", "b", "c"}
    assert chat("more", "no horror").passed == set()


@pytest.mark.parametrize("then", ["anything", "something scary", "with the kids", "tomorrow", "start over"])
def test_an_age_limit_and_an_access_need_persist(chat, then):
    wishes = chat("my 6 year old is deaf", then).wishes
    assert (wishes.youngest_age, wishes.access) == (6, {Access.CAPTIONS})


def test_they_are_withdrawn_in_words(chat):
    wishes = chat("my 6 year old needs captions", "the kids aren't coming, we don't need captions").wishes
    assert (wishes.youngest_age, wishes.company, wishes.access) == (None, None, set())


def test_starting_over_forgets_the_rest(chat):
    assert refine(chat("comedy tomorrow, walking"), Change(nudges=frozenset({Nudge.RESET})), NOW) == Request()


@pytest.mark.parametrize("follow_up", ["no 18s", "i'm 16", "with the kids", "my 13 year old wants something scary"])
def test_a_childs_age_is_not_raised_by_a_looser_limit_or_a_sibling(chat, follow_up):
    assert chat("my son is 6", follow_up).wishes.youngest_age == 6


@pytest.mark.parametrize(
    "messages",
    [
        ("my son is 6", "sorry, he's 13"),
        ("kids are 4 and 13", "just my 13 year old"),
        ("kids are 4 and 13", "the 4 year old is staying home, taking my 13 year old"),
        ("with the kids", "my daughter is 13"),
    ],
)
def test_a_correction_raises_a_childs_age(chat, messages):
    assert chat(*messages).wishes.youngest_age == 13


@pytest.mark.parametrize(
    "text",
    ["just me now", "on my own", "kids are staying home", "just me and my wife now", "a horror by myself at 9"],
)
def test_going_without_the_child_withdraws_their_age(chat, text):
    assert chat("with my six year old", text).wishes.youngest_age is None


def test_the_now_of_a_correction_is_not_a_time(chat):
    assert chat("tomorrow with my six year old", "just me now").window == chat("tomorrow").window


@pytest.mark.parametrize("text", ["on my own with her", "just the two of us", "not on my own", "and with my wife"])
def test_a_childs_age_stays_while_they_may_be_coming(chat, text):
    assert chat("with my six year old", text, "no 18s").wishes.youngest_age == 6


def test_going_alone_keeps_the_speakers_own_age(chat):
    assert chat("i'm 15", "on my own").wishes.youngest_age == 15


@pytest.mark.parametrize(
    ("messages", "age"),
    [
        (("i'm 13", "no 18s"), 13),
        (("i'm 13", "with my 16 year old brother"), 13),
        (("with my 8 year old", "my 15 year old wants something scary"), 8),
        (("with my 6 year old", "anything will do", "start over", "a thriller tomorrow"), 6),
        (("with my 6 year old", "actually no 18s"), 6),
        (("PG only", "actually up to 15"), 15),
        (("PG only", "15s are fine"), 15),
    ],
)
def test_an_age_limit_rises_only_as_far_as_the_words_say(chat, messages, age):
    assert chat(*messages).wishes.youngest_age == age


def test_a_description_replaces_the_last_wish_and_its_refusal_stays(chat):
    wishes = chat("a western, nothing grim", "something mind-bending").wishes
    assert (wishes.genres, wishes.described, wishes.no_described) == (set(), {"mind-bending"}, {"grim"})


@pytest.mark.parametrize("then", ["horror is fine", "actually a horror", "something scary"])
def test_a_refusal_is_lifted_in_other_words(chat, then):
    wishes = chat("nothing scary", then).wishes
    assert not wishes.no_genres | wishes.no_described


def test_what_was_disclosed_stays_until_it_is_allowed(chat):
    request = chat("my dad died last month", "a comedy", "tomorrow")
    assert request.wishes.sensitive == {"death", "grief"}
    assert not refine(request, Change(nudges=frozenset({Nudge.ALLOW_SENSITIVE})), NOW).wishes.sensitive


def test_a_question_changes_nothing_unless_it_brings_a_child(chat):
    assert chat("a comedy tomorrow", "is Nosferatu scary?") == chat("a comedy tomorrow")
    assert chat("a comedy", "is it ok for a 6 year old?").wishes.youngest_age is None
    assert chat("a comedy", "I'm bringing my 6 year old, how long is it?").wishes.youngest_age == 6


def test_an_older_child_who_stays_behind_leaves_the_youngest_ones_limit(chat):
    assert chat("with my 4 year old", "my 9 year old is at karate").wishes.youngest_age == 4


def test_only_now_means_ready_to_leave(chat):
    assert chat("now", "a comedy").ready_now
    assert not chat("now", "after 8").ready_now


def test_a_day_may_be_added_to_the_last_ones(chat):
    days = chat("Monday or Wednesday evening", "Thursday works too").window.days
    assert [f"{day.earliest_start:%a %H}" for day in days] == ["Mon 17", "Wed 17", "Thu 17"]


@pytest.mark.parametrize(
    ("messages", "genres", "refused"),
    [
        (("a western", "it doesn't have to be a western"), set(), set()),
        (("a western", "crime is fine too"), {"western", "crime"}, set()),
        (("a western, no crime", "crime is fine"), {"western"}, set()),
    ],
)
def test_a_wish_is_dropped_widened_or_freed_of_a_refusal(chat, messages, genres, refused):
    wishes = chat(*messages).wishes
    assert (wishes.genres, wishes.no_genres) == (genres, refused)


def test_a_score_after_a_verdict_is_the_rating(read):
    assert read("Arrival was great, 5/5").ratings == (("Arrival", 5),)
