import json

import pytest

from engine.domain.mood import EMOTIONS, FINE
from engine.mood.counting import CountingReader
from engine.mood.feelings import FEELINGS, NAMES
from engine.mood.lexicon import count_feelings, entries
from engine.mood.text import tokens
from engine.mood.words import CHOICES, mood_json


@pytest.mark.parametrize("word", CHOICES)
def test_a_choice_agrees_with_saying_so(word):
    (said,) = CountingReader().read([f"feeling {word}"])
    assert (CHOICES[word].word, CHOICES[word].emotion) == (said.word, said.emotion)


def test_the_json_names_every_class():
    shown = json.loads(json.dumps(mood_json(CHOICES["stressed"])))
    assert (shown["emotion"], tuple(shown["emotions"]), tuple(shown["fine"])) == ("fear", EMOTIONS, FINE)
    assert shown["valence"] < 0 < shown["fine"]["panic"]


def test_each_of_the_21_classes_can_be_reached():
    assert {feeling.fine for feeling in FEELINGS} == {*FINE, ""}


def test_every_listed_phrase_counts_for_its_own_feeling():
    assert [e for e in entries() if not count_feelings(tokens(e.phrase))[0, NAMES.index(e.feeling)]] == []
