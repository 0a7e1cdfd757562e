"""Attention over a viewer's history: how they found the films and occasions most like the one in question."""

from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.rating.indexing import Ints

LATEST_RATINGS = 1000
BLOCK = 128  # Queries at a time, so that their weights stay in the processor's cache.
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
        return self.rows(slice(-LATEST_RATINGS, None))

    def rows(self, kept: slice) -> "Keys":
        return Keys(tuple(space[kept] for space in self.vectors), self.quality[kept], self.codes[kept])


def attend(queries: Keys, keys: Keys, values: Floats) -> Floats:
    """(queries, heads): weighted means of the values, with a head for each space, then for quality and for context."""
    blocks = (queries.rows(slice(at, at + BLOCK)) for at in range(0, max(len(queries.quality), 1), BLOCK))
    by_film = np.concatenate([_by_film(block, keys, values) for block in blocks])
    return np.column_stack([by_film, _by_context(queries.codes, keys.codes, values)])


def _by_film(queries: Keys, keys: Keys, values: Floats) -> Floats:
    pairs = zip(queries.vectors, keys.vectors, strict=True)
    heads = [_mean(1 - query @ key.T, values, NULL_WEIGHT) for query, key in pairs]
    return np.column_stack([*heads, _mean((queries.quality[:, None] - keys.quality) ** 2, values, QUALITY_NULL_WEIGHT)])


def _by_context(queries: Ints, keys: Ints, values: Floats) -> Floats:
    """A context that is not given differs from every other. A request's films all share one, which is compared once."""
    given = min(queries.shape[1], keys.shape[1])
    distinct = queries[:1] if (queries == queries[:1]).all() else queries
    same = np.zeros((len(distinct), len(values)), dtype=np.float32)
    for column in range(given):
        same += (distinct[:, column, None] == keys[:, column]) & (keys[:, column] >= 0)
    return np.broadcast_to(_mean(1 - same / max(given, 1), values, NULL_WEIGHT) * same.any(axis=1), len(queries))


def _mean(distances: Floats, values: Floats, null_weight: float) -> Floats:
    weights = np.exp(-SHARPNESS * distances)
    return np.asarray(weights @ values / (weights @ np.ones_like(values) + null_weight))
