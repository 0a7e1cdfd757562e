"""Positive wishes, which put their matches first and remove nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from engine.domain.request import Wishes
from engine.stages.showing_table import Mask, Rows, ShowingTable

YOUNG_CHILD_UNDER = 12
FOR_CHILDREN = ("family", "animation")


@dataclass(frozen=True, slots=True)
class WishMatch:
    kind: str
    value: str
    showings: Mask
    rank: int  # What is named exactly comes before what is only described.


def matches(table: ShowingTable, wishes: Wishes) -> tuple[WishMatch, ...]:
    return tuple(_matches(table, wishes))


def as_wished(table: ShowingTable, found: Sequence[WishMatch]) -> Mask:
    """The showings that meet every kind of wish, by any one of its values."""
    return _every_kind(found) if found else np.ones(len(table.showings), dtype=bool)


def wish_levels(found: Sequence[WishMatch]) -> Rows:
    """0 for a showing that meets no wish, then 1, 2 and so on. One that meets every kind outranks any that does not."""
    points = np.sum([match.rank * match.showings for match in found], axis=0)
    points += (points.max() + 1) * _every_kind(found)
    levels: Rows = np.append(0, np.cumsum(np.bincount(points)[1:] > 0))[points]
    return levels


def _every_kind(found: Sequence[WishMatch]) -> Mask:
    met: dict[str, Mask] = {}
    for match in found:
        met[match.kind] = met.get(match.kind, match.showings) | match.showings
    return reduce(np.logical_and, met.values())


def _matches(table: ShowingTable, wishes: Wishes) -> Iterator[WishMatch]:
    asked = (
        ("title", wishes.titles, 4),
        ("person", wishes.people, 2),
        ("cinema", wishes.cinemas, 2),
        ("audience", wishes.audiences, 2),
        ("genre", wishes.genres, 1),
        ("format", wishes.formats, 1),
        ("language", wishes.languages, 1),
        ("classic", [""] if wishes.classic else [], 1),
    )
    for kind, values, rank in asked:
        yield from (WishMatch(kind, value, table.having(kind, [value]), rank) for value in sorted(values))
    young = wishes.youngest_age is not None and wishes.youngest_age < YOUNG_CHILD_UNDER
    if young and "family" not in wishes.genres and not wishes.titles:
        yield WishMatch("child", "", table.having("for children") & ~table.having("translated"), 1)
