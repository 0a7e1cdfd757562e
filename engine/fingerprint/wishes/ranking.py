"""Ranks films by a request's words alone, with no travel, demand or taste."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.domain.film import Film, Floats
from engine.domain.request import Wishes
from engine.fingerprint.index import FingerprintIndex
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.wishes.degrees import refused_degrees, sensitive_degrees, wanted_degree
from engine.identity.titles import title_key


class WishRanker:
    def __init__(self, films: Sequence[Film], fingerprints: Fingerprints) -> None:
        self._films, self._fingerprints, self._matcher = films, fingerprints, fingerprints.matcher(films)
        self._names = [set(map(title_key, (film.title, *film.directors, *film.cast))) for film in films]

    def scores(self, wishes: Wishes, like: Film | None = None) -> Floats:
        """Each thing that is wanted adds up to 1, and each that is refused takes up to 1 away."""
        scores = self._named(wishes.titles | wishes.people) - self._named(wishes.no_titles | wishes.no_people)
        if (wanted := wanted_degree(self._matcher, wishes)) is not None:
            scores += wanted
        if like:
            scores += self._index.like(like)
        refused = refused_degrees(self._matcher, wishes)
        for degree in (*refused, *sensitive_degrees(self._matcher, wishes.sensitive, wishes)):
            scores -= degree
        return scores

    @cached_property
    def _index(self) -> FingerprintIndex:
        return self._fingerprints.prepare(self._films)

    def _named(self, names: frozenset[str]) -> Floats:
        keys = set(map(title_key, names))
        return np.array([not keys.isdisjoint(its) for its in self._names], dtype=np.float32)
