from datetime import UTC, datetime, timedelta

from engine.domain.mood import Mood, Post
from engine.mood.blend import read_mood
from engine.mood.counting import CountingReader

NOW = datetime(2027, 1, 8, 19, 0, tzinfo=UTC)


def mood_of(message="", **minutes_ago):
    posts = [Post(text, NOW - timedelta(minutes=minutes)) for text, minutes in minutes_ago.items()]
    return read_mood(CountingReader(), message, posts, NOW)


def test_nothing_to_read_costs_nothing():
    assert read_mood(None, " ", [Post("sad", NOW - timedelta(days=2))], NOW) == Mood()


def test_the_last_hour_is_summed_and_hides_the_rest_of_the_day():
    assert mood_of(tired=5, exhausted=30, sad=50, happy=90, delighted=100).word == "tired"


def test_posts_without_feeling_do_not_dilute_one_that_has_some():
    assert mood_of(furious=5, lunch=10, train=20) == mood_of(furious=5)


def test_the_last_day_counts_for_less():
    recent, older = mood_of(miserable=30), mood_of(miserable=300)
    assert recent.valence < older.valence < 0
    assert older.word == "sad"


def test_posts_from_the_future_are_not_read():
    assert mood_of(happy=-120) == Mood()


def test_the_users_own_words_outweigh_any_number_of_posts():
    mood = mood_of("so happy", sad=1, miserable=2, heartbroken=3, crying=4)
    assert (mood.word, mood.emotion) == ("cheerful", "joy")
    assert 0 < mood.valence < mood_of("so happy").valence


def test_saying_that_one_is_fine_overrules_the_posts():
    mood = mood_of("I'm fine", sad=1)
    assert (mood.word, mood.emotion) == ("fine", "neutral")


def test_a_message_with_no_clear_mood_leaves_the_posts_to_speak():
    assert mood_of("near Soho", stressed=10).word == mood_of("brilliant", stressed=10).word == "stressed"


def test_posts_that_pull_both_ways_get_no_word():
    assert mood_of(happy=5, sad=10).word == ""
