"""The hybrid model behind the engine's rating port: stars, and the named terms of the ranking."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Lock

import numpy as np
from cachetools import LRUCache

from engine.domain.film import Film, Floats
from engine.domain.people import CRITERIA, Context, Viewer, Viewing
from engine.ports import Ratings
from engine.rating.contexts import codes_in
from engine.rating.demand import listed_popularity
from engine.rating.film_parameters import FilmRecords
from engine.rating.indexing import numbered
from engine.rating.model import FoldedViewer, HybridModel
from engine.rating.scale import IMPORTANCE_PRIOR_COUNT, StarScale, criteria_weights

REMEMBERED_FILMS = 20_000
REMEMBERED_VIEWINGS = 10_000
DECLINED_LIKING = -0.4
FEWEST_DETAILED_VIEWINGS = 3

_Remembered = tuple[Sequence[Viewing], FoldedViewer]


def _viewer_cache() -> LRUCache[int, _Remembered]:
    """Its size is in viewings, and a viewer's own weights count as 100."""
    return LRUCache(REMEMBERED_VIEWINGS, getsizeof=lambda kept: min(len(kept[0]) + 100, REMEMBERED_VIEWINGS))


@dataclass(frozen=True, slots=True)
class ServedHybrid:
    """Safe to share between threads."""

    hybrid: HybridModel
    _cache: LRUCache[Hashable, np.void] = field(default_factory=lambda: LRUCache(REMEMBERED_FILMS), repr=False)
    _viewers: LRUCache[int, _Remembered] = field(default_factory=_viewer_cache, repr=False)
    _lock: Lock = field(default_factory=Lock, repr=False)

    @property
    def stars(self) -> StarScale:
        return StarScale.for_ratings(self.hybrid.viewer_model.scale.levels)

    def prepare(self, films: Sequence[Film], demand: Floats | None = None) -> "HybridRater":
        hybrid, records = self.hybrid, self.hybrid.records(films)
        popularity = records["popularity"] if demand is None else listed_popularity(films, demand, records["ratings"])
        wanted = hybrid.stars_per_odds * self.stars.per_point * popularity
        chances = hybrid.estimate(self.fold_in([]), records, np.zeros((len(records), 0), dtype=int))[0]
        anyone = self.stars.of(hybrid.viewer_model.scale.levels) @ chances
        places = numbered(film.id for film in films)
        # Each is measured from the usual showing, since most of a programme's films are on only once.
        usual = np.ones(len(films)) if demand is None else demand + 1e-9
        quality, wanted = (term - term @ usual / max(usual.sum(), 1e-9) for term in (anyone, wanted))
        return HybridRater(self, records, places, anyone, quality, wanted)

    def records(self, films: Sequence[Film]) -> FilmRecords:
        """The model's records, remembered by film, since a viewer's films are the same at every request."""
        keys = list(map(_what_is_known, films))
        with self._lock:
            cached = list(map(self._cache.get, keys))
        if missing := [at for at, record in enumerate(cached) if record is None]:
            computed = self.hybrid.records([films[at] for at in missing])
            with self._lock:
                for at, record in zip(missing, computed, strict=True):
                    cached[at] = self._cache[keys[at]] = record.copy()  # A view would keep its whole array.
        return np.array(cached, self.hybrid.record)

    def folded(self, viewer: Viewer) -> FoldedViewer:
        """Remembered by the identity of the viewings. They are kept too, so that nothing else can get their id."""
        viewings = tuple(viewer.viewings)
        with self._lock:
            kept = self._viewers.get(id(viewings))
        if kept is None:
            kept = viewings, self.fold_in(viewings)
            with self._lock:
                self._viewers[id(viewings)] = kept
        return kept[1]

    def fold_in(self, viewings: Sequence[Viewing]) -> FoldedViewer:
        viewer_model = self.hybrid.viewer_model
        codes = codes_in([viewing.context for viewing in viewings], viewer_model.contexts.conditions)
        marks = self.stars.to_points(_stars_given(viewings, viewer_model.scale.criteria))
        return self.hybrid.fold_in(self.records([viewing.film for viewing in viewings]), marks, codes)


@dataclass(frozen=True, slots=True)
class HybridRater:
    model: ServedHybrid
    records: FilmRecords
    places: Mapping[str, int]
    anyone: Floats  # The stars that a newcomer is expected to give.
    quality: Floats
    demand: Floats

    def rate(self, viewer: Viewer, context: Context) -> Ratings:
        hybrid, stars, films = self.model.hybrid, self.model.stars, self.records
        scale = hybrid.viewer_model.scale
        levels, folded = stars.of(scale.levels).astype(np.float32), self.model.folded(viewer)
        codes = np.repeat(codes_in([context], hybrid.viewer_model.contexts.conditions), len(films), axis=0)
        chances, criteria = hybrid.estimate(folded, films, codes)
        usually = tonight = levels @ chances
        if (codes >= 0).any():
            usually = levels @ hybrid.estimate(folded, films, codes[:, :0])[0]

        declined = self.records[sorted(self.places[id_] for id_ in viewer.declined if id_ in self.places)]
        drawn = stars.per_point * hybrid.choice_lift(folded.declining(declined, DECLINED_LIKING), films)
        terms = {
            "taste": _centred(drawn + (usually - self.anyone if viewer.viewings else 0)),
            "context": _centred(tonight - usually),
            "quality": self.quality,
            "demand": self.demand,
        }
        spread = np.sqrt(np.maximum(levels**2 @ chances - tonight**2, 0))
        named = {name: stars.of(criteria[:, at]) for at, name in enumerate(scale.criteria) if name in CRITERIA}
        usual = dict(zip(scale.criteria, scale.importance, strict=True))
        return Ratings(tonight, spread, terms, named, _cares_about(viewer, usual))


def _what_is_known(film: Film) -> Hashable:
    facts = film.title, film.year, film.genres, film.directors, film.cast
    return film.id, facts, len(film.overview), film.review_score, film.nominations, film.awards, film.vector is None


def _cares_about(viewer: Viewer, usual: Mapping[str, float]) -> dict[str, float]:
    """Shares of 1, and nothing until the viewer has said what matters, or rated the criteria of a few films."""
    detailed = [viewing for viewing in viewer.viewings if viewing.criteria and viewing.rating is not None]
    if len(detailed) < FEWEST_DETAILED_VIEWINGS and not viewer.cares_about:
        return {}
    weights = np.array([usual.get(name, 1 / len(CRITERIA)) for name in CRITERIA])
    if len(detailed) >= FEWEST_DETAILED_VIEWINGS:
        marks = _stars_given(detailed, CRITERIA)
        marks -= np.nanmean(marks)
        weights = np.maximum(criteria_weights(marks[:, 0], marks[:, 1:], weights, IMPORTANCE_PRIOR_COUNT), 0.01)
    weights = weights / weights.sum() + np.array([name in viewer.cares_about for name in CRITERIA])
    return dict(zip(CRITERIA, (weights / weights.sum()).tolist(), strict=True))


def _stars_given(viewings: Sequence[Viewing], criteria: Sequence[str]) -> Floats:
    """(viewings, 1 + criteria), with NaN for what was not rated."""
    columns = [[viewing.criteria.get(name) for viewing in viewings] for name in criteria]
    return np.array([[viewing.rating for viewing in viewings], *columns], dtype=float).T


def _centred(term: Floats) -> Floats:
    return np.asarray(term - term.sum() / max(len(term), 1))
