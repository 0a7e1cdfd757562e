"""Many people's ratings, as columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Film, Floats
from engine.domain.people import Viewing
from engine.ports import Encoder

Ints = NDArray[np.integer]
Condition = tuple[str, str]  # ("company", "alone")
Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class History:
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

    def rows(self, which: NDArray[Any]) -> "History":
        columns = ("user", "film", "marks", "context", "at")
        return replace(self, **{name: getattr(self, name)[which] for name in columns})

    def by_user(self) -> Iterator[tuple[str, Ints]]:
        """Each user who has rows, and those rows."""
        return ((self.users[user], rows) for user, rows in groups(self.user))

    def folds(self, count: int, seed: int) -> Ints:
        """A fold for each row. The rows of one user and film share theirs, or one would give away the other."""
        pairs, pair = np.unique(self.user.astype(np.int64) * len(self.films) + self.film, return_inverse=True)
        return np.random.default_rng(seed).permutation(len(pairs))[pair] % count


def coded(values: Iterable[Key]) -> tuple[tuple[Key, ...], Ints]:
    """The distinct values in order of appearance, and each value's position among them."""
    positions: dict[Key, int] = {}
    codes = np.array([positions.setdefault(value, len(positions)) for value in values], dtype=np.int32)
    return tuple(positions), codes


def groups(keys: Ints) -> Iterator[tuple[int, Ints]]:
    """Each distinct key, and the rows that have it."""
    order = np.argsort(keys, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(order) else ():
        yield int(keys[rows[0]]), rows


def positions(wanted: Iterable[Key], among: Mapping[Key, int]) -> Ints:
    """Each value's position, or -1."""
    return np.array([among.get(value, -1) for value in wanted], dtype=np.int32)


def numbered(values: Iterable[Key]) -> dict[Key, int]:
    return {value: position for position, value in enumerate(values)}


def tabulate(
    users: Sequence[str],
    film_ids: Sequence[str],
    films: Mapping[str, Film],
    ratings: Sequence[float],
    criteria: Mapping[str, Sequence[float]],
    contexts: Mapping[str, Sequence[str]],
    at: Sequence[float],
) -> History:
    """Build a history from columns. A film that `films` lacks is known by its id alone."""
    user_names, user = coded(users)
    ids, film = coded([*film_ids, *films])
    conditions: list[Condition] = []
    context = np.empty((len(user), len(contexts)), dtype=np.int32)
    for column, (name, cells) in enumerate(contexts.items()):
        values, codes = coded(["", *cells])
        context[:, column] = np.where(codes[1:] > 0, codes[1:] - 1 + len(conditions), -1)
        conditions += [(name, value) for value in values[1:]]
    marks = np.array([ratings, *criteria.values()], dtype=np.float64).T
    described = tuple(films.get(id_) or Film(id_, "") for id_ in ids)
    times = np.array(at, dtype=np.float64)
    return History(
        user_names, described, tuple(criteria), tuple(conditions), user, film[: len(user)], marks, context, times
    )


def from_viewings(viewings: Sequence[tuple[str, Viewing]], films: Iterable[Film] = ()) -> History:
    """The history of (user, viewing) pairs. Viewings with no rating are left out."""
    rated = [(user, viewing.rating, viewing) for user, viewing in viewings if viewing.rating is not None]
    seen = [viewing for *_, viewing in rated]
    criteria = sorted({name for viewing in seen for name in viewing.criteria})
    contexts = sorted({name for viewing in seen for name in viewing.context})
    return tabulate(
        [user for user, *_ in rated],
        [viewing.film.id for viewing in seen],
        {film.id: film for film in (*films, *(viewing.film for viewing in seen))},
        [rating for _, rating, _ in rated],
        {name: [viewing.criteria.get(name, np.nan) for viewing in seen] for name in criteria},
        {name: [viewing.context.get(name, "") for viewing in seen] for name in contexts},
        [viewing.at.timestamp() if viewing.at else np.nan for viewing in seen],
    )


def with_vectors(films: Sequence[Film], encoder: Encoder | None) -> tuple[Film, ...]:
    """Give a vector to each film that has an overview and none yet."""
    texts = list(dict.fromkeys(film.overview for film in films if film.overview and film.vector is None))
    vectors = dict(zip(texts, encoder.encode(texts), strict=True)) if encoder and texts else {}
    return tuple(replace(film, vector=vectors[film.overview]) if film.overview in vectors else film for film in films)
