"""Positive wishes, which put their matches first and leave out only what is nothing like them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from engine.domain.film import Floats
from engine.domain.request import Wishes
from engine.fingerprint.themes import Theme
from engine.fingerprint.wishes.degrees import TONE_OF_GENRE, genre_degree, wanted_degree
from engine.fingerprint.wishes.matcher import FITS_FROM
from engine.stages.showing_table import Mask, Rows, ShowingTable

NEAR_MISS_FROM = 0.12
DISPUTED_FROM = 0.33  # The degree from which a genre counts that only a minority of cinemas list.
YOUNG_CHILD_UNDER = 12
FOR_CHILDREN = ("family", "animation")


@dataclass(frozen=True, slots=True)
class WishMatch:
    kind: str
    value: str
    showings: Mask
    rank: int  # What is named exactly comes before what is only described.
    themes: tuple[Theme, ...] = ()  # Those that a description asks for.
    is_implied: bool = False  # A genre that a description already stands for, as "funny" does for comedy.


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


def fit(table: ShowingTable, wishes: Wishes) -> Floats | None:
    """How much each showing is the kind of film that is wanted, from 0 to 1. None if no kind is."""
    degree = wanted_degree(table.wishes, wishes)
    return None if degree is None else table.by_showing(degree)


def near_enough(table: ShowingTable, wishes: Wishes) -> Mask:
    """The showings that may be offered. A list is filled with near misses, never with the opposite of the wish."""
    named = table.having("title", wishes.titles) | table.having("person", wishes.people)
    near = np.ones(len(table.showings), dtype=bool)
    if (degree := wanted_degree(table.wishes, wishes)) is not None and len(degree):
        least = np.clip(np.median(degree), NEAR_MISS_FROM, FITS_FROM)  # Nearer than the usual film that is on.
        degrees = table.by_showing(degree)
        near = (degrees >= least) | table.having("genre", wishes.genres)
        if wishes.classic and (classics := table.having("classic")).any():  # A film that feels old is not one.
            near = classics & (near | (degrees > np.median(degrees[classics])))
    elif wishes.languages:
        suggested = table.by_showing(np.max([table.wishes.degree(name) for name in wishes.languages], axis=0))
        may_be = table.having("unstated language") & (suggested >= NEAR_MISS_FROM)
        near = table.having("language", wishes.languages) | may_be
    return near | named


def _every_kind(found: Sequence[WishMatch]) -> Mask:
    met: dict[str, Mask] = {}
    for match in found:
        kind = f"described {match.value}" if match.kind == "described" else match.kind  # Each description must hold.
        met[kind] = met.get(kind, match.showings) | match.showings
    return reduce(np.logical_and, met.values())


def _matches(table: ShowingTable, wishes: Wishes) -> Iterator[WishMatch]:
    asked = (
        ("title", wishes.titles, 4),
        ("person", wishes.people, 2),
        ("cinema", wishes.cinemas, 2),
        ("audience", wishes.audiences, 2),
        ("format", wishes.formats, 1),
        ("language", wishes.languages, 1),
        ("classic", [""] if wishes.classic else [], 1),
    )
    for kind, values, rank in asked:
        yield from (WishMatch(kind, value, table.having(kind, [value]), rank) for value in sorted(values))
    described = {phrase: table.wishes.themes_of(phrase) for phrase in sorted(wishes.described)}
    for phrase, themes in described.items():
        yield WishMatch("described", phrase, table.by_showing(table.wishes.degree(phrase)) >= FITS_FROM, 1, themes)
    keys = {theme.key for themes in described.values() for theme in themes}
    for genre in sorted(wishes.genres):
        # Cinemas list one or two genres of a film, and seldom "biography".
        degree = table.by_showing(genre_degree(table.wishes, genre))
        claimed = table.having("genre", [genre]) | (table.having("possible genre", [genre]) & (degree >= DISPUTED_FROM))
        showings = claimed | (degree >= FITS_FROM)
        yield WishMatch("genre", genre, showings, 1, is_implied=TONE_OF_GENRE.get(genre) in keys)
    young = wishes.youngest_age is not None and wishes.youngest_age < YOUNG_CHILD_UNDER
    if young and "family" not in wishes.genres and not wishes.titles:
        yield WishMatch("child", "", table.having("for children") & ~table.having("translated"), 1)
