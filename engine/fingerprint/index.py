"""The fingerprint stage of a recommendation."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Lock
from typing import TypeVar

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from engine.domain.film import Film, Floats
from engine.domain.people import CRITERIA, Viewer, Viewing
from engine.fingerprint.fingerprint import Fingerprint
from engine.fingerprint.likeness import Comparer
from engine.reception.critics import critics_view

STAGE_WEIGHT = 0.5  # Less than it earns alone, since the rating stage reads the same films: see docs/fingerprints.md.
USUAL_STARS = 3.3
USUAL_STARS_WEIGHT = 3  # As many ratings as this.
LIKED_STARS = 3.5
DOUBT = 0.5  # Added to the weight of the evidence: one perfect match carries two thirds of its stars over.
SIMILAR = 0.68  # Below this likeness, two films are not said to feel alike.
MOST_TELLING = 200  # Of a long history, only the ratings furthest from the usual one are compared.
MOST_REMEMBERED = 5000  # Films.

Result = TypeVar("Result")


def remembered(work: Callable[[Film], Result]) -> Callable[[Film], Result]:
    """A function of a film that is worked out again only when the film has gained facts.

    `work` must not be a method of the owner: the cycle would keep every old programme's results in memory.
    """

    def facts(film: Film) -> object:  # Quicker to hash than the film, whose own equality also overlooks the vector.
        return (
            film.id,
            film.genres,
            film.advice,
            len(film.overview),
            len(film.lead),
            len(film.plot),
            len(film.categories),
            len(film.cast),
            (film.review_score, film.standing, len(film.awards), len(film.nominations), len(film.reception)),
            film.vector is None,
        )

    return cached(LRUCache(MOST_REMEMBERED), key=facts, lock=Lock())(work)


class FingerprintIndex:
    """One list of films, ready to be compared with any other film. Each result has one value per prepared film."""

    def __init__(self, films: Sequence[Film], fingerprint_of: Callable[[Film], Fingerprint]) -> None:
        self.comparer = Comparer([fingerprint_of(film) for film in films])
        views = [[critics_view(film).get(name, 0) for name in CRITERIA] for film in films]
        self.critics_views = np.array(views, dtype=np.float32).reshape(-1, len(CRITERIA))
        self._ids = np.array([film.id for film in films], dtype=str)
        self._rows = remembered(partial(_compare, self.comparer, self._ids, fingerprint_of))

    def like(self, film: Film) -> Floats:
        """Likeness from 0 to 1: 1 for the film itself, and 0 where nothing is known. The array is read-only."""
        return self._rows(film)

    def for_viewer(self, viewer: Viewer) -> tuple[Floats, Sequence[Viewing | None]]:
        """The stage's contribution in stars, and the liked viewing that each film feels most like, if any is near."""
        rated = [viewing for viewing in viewer.viewings if viewing.rating is not None]
        if not rated:
            return np.zeros(len(self._ids), dtype=np.float32), [None] * len(self._ids)
        stars = np.array([viewing.rating for viewing in rated], dtype=np.float32)
        usual = usual_stars(stars)
        telling = np.argsort(np.abs(stars - usual), kind="stable")[-MOST_TELLING:]
        rated, stars = [rated[at] for at in telling], stars[telling]
        alike = np.array([self.like(viewing.film) for viewing in rated])
        contribution = STAGE_WEIGHT * carried_over(alike, stars, usual)

        liked = np.flatnonzero(stars >= LIKED_STARS)
        if not len(liked):
            return contribution, [None] * len(self._ids)
        candidates = alike[liked]
        candidates *= (candidates >= SIMILAR) & (candidates < 1)  # No film is recommended for being like itself.
        candidates *= 0.75 + stars[liked, None] / 20  # Of two about as near, the better loved is named.
        best = candidates.argmax(axis=0)
        rows = np.where(candidates[best, np.arange(len(best))] > 0, liked[best], -1).tolist()
        return contribution, [rated[row] if row >= 0 else None for row in rows]


def _compare(comparer: Comparer, ids: NDArray[np.str_], of: Callable[[Film], Fingerprint], film: Film) -> Floats:
    row = comparer.likeness(of(film))
    row[ids == film.id] = 1
    row.flags.writeable = False
    return row


def closeness(alike: Floats) -> Floats:
    """The sixth power of a likeness, so that a few near films outweigh the many distant ones."""
    cubed = alike * alike * alike  # Much quicker than `**`.
    return cubed * cubed


def usual_stars(stars: Floats) -> float:
    return float(stars.sum() + USUAL_STARS * USUAL_STARS_WEIGHT) / (len(stars) + USUAL_STARS_WEIGHT)


def carried_over(alike: Floats, stars: Floats, usual: float | None = None) -> Floats:
    """How far above their usual rating a viewer rated the films nearest to each. `alike` is (rated films, films)."""
    usual = usual_stars(stars) if usual is None else usual
    weights = closeness(alike)
    above: Floats = (stars - usual) @ weights / (weights.sum(axis=0) + DOUBT)
    return above
