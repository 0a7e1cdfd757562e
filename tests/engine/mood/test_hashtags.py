import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.mood.hashtags import split_hashtag


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("WorstDayEver", "worst day ever"),
        ("worstdayever", "worst day ever"),
        ("SOTIRED", "so tired"),
        ("fed_up", "fed up"),
        ("hopeless", "hopeless"),
        ("unhappy", "unhappy"),
        ("therapist", "therapist"),
        ("zxqjhappy", "zxqjhappy"),
    ],
)
def test_a_hashtag_is_split_only_into_known_words(tag, words):
    assert split_hashtag(tag) == words


@given(st.lists(st.sampled_from(["so", "sad", "day", "x", "Happy", "7", "é"]), max_size=20).map("".join))
def test_splitting_keeps_every_letter(tag):
    assert split_hashtag(tag).replace(" ", "") == tag.lower()
