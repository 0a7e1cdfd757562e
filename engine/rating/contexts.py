"""What the circumstances of a viewing do to everyone's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.domain.people import Context
from engine.rating.indexing import Ints, find, numbered, positions
from engine.rating.table import Condition, RatingTable


@dataclass(frozen=True, slots=True)
class ContextEffects:
    conditions: tuple[Condition, ...]
    effects: Floats  # (conditions, 1 + genres, channels): on any film, then on a film of each genre.
    pairs: Ints  # Sorted: a film's position times the number of conditions, plus a condition.
    pair_effects: Floats  # (pairs, channels): on that one film.

    def flags(self, codes: Ints) -> Floats:
        """(rows, conditions): one for each condition that holds."""
        flags = np.zeros((len(codes), len(self.conditions) + 1), dtype=np.float32)
        flags[np.arange(len(codes))[:, None], codes] = 1
        return flags[:, :-1]

    def effect(self, genres: Floats, places: Ints, codes: Ints) -> Floats:
        """(rows, channels), for films with these genres and places in the conditions `codes` (rows, contexts)."""
        total = np.zeros((len(codes), self.effects.shape[2]), dtype=np.float32)
        if not self.conditions:
            return total
        holds = codes >= 0
        summed = (self.flags(codes) @ self.effects.reshape(len(self.effects), -1)).reshape(-1, *self.effects.shape[1:])
        total += summed[:, 0] + (genres[:, None] @ summed[:, 1:])[:, 0]
        if len(self.pairs):
            pair = find(self.pairs, places[:, None].astype(np.int64) * len(self.conditions) + codes)
            total += ((holds & (pair >= 0))[:, None] @ self.pair_effects[pair])[:, 0]
        return total


def context_names(conditions: Sequence[Condition]) -> Ints:
    """For each condition, the number of its context: sunny and rainy share one."""
    return np.unique([name for name, _ in conditions], return_inverse=True)[1]


def codes_in(contexts: Sequence[Context], conditions: tuple[Condition, ...]) -> Ints:
    """(contexts, names): positions in `conditions`, with -1 for a blank or an unknown one."""
    places, names = numbered(conditions), dict.fromkeys(name for name, _ in conditions)
    codes = positions(((name, context.get(name, "")) for name in names for context in contexts), places)
    return codes.reshape(len(names), len(contexts)).T


def codes_of(table: RatingTable, conditions: tuple[Condition, ...]) -> Ints:
    """A table's contexts as positions in `conditions`, with -1 for a blank or an unknown one."""
    return np.append(positions(table.conditions, numbered(conditions)), -1)[table.context]
