"""Many people's ratings, as columns, and a model's predictions of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Film, Floats
from engine.rating.indexing import Ints, groups

Condition = tuple[str, str]  # ("company", "alone")


@dataclass(frozen=True, slots=True)
class RatingTable:
    """A row per viewing. Rows that are to be predicted have the same shape, with NaN for their ratings."""

    users: tuple[str, ...]
    films: tuple[Film, ...]  # May hold films that have no row.
    criteria: tuple[str, ...]
    conditions: tuple[Condition, ...]
    user: Ints  # Positions in `users`.
    film: Ints
    marks: Floats  # (rows, 1 + criteria): the overall rating, then each criterion or NaN.
    context: Ints  # (rows, contexts): positions in `conditions`, or -1 for a blank.
    at: Floats  # Unix time, or NaN.

    def __len__(self) -> int:
        return len(self.user)

    @property
    def rating(self) -> Floats:
        return self.marks[:, 0]

    def rows(self, which: NDArray[Any]) -> "RatingTable":
        columns = ("user", "film", "marks", "context", "at")
        return replace(self, **{name: getattr(self, name)[which] for name in columns})

    def by_user(self) -> Iterator[tuple[str, Ints]]:
        """Each user who has rows, and those rows."""
        return ((self.users[user], rows) for user, rows in groups(self.user))


@dataclass(frozen=True, slots=True)
class Predictions:
    """A value for each row."""

    rating: Floats  # The expected one.
    score: Floats  # Higher is recommended first.
    criteria: Mapping[str, Floats]
    levels: Floats | None = None  # With `chances` (rows, levels), from a model that predicts a distribution.
    chances: Floats | None = None

    @property
    def median(self) -> Floats:
        if self.levels is None or self.chances is None:
            return self.rating
        return np.asarray(self.levels[np.argmax(self.chances.cumsum(axis=1) >= 0.5, axis=1)])
