"""The paper's networks, as they are served. They read only ids, so all unknown films tie, and all unknown users."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.domain.film import Film, Floats
from engine.domain.people import CRITERIA, Context, Viewer
from engine.ports import Ratings
from engine.rating.contexts import codes_in, codes_of
from engine.rating.indexing import Ints, find, numbered, positions
from engine.rating.scale import StarScale
from engine.rating.table import Condition, Predictions, RatingTable


@dataclass(frozen=True, slots=True)
class Variant:
    context: bool  # Items are split by context.
    criteria: bool  # The overall rating is aggregated from predicted criteria.


VARIANTS = {
    "ncf": Variant(context=False, criteria=False),
    "ca-ncf": Variant(context=True, criteria=False),
    "dmccf": Variant(context=False, criteria=True),
    "paper": Variant(context=True, criteria=True),
}

Dense = tuple[tuple[Floats, Floats], ...]  # Each layer's weights (inputs, outputs) and bias.


def forward(layers: Dense, inputs: Floats) -> Floats:
    """Equations 4 and 5: every layer has a ReLU, the last included."""
    for weights, bias in layers:
        inputs = np.maximum(inputs @ weights + bias, 0)
    return inputs[:, 0]


def digests(users: Iterable[str]) -> Ints:
    """A model file holds these in place of ids."""
    hashes = (hashlib.blake2b(user.encode(errors="replace"), digest_size=7).digest() for user in users)
    return np.array([int.from_bytes(digest) for digest in hashes], dtype=np.int64)


def virtual_items(split_on: Ints, item: Ints, codes: Ints) -> Ints:
    """A split item in its condition is a second item, numbered after all the others. An unknown one stays -1."""
    split = (item >= 0) & (split_on[item] >= 0) & (codes == split_on[item, None]).any(axis=1)
    return np.where(split, len(split_on) + np.cumsum(split_on >= 0)[item] - 1, item)


@dataclass(frozen=True, slots=True)
class Tower:
    """The network of one criterion. The last row of each embedding is zero, and stands for an unknown id."""

    split_on: Ints  # For each item, a condition or -1.
    users: Floats
    items: Floats
    layers: Dense

    def predict(self, user: Ints, item: Ints, codes: Ints) -> Floats:
        return forward(
            self.layers, np.hstack([self.users[user], self.items[virtual_items(self.split_on, item, codes)]])
        )


@dataclass(frozen=True)
class PaperModel:
    variant: str
    users: Ints  # Sorted digests.
    items: tuple[str, ...]
    conditions: tuple[Condition, ...]
    criteria: tuple[str, ...]  # If there are none, the one tower predicts the overall rating.
    towers: tuple[Tower, ...]
    means: Floats  # Of the criteria, for equation 7.
    deviations: Floats
    aggregator: Dense
    floor: float  # Taken from every mark, since a ReLU cannot give a negative one.
    stars: StarScale
    error: float  # The RMSE on held-out rows.

    @cached_property
    def _places(self) -> dict[str, int]:
        return numbered(self.items)

    def places(self, films: Sequence[Film]) -> Ints:
        return positions((film.id for film in films), self._places)

    def estimate(self, user: Ints, item: Ints, codes: Ints) -> Predictions:
        marks = np.column_stack([tower.predict(user, item, codes) for tower in self.towers])
        overall = forward(self.aggregator, (marks - self.means) / self.deviations) if self.criteria else marks[:, 0]
        criteria = dict(zip(self.criteria, marks.T + self.floor, strict=False))
        return Predictions(overall + self.floor, overall + self.floor, criteria)

    def predict(self, known: RatingTable, asked: RatingTable) -> Predictions:
        """`known` is not needed: this model can only remember users, and not fold them in."""
        user = find(self.users, digests(asked.users))[asked.user]
        return self.estimate(user, self.places(asked.films)[asked.film], codes_of(asked, self.conditions))

    def prepare(self, films: Sequence[Film], demand: Floats | None = None) -> "PaperRater":
        return PaperRater(self, self.places(films))


@dataclass(frozen=True, slots=True)
class PaperRater:
    model: PaperModel
    items: Ints

    def rate(self, viewer: Viewer, context: Context) -> Ratings:
        model, size = self.model, len(self.items)
        user = np.repeat(find(model.users, digests([viewer.id])), size)
        codes = np.repeat(codes_in([context], model.conditions), size, axis=0)
        cases = ((np.full(size, -1), codes[:, :0]), (user, codes[:, :0]), (user, codes))
        answers = [model.estimate(who, self.items, when) for who, when in cases]
        anyone, usually, tonight = (model.stars.of(answer.rating) for answer in answers)
        terms = {"taste": usually - anyone, "context": tonight - usually, "quality": anyone, "demand": np.zeros(size)}
        criteria = {name: model.stars.of(marks) for name, marks in answers[-1].criteria.items() if name in CRITERIA}
        centred = {name: term - term.sum() / max(size, 1) for name, term in terms.items()}
        return Ratings(tonight, np.full(size, model.error * model.stars.per_point), centred, criteria)
