"""The hybrid model behind the engine's rating port: stars, and the named terms of the ranking."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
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
REMEMBERED_CONTEXTS = 8  # Of each viewer.
DECLINED_LIKING = -0.4
FEWEST_DETAILED_VIEWINGS = 3


@dataclass(frozen=True, slots=True)
class _RememberedViewer:
    viewings: tuple[Viewing, ...]  # Kept, so that nothing else can get their id.
    folded: FoldedViewer
    estimate: Callable[[tuple[int, ...]], tuple[Floats, Floats]]  # Of every film, by the codes of a context.


def _viewer_cache() -> LRUCache[int, _RememberedViewer]:
    """Its size is in viewings, and a viewer's estimates count as 200."""
    return LRUCache(REMEMBERED_VIEWINGS, getsizeof=lambda kept: min(len(kept.viewings) + 200, REMEMBERED_VIEWINGS))


@dataclass(frozen=True, slots=True)
class ServedHybrid:
    """Safe to share between threads."""

    hybrid: HybridModel
    _cache: LRUCache[Hashable, np.void] = field(default_factory=lambda: LRUCache(REMEMBERED_FILMS), repr=False)
    _lock: Lock = field(default_factory=Lock, repr=False)

    @property
    def stars(self) -> StarScale:
        return StarScale.for_ratings(self.hybrid.viewer_model.scale.levels)

    def prepare(self, films: Sequence[Film], demand: Floats | None = None) -> "HybridRater":
        hybrid, records = self.hybrid, self.hybrid.records(films)
        if demand is not None:
            records["effects"] += self._undated_effects(films, demand) * (records["ratings"] == 0)[:, None]
        popularity = records["popularity"] if demand is None else listed_popularity(films, demand, records["ratings"])
        wanted = hybrid.stars_per_odds * self.stars.per_point * popularity
        chances = hybrid.estimate(self.fold_in([]), records, np.zeros((len(records), 0), dtype=int))[0]
        anyone = self.stars.of(hybrid.viewer_model.scale.levels) @ chances
        places = numbered(film.id for film in films)
        # Each is measured from the usual showing, since most of a programme's films are on only once.
        usual = np.ones(len(films)) if demand is None else demand + 1e-9
        quality, wanted = (term - term @ usual / max(usual.sum(), 1e-9) for term in (anyone, wanted))
        return HybridRater(self, records, places, anyone, quality, wanted)

    def _undated_effects(self, films: Sequence[Film], demand: Floats) -> Floats:
        """A listed film with no year is likeliest to be as new as the usual showing, and older films rate higher."""
        years = np.array([film.year or 0 for film in films], dtype=int)
        showings = np.bincount(years, (years > 0) * (demand + 1e-9), minlength=1)
        dated, undated = self.hybrid.records([Film("", "", int(showings.argmax()) or None), Film("", "")])["effects"]
        return np.outer(years == 0, dated - undated)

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
    _viewers: LRUCache[int, _RememberedViewer] = field(default_factory=_viewer_cache, repr=False)
    _lock: Lock = field(default_factory=Lock, repr=False)

    def rate(self, viewer: Viewer, context: Context) -> Ratings:
        hybrid, stars, films = self.model.hybrid, self.model.stars, self.records
        scale = hybrid.viewer_model.scale
        levels, known = stars.of(scale.levels).astype(np.float32), self._remembered(tuple(viewer.viewings))
        codes = codes_in([context], hybrid.viewer_model.contexts.conditions)[0]
        chances, criteria = known.estimate(tuple(codes.tolist()))
        tonight = levels @ chances
        usually = levels @ known.estimate(())[0] if (codes >= 0).any() else tonight

        declined = self.records[sorted(self.places[id_] for id_ in viewer.declined if id_ in self.places)]
        drawn = stars.per_point * hybrid.choice_lift(known.folded.declining(declined, DECLINED_LIKING), films)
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

    def _remembered(self, viewings: tuple[Viewing, ...]) -> _RememberedViewer:
        """By the identity of the viewings, which would take as long to compare as to fold in."""
        with self._lock:
            if known := self._viewers.get(id(viewings)):
                return known
        hybrid, films, folded = self.model.hybrid, self.records, self.model.fold_in(viewings)

        @lru_cache(REMEMBERED_CONTEXTS)
        def estimate(codes: tuple[int, ...]) -> tuple[Floats, Floats]:
            return hybrid.estimate(folded, films, np.tile(np.array(codes, dtype=int), (len(films), 1)))

        with self._lock:
            known = self._viewers[id(viewings)] = _RememberedViewer(viewings, folded, estimate)
        return known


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
