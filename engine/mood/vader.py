"""VADER's sentiment, in time that grows only in step with the text."""

from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

WORDS_AT_ONCE = 40  # VADER goes through the whole text again for every word that it knows.
MAX_WORDS = 800


class Sentiment(NamedTuple):
    positive: float  # Shares of the text.
    negative: float
    compound: float  # -1 to 1.


def sentiment(text: str) -> Sentiment:
    """`text` has been through `tidy`, which thins out emoji: VADER turns each of them into several words."""
    words = text.split()[:MAX_WORDS]
    starts = range(0, len(words) or 1, WORDS_AT_ONCE)
    parts = [_analyser().polarity_scores(" ".join(words[start : start + WORDS_AT_ONCE])) for start in starts]
    return Sentiment(*(fmean([part[key] for part in parts]) for key in ("pos", "neg", "compound")))


def is_known(word: str) -> bool:
    return word.lower() in _analyser().lexicon


def valence(word: str) -> float:
    """From -4 to 4, for a word in lower case."""
    return float(_analyser().lexicon.get(word, 0))


@cache
def _analyser() -> Any:
    return SentimentIntensityAnalyzer()
