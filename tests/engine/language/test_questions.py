"""The kind of message, what it asks, and what it points at."""

import pytest

from engine.language.change import Intent, InView, Nudge, Question, Reference, Stance, Topic
from engine.language.foreign import english_only
from engine.language.parse import parse
from tests.engine.language.corpus import NOW


@pytest.mark.parametrize(
    ("text", "intent", "question"),
    [
        ("who is in Conclave?", Intent.ASK, Question((Topic.CAST,), titles=("Conclave",))),
        ("is it any good?", Intent.ASK, Question((Topic.QUALITY,))),
        ("is it scary?", Intent.ASK, Question((Topic.CONTENT,), ("scary",))),
        ("is it ok for a 7 year old?", Intent.ASK, Question((Topic.AGE,), age=7)),
        ("why is it an 18?", Intent.ASK, Question((Topic.CERTIFICATE,))),
        ("which is shorter?", Intent.COMPARE, Question((Topic.LENGTH,))),
        ("which is longer?", Intent.COMPARE, Question((Topic.LENGTH,), wants_most=True)),
        ("which would you pick?", Intent.COMPARE, Question((Topic.YOUR_PICK,))),
        ("is the Rio wheelchair accessible?", Intent.CINEMA, Question((Topic.ACCESS,))),
        ("all 35mm next week", Intent.EVERYTHING, None),
        ("any double bills?", Intent.DOUBLE_BILLS, None),
        ("what am I seeing?", Intent.PLANS, None),
        ("never mind", Intent.NO, None),
        ("ok", Intent.YES, None),
    ],
)
def test_tells_the_kind_of_message_and_what_it_asks(read, text, intent, question):
    change = read(text)
    assert (change.intent, change.question) == (intent, question)
    assert not (change.place or change.wishes.genres or change.wishes.max_minutes or change.concerns_needs)


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("2", Reference(positions=(1,))),
        ("the second one but later", Reference(positions=(1,))),
        ("I have seen the first one", Reference(Stance.SEEN, (0,))),
        ("I loved the last one", Reference(Stance.SEEN, (-1,), stars=5)),
        ("not that", Reference(Stance.REFUSED)),
        ("the 7:15 showtime", Reference(start=7 * 60 + 15)),
        ("the Dylan one", Reference(words="Dylan")),
        ("the 8:30 pm one", Reference(start=8 * 60 + 30)),
        ("the 3D one", Reference(words="3d")),
        ("what else is on there?", Reference(is_cinema=True)),
    ],
)
def test_reads_what_is_pointed_at(vocabulary, text, reference):
    change = parse(text, NOW, vocabulary, in_view=InView.LIST)
    assert change.references == (reference,)
    assert not (change.wishes.titles or change.when)


def test_with_nothing_shown_a_showings_time_is_a_time(vocabulary):
    change = parse("Wicked, the 7:30 showing", NOW, vocabulary, in_view=InView.NOTHING)
    assert (change.wishes.titles, f"{change.window.earliest_start:%H:%M}") == ({"Wicked"}, "19:30")


def test_a_second_place_alone_does_not_replace_the_first(vocabulary):
    change = parse("my sister is coming from Brixton", NOW, vocabulary, in_view=InView.LIST)
    assert (change.place, change.other_place) == (None, "Brixton")


def test_a_question_is_about_one_film_unless_it_lists_several(read):
    assert read("is Conclave as slow as Arrival was?").question.titles[:1] == ("Conclave",)
    assert read("how long are Conclave and Wicked?").question.titles == ("Conclave", "Wicked")


def test_the_same_on_another_day(read):
    change = read("same on Sunday")
    assert (change.nudges, change.window.earliest_start.day) == ({Nudge.SAME}, 26)


def test_a_second_persons_place_is_kept_apart(read):
    change = read("I'm in Brixton and she's in Camden")
    assert (change.place, change.other_place) == ("Brixton", "Camden")


def test_a_short_title_that_was_seen_is_the_sequel_that_is_on(read):
    assert read("we have already seen Paddington and Moana").seen == ("Paddington in Peru", "Moana 2")


@pytest.mark.parametrize(
    ("text", "language", "reply"),
    [
        ("quiero ver una película esta noche", "Spanish", "inglés"),
        ("Was läuft heute Abend im Kino?", "German", "Englisch"),
        ("je voudrais voir Hard Truths ce soir", "French", "anglais"),
        ("我想看电影", "Chinese", "英文"),
        ("haluaisin nähdä elokuvan tänä iltana", None, "English"),
    ],
)
def test_another_language_is_told_in_that_language(read, text, language, reply):
    change = read(text)
    assert (change.intent, change.language) == (Intent.FOREIGN, language)
    assert reply in english_only(change.language)


@pytest.mark.parametrize("text", ["la la land", "Москва", "paddingtn tmrw arvo pls", "I want to see La Vie en Rose"])
def test_a_name_or_a_slip_is_no_other_language(read, text):
    assert read(text).intent is not Intent.FOREIGN
