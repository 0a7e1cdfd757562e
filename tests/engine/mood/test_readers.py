"""What both readers must do, then what only the trained one can."""

import csv
import gzip
import math
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from engine.domain.mood import EMOTIONS, FINE, Mood
from engine.mood.counting import CountingReader
from engine.mood.reader import TEXTS_AT_ONCE, TrainedReader
from providers.encoder import load_encoder


@pytest.fixture(scope="module")
def trained():
    return TrainedReader(load_encoder() or pytest.skip("the sentence encoder cannot be had"))


@pytest.fixture(scope="module", params=["counting", "trained", "without token states"])
def reader(request):
    if request.param == "counting":
        return CountingReader()
    trained = request.getfixturevalue("trained")
    return trained if request.param == "trained" else TrainedReader(SimpleNamespace(encode=trained.encoder.encode))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("long day, want something funny near Angel after 8, walking", "tired"),
        ("totally knackered", "tired"),
        ("sooo booored", "bored"),
        ("really stressed about work", "stressed"),
        ("feeling a bit lonely tonight", "lonely"),
        ("I’m not happy at all", "sad"),
        ("I'm scared about next week", "scared"),
        ("😭😭😭", "sad"),
        ("absolutely fuming 😡", "angry"),
        ("#SoHappy with today https://example.com/sad", "cheerful"),
        ("at the bus stop #sobored", "bored"),
        ("I'm fine, thanks for asking", "fine"),
    ],
)
def test_names_a_plain_mood(reader, text, word):
    assert reader.read([text])[0].word == word


@pytest.mark.parametrize(
    "text",
    [
        "", "   ", "near Soho at 8", "two tickets", "want", "hi ,", "Wicked", "Hard Truths", "is Hard Truths on?",
        "three tickets for Angry Birds", "Watching The Sad Sack at the Rio", "I want something scary",
        "something sad please", "no horror", "a murder mystery in Hackney", "Estoy muy triste hoy",
        "Ich bin sehr happy", "今日はとても悲しい", "Мне грустно",
    ],
)  # fmt: skip
def test_requests_titles_wishes_and_other_languages_are_neutral(reader, text):
    (mood,) = reader.read([text])
    assert (mood.emotion, mood.word) == ("neutral", "")


@pytest.mark.parametrize("word", ["sad", "angry", "tired", "scared"])
def test_a_denied_feeling_is_not_read(reader, word):
    assert reader.read([f"honestly I am not {word}"])[0].emotion == "neutral"


@pytest.mark.parametrize("text", ["I'm not angry, just tired", "not sad, just bored", "I'm not scared, I'm furious"])
def test_denying_one_feeling_and_telling_another_is_not_being_fine(reader, text):
    (mood,) = reader.read([text])
    assert mood.word != "fine"
    assert mood.valence < -0.1


@given(st.text(st.characters(exclude_categories=()), max_size=60) | st.sampled_from(["so sad 😀", "not :( !!"]))
def test_any_text_gives_well_formed_vectors(reader, text):
    (mood,) = reader.read([text])
    assert (len(mood.emotions), len(mood.fine)) == (len(EMOTIONS), len(FINE))
    assert math.isclose(sum(mood.emotions), 1)
    assert math.isclose(sum(mood.fine) + mood.emotions[-1], 1)
    assert min(mood.emotions + mood.fine) >= 0
    assert -1 <= mood.valence <= 1


def test_a_reading_does_not_depend_on_its_neighbours(reader):
    alone = reader.read(["what a week"])[0]
    assert reader.read(["", "I won!!! " * 30, "what a week"])[2].emotions == pytest.approx(alone.emotions, abs=1e-5)
    assert reader.read([]) == []


def test_a_feeling_at_the_end_of_a_long_message_is_read(reader):
    text = "We took the train to the coast and changed at the junction. " * 60 + "Now I am exhausted."
    assert reader.read([text])[0].valence < 0


def test_a_long_list_is_read_in_order(trained):
    texts = [f"{'so happy' if number % 2 else 'so sad'} on day {number}" for number in range(TEXTS_AT_ONCE + 3)]
    assert [mood.valence > 0 for mood in trained.read(texts)] == ["happy" in text for text in texts]


def test_a_link_alone_is_no_feeling(reader):
    assert reader.read(["https://example.com/so-happy @sad"]) == [Mood()]


@pytest.mark.parametrize(
    ("text", "emotion"),
    [
        ("We buried our old spaniel this morning", "sadness"),
        ("Someone is walking around outside my tent in the dark", "fear"),
        ("My flatmate sold my bike and kept the money", "anger"),
        ("There was a slug in my sandwich", "disgust"),
    ],
)
def test_the_trained_reader_needs_no_emotional_word(trained, text, emotion):
    assert trained.read([text])[0].emotion == emotion


def test_the_trained_reader_beats_the_word_count_on_real_comments(trained, shared):
    with gzip.open(shared / "data/emotions/goemotions-dev.csv.gz", "rt", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if "|" not in row["ekman"]][:800]

    def macro_f1(reader):
        guesses = [mood.emotion.replace("liking", "joy") for mood in reader.read([row["text"] for row in rows])]
        return f1_score([row["ekman"] for row in rows], guesses, average="macro")

    assert macro_f1(trained) > max(0.53, macro_f1(CountingReader()) + 0.1)


def test_reading_imports_no_training_library():
    code = "import sys, bot.services.models; sys.exit(bool({'torch', 'sklearn', 'pandas'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
