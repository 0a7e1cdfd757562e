"""The measures that the first paper's experiments share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Floats
from engine.rating.indexing import Ints
from engine.rating.table import RatingTable
from engine.rating.training.tables import fold_numbers

FOLDS = 10
TOP = 20
SEED = 0
RESAMPLES = 1000
LIKED_STARS = 3.75
BIAS_DOUBT = 5  # Ratings.


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure, with its 95% interval from resampling users or films."""

    value: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0


@dataclass(frozen=True, slots=True)
class Accuracy:
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, hits: Floats, wanted: Floats) -> "Accuracy":
        """From each list's number of hits, and of films that it should have held."""
        precision, recall = float(hits.mean() / TOP), float((hits / wanted).mean())
        return cls(precision, recall, 2 * precision * recall / (precision + recall) if precision else 0.0)


@dataclass(frozen=True, slots=True)
class Fold:
    train: RatingTable
    test: RatingTable
    rows_of: dict[int, Ints]  # Each user's rows of `train`.
    surprises: Floats  # Of each test row, in stars: its rating less what the user's and the film's means predict.

    def seen_by(self, user: int) -> Ints:
        return self.rows_of.get(user, np.zeros(0, dtype=np.intp))


def stars(history: RatingTable, scale: RatingTable) -> Floats:
    """Ratings on a scale that ends at five."""
    scaled: Floats = 5 * history.rating / scale.rating.max()
    return scaled


def folds(history: RatingTable) -> Iterator[Fold]:
    fold_of = fold_numbers(history, FOLDS, SEED)
    for fold in range(FOLDS):
        train, test = history.rows(fold_of != fold), history.rows(fold_of == fold)
        if len(train) and len(test):
            by_user, by_film = biases(train, stars(train, history))
            rows_of = {int(train.user[rows[0]]): rows for _, rows in train.by_user()}
            yield Fold(train, test, rows_of, stars(test, history) - by_user[test.user] - by_film[test.film])


def biases(history: RatingTable, ratings: Floats) -> tuple[Floats, Floats]:
    """Each user's mean, and how far each film is above it; both shrunk where ratings are few."""

    def means(codes: Ints, values: Floats, count: int) -> Floats:
        return np.bincount(codes, values, count) / (np.bincount(codes, minlength=count) + BIAS_DOUBT)

    above = ratings - ratings.mean()
    by_user: Floats = np.zeros(len(history.users))
    for _ in range(5):
        by_film = means(history.film, above - by_user[history.user], len(history.films))
        by_user = means(history.user, above - by_film[history.film], len(history.users))
    return by_user + ratings.mean(), by_film


def hits(scores: Floats, seen: Ints, wanted: Ints, luck: NDArray[np.integer]) -> int:
    """How many wanted films are among the best unseen ones. `luck` is a random order of the films, for ties."""
    scores = scores.astype(float)
    scores[seen] = -np.inf
    return int(np.isin(luck[np.argsort(-scores[luck], kind="stable")[:TOP]], wanted).sum())


def ratio(units: Sequence[int] | Ints, above: Floats, below: Floats) -> Estimate:
    """The sum of `above` over the sum of `below`. Rows of one unit, such as a user, are resampled together."""
    _, unit = np.unique(units, return_inverse=True)
    tops, bottoms = np.bincount(unit, above), np.bincount(unit, below)
    if not bottoms.any():
        return Estimate(0.0, 0.0, 0.0)
    random = np.random.default_rng(SEED)
    draws = (random.integers(len(tops), size=len(tops)) for _ in range(RESAMPLES))
    low, high = np.percentile([tops[draw].sum() / max(bottoms[draw].sum(), 1e-12) for draw in draws], [2.5, 97.5])
    return Estimate(float(tops.sum() / bottoms.sum()), float(low), float(high))


def slope(users: Sequence[int] | Ints, predicted: Floats, surprises: Floats) -> Estimate:
    """The stars of held-out rating that one unit of a stage's score is worth, by least squares."""
    centred = predicted - predicted.mean() if len(predicted) else predicted
    return ratio(users, centred * surprises, centred**2)
