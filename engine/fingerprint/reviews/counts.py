"""Counts what a film's reviews say on each topic, with what feeling, and when."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray
from vaderSentiment.vaderSentiment import N_SCALAR, SentimentIntensityAnalyzer

from engine.domain.film import Floats
from engine.fingerprint.reviews.topics import Topics
from engine.fingerprint.words import STOP, words_of
from engine.text.negations import NEGATION_REACH, NEGATIONS

# How a topic is mentioned: in a positive, negative or neutral sentence, or denied ("not scary").
POSITIVE, NEGATIVE, NEUTRAL, DENIED = TONES = range(4)
SEGMENT_DAYS = 5
UNDATED = -1
FEWEST_WORDS = 30  # A one-line reaction weighs as much as this many words.
FAINTEST_FEELING = 0.5  # The sum of a sentence's VADER valences, below which it is neutral.


@dataclass(frozen=True, slots=True)
class Review:
    film_id: str
    text: str
    at: datetime | None


@dataclass(frozen=True, slots=True)
class ReviewCounts:
    """One film's reviews, with a row for each five days that have any. Tallies add up, so nothing is read twice."""

    segments: NDArray[np.int64]  # Rising; days since the year 1 over SEGMENT_DAYS, or UNDATED.
    reviews: Floats
    length: Floats  # In hundreds of words.
    mentions: Floats  # (segments, tones, topics)

    def __add__(self, other: "ReviewCounts") -> "ReviewCounts":
        return _gathered(*(np.concatenate([getattr(self, name), getattr(other, name)]) for name in self.__slots__))


class ReviewCounter:
    """Scores sentences with VADER's lexicon and its rule for negation, a whole film at a time."""

    def __init__(self, topics: Topics) -> None:
        valences = _valences()
        words = ["", *dict.fromkeys(chain([STOP], NEGATIONS, topics.words, valences))]
        self._count = len(topics.names)
        self._number = {word: number for number, word in enumerate(words)}
        self._valence = np.array([0 if word in NEGATIONS else valences.get(word, 0) for word in words], np.float32)
        self._negates = np.array([word in NEGATIONS for word in words])
        self._topic, self._weight = np.zeros(len(words), dtype=np.intp), np.zeros(len(words), dtype=np.float32)
        numbers = [self._number[word] for word in topics.words]
        self._topic[numbers], self._weight[numbers] = topics.columns, topics.weights

    def tally(self, reviews: Sequence[Review]) -> ReviewCounts:
        texts = [[*words_of(review.text), STOP] for review in reviews]
        sizes = np.array([len(text) for text in texts])
        words = np.fromiter(map(self._number.get, chain.from_iterable(texts), repeat(0)), dtype=np.intp)
        stops = words == self._number[STOP]
        sentence = np.cumsum(stops) - stops

        negated = np.zeros(len(words), dtype=bool)
        for back in range(1, NEGATION_REACH + 1):
            negated[back:] |= self._negates[words[:-back]] & (sentence[:-back] == sentence[back:])
        feeling = np.bincount(sentence, self._valence[words] * np.where(negated, N_SCALAR, 1))[sentence]
        tone = np.select(
            [negated, feeling >= FAINTEST_FEELING, feeling <= -FAINTEST_FEELING], [DENIED, POSITIVE, NEGATIVE], NEUTRAL
        )

        cells = (np.repeat(np.arange(len(reviews)), sizes) * len(TONES) + tone) * self._count + self._topic[words]
        mentions = np.bincount(cells, self._weight[words], minlength=len(reviews) * len(TONES) * self._count)
        segments = np.array([review.at.toordinal() // SEGMENT_DAYS if review.at else UNDATED for review in reviews])
        length = np.maximum(sizes, FEWEST_WORDS) / 100
        # Repeating a word does not make one review count for more than its length allows.
        capped = np.minimum(mentions.reshape(len(reviews), len(TONES), -1), 1 + length[:, None, None])
        return _gathered(segments, np.ones(len(reviews)), length, capped)


def _gathered(segments: NDArray[np.int64], *values: Floats) -> ReviewCounts:
    order = np.argsort(segments, kind="stable")
    distinct, firsts = np.unique(segments[order], return_index=True)
    return ReviewCounts(distinct, *(np.add.reduceat(value[order], firsts).astype(np.float32) for value in values))


@cache
def _valences() -> dict[str, float]:
    return {word: valence for word, valence in SentimentIntensityAnalyzer().lexicon.items() if word.isalpha()}
