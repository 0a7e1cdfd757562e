"""Attention over a viewer's history: how they found the films and occasions most like the one in question."""

from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.rating.indexing import Ints

LATEST_RATINGS = 1000
SHARPNESS = 4.0
NULL_WEIGHT = 0.7  # Of a key that matches everything and whose value is zero, so that a far match says little.
QUALITY_NULL_WEIGHT = 3.0


@dataclass(frozen=True, slots=True)
class Keys:
    """A row for each viewing."""

    vectors: tuple[Floats, ...]  # Of unit length, in each space in which films are compared.
    quality: Floats
    codes: Ints  # Of the contexts.

    def latest(self) -> "Keys":
        kept = slice(-LATEST_RATINGS, None)
        return Keys(tuple(space[kept] for space in self.vectors), self.quality[kept], self.codes[kept])


def attend(queries: Keys, keys: Keys, values: Floats) -> Floats:
    """(queries, heads): weighted means of the values, with a head for each space, then for quality and for context."""
    pairs = zip(queries.vectors, keys.vectors, strict=True)
    heads = [_mean(1 - query @ key.T, values, NULL_WEIGHT) for query, key in pairs]
    heads.append(_mean((queries.quality[:, None] - keys.quality) ** 2, values, QUALITY_NULL_WEIGHT))
    # A context that is not given differs from every other.
    given = min(queries.codes.shape[1], keys.codes.shape[1])
    same = np.zeros((len(queries.quality), len(values)), dtype=np.float32)
    for column in range(given):
        same += (queries.codes[:, column, None] == keys.codes[:, column]) & (keys.codes[:, column] >= 0)
    heads.append(_mean(1 - same / max(given, 1), values, NULL_WEIGHT) * same.any(axis=1))
    return np.column_stack(heads)


def _mean(distances: Floats, values: Floats, null_weight: float) -> Floats:
    weights = np.exp(-SHARPNESS * distances)
    return np.asarray(weights @ values / (weights.sum(axis=1) + null_weight))
