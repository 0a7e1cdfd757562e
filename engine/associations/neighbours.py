"""Mood-weighted collaborative filtering over (user, mood, film) associations (Nosshi and others, section 3.1.2)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Floats
from engine.domain.mood import EMOTIONS, Association
from engine.fingerprint.vectors import unit

NEIGHBOURS = 50
MOOD_SHARE = 0.5  # Of a shared film's worth; the rest is earned whatever the two moods were.


@dataclass(frozen=True, slots=True)
class _Compressed:
    """A sparse matrix of unit moods, row by row."""

    starts: NDArray[np.intp]
    columns: NDArray[np.intp]
    moods: Floats

    @classmethod
    def of(cls, rows: NDArray[np.intp], columns: NDArray[np.intp], moods: Floats, height: int) -> "_Compressed":
        order = np.argsort(rows, kind="stable")
        return cls(np.searchsorted(rows[order], np.arange(height + 1)), columns[order], moods[order])

    def row(self, row: int) -> tuple[NDArray[np.intp], Floats]:
        cells = slice(self.starts[row], self.starts[row + 1])
        return self.columns[cells], self.moods[cells]


@dataclass(frozen=True, slots=True)
class Interest:
    scores: Floats  # The paper's Lm: one value for each of `Neighbours.films`.
    support: float  # How many of the neighbours' associations are in this mood.


class Neighbours:
    """Everyone's associations. Someone who saw a film twice has one association with it, of the two moods together."""

    def __init__(self, associations: Iterable[Association] = (), *, mood_share: float = MOOD_SHARE) -> None:
        given = list(associations)
        self._mood_share = mood_share
        self._users: dict[str, int] = {}
        self.columns: dict[str, int] = {}  # Each film's place in `films`.
        users = np.array([self._users.setdefault(each.user, len(self._users)) for each in given], dtype=np.intp)
        films = np.array([self.columns.setdefault(each.film_id, len(self.columns)) for each in given], dtype=np.intp)
        self.films = tuple(self.columns)

        width = max(len(self.films), 1)
        pairs, pair_of = np.unique(users * width + films, return_inverse=True)
        users, films = np.divmod(pairs, width)
        moods = unit(_summed(pair_of, unit_moods([each.emotions for each in given]), len(pairs)))
        self._by_user = _Compressed.of(users, films, moods, len(self._users))
        self._by_film = _Compressed.of(films, users, moods, len(self.films))
        self._user_scale = (np.diff(self._by_user.starts) ** -0.5).astype(np.float32)
        self.viewers = np.diff(self._by_film.starts)  # Of each film.
        self.film_moods = _summed(films, moods, len(self.films))  # (films, emotions): its viewers' unit moods, added.

    def nearest(self, user: str, own: Sequence[Association]) -> list[tuple[int, float]]:
        """The top k other users, with their similarity: shared films, each worth more if the moods were alike too."""
        moods: dict[int, Floats] = {}
        for each, mood in zip(own, unit_moods([each.emotions for each in own]), strict=True):
            if (film := self.columns.get(each.film_id)) is not None:
                moods[film] = moods[film] + mood if film in moods else mood
        if not moods:
            return []
        rows = [self._by_film.row(film) for film in moods]
        mine = unit(np.array(list(moods.values())))
        cosines = np.concatenate([theirs @ mood for (_, theirs), mood in zip(rows, mine, strict=True)])
        users = np.concatenate([users for users, _ in rows])
        worth = np.bincount(users, 1 - self._mood_share + self._mood_share * cosines, minlength=len(self._users))
        similarity = worth * self._user_scale / len({each.film_id for each in own}) ** 0.5
        if user in self._users:
            similarity[self._users[user]] = 0
        # Most users share nothing, and selection is slow among so many ties.
        others = np.flatnonzero(similarity > 0)
        if len(others) > NEIGHBOURS:
            others = others[np.argpartition(-similarity[others], NEIGHBOURS)[:NEIGHBOURS]]
        return list(zip(others.tolist(), similarity[others].tolist(), strict=True))

    def interest(self, user: str, own: Sequence[Association], emotions: Sequence[float]) -> Interest:
        """Each film that a neighbour chose, weighted by their similarity and by how like this mood theirs was."""
        now = unit_moods([emotions])[0]
        scores, support = np.zeros(len(self.films), dtype=np.float32), 0.0
        for neighbour, similarity in self.nearest(user, own):
            films, moods = self._by_user.row(neighbour)
            cosines = moods @ now
            scores[films] += similarity * (1 - self._mood_share + self._mood_share * cosines) ** 2
            support += similarity * float(cosines.sum())
        return Interest(scores, support)


def unit_moods(emotions: Sequence[Sequence[float]]) -> Floats:
    return unit(np.array(emotions, dtype=np.float32).reshape(-1, len(EMOTIONS)))


def _summed(groups: NDArray[np.intp], moods: Floats, count: int) -> Floats:
    return np.column_stack([np.bincount(groups, share, minlength=count) for share in moods.T]).astype(np.float32)
