"""The network behind the engine's rating port: stars, and the named terms of the ranking."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Lock

import numpy as np
from cachetools import LRUCache

from engine.domain.film import Film, Floats
from engine.domain.people import CRITERIA, Context, Viewer, Viewing
from engine.ports import Ratings
from engine.rating.content import recency
from engine.rating.contexts import codes_in
from engine.rating.demand import demand_stars
from engine.rating.history import numbered
from engine.rating.model import Network, Taste
from engine.rating.scale import USUAL_IMPORTANCE_WORTH, Stars, criteria_weights
from engine.rating.sheet import Sheet

# The weight of the model's score in an evening's choice, where mood and travel have their say too. At this weight,
# five loved films of a genre lift it by rather under a star.
SAY = 0.4
REMEMBERED_FILMS = 20_000
DECLINED_LIKING = -0.4
FEWEST_DETAILED_VIEWINGS = 3


@dataclass(frozen=True, slots=True)
class ServedNetwork:
    """Safe to share between threads."""

    network: Network
    _records: LRUCache[Hashable, np.void] = field(default_factory=lambda: LRUCache(REMEMBERED_FILMS), repr=False)
    _lock: Lock = field(default_factory=Lock, repr=False)

    @property
    def stars(self) -> Stars:
        return Stars.for_ratings(self.network.opinions.scale.levels)

    def prepare(self, films: Sequence[Film], demand: Floats | None = None) -> "NetworkRater":
        network, sheet = self.network, self.network.sheet(films)
        if demand is None:
            wanted = SAY * network.stars_per_odds * self.stars.per_point * sheet["popularity"]
        else:
            wanted = demand_stars(films, demand, sheet["ratings"])
        chances = network.estimate(self.fold_in([]), sheet, np.zeros((len(sheet), 0), dtype=int))[0]
        anyone = self.stars.of(network.opinions.scale.levels) @ chances
        # Only the good ones of the old films are still watched, so a film is measured against those of its time.
        age = _centred(recency(films, network.palette.year_centre))
        quality = SAY * (anyone - age * (age @ anyone) / (age @ age + 1))
        places = numbered(film.id for film in films)
        return NetworkRater(self, sheet, places, anyone, _centred(quality), _centred(wanted))

    def sheet(self, films: Sequence[Film]) -> Sheet:
        """The network's sheet, remembered by film, since a viewer's films are the same at every request."""
        keys = list(map(_what_is_known, films))
        with self._lock:
            records = list(map(self._records.get, keys))
        if missing := [at for at, record in enumerate(records) if record is None]:
            computed = self.network.sheet([films[at] for at in missing])
            with self._lock:
                for at, record in zip(missing, computed, strict=True):
                    records[at] = self._records[keys[at]] = record.copy()  # A view would keep its whole sheet.
        return np.array(records, self.network.record)

    def fold_in(self, viewings: Sequence[Viewing]) -> Taste:
        opinions = self.network.opinions
        codes = codes_in([viewing.context for viewing in viewings], opinions.contexts.conditions)
        marks = self.stars.to_points(_stars_given(viewings, opinions.scale.criteria))
        return self.network.fold_in(self.sheet([viewing.film for viewing in viewings]), marks, codes)


@dataclass(frozen=True, slots=True)
class NetworkRater:
    model: ServedNetwork
    sheet: Sheet
    places: Mapping[str, int]
    anyone: Floats  # The stars that a newcomer is expected to give.
    quality: Floats
    demand: Floats

    def rate(self, viewer: Viewer, context: Context) -> Ratings:
        network, stars, films = self.model.network, self.model.stars, self.sheet
        scale = network.opinions.scale
        levels, taste = stars.of(scale.levels).astype(np.float32), self.model.fold_in(viewer.viewings)
        codes = np.repeat(codes_in([context], network.opinions.contexts.conditions), len(films), axis=0)
        chances, criteria = network.estimate(taste, films, codes)
        usually = tonight = levels @ chances
        if (codes >= 0).any():
            usually = levels @ network.estimate(taste, films, codes[:, :0])[0]

        declined = self.sheet[sorted(self.places[id_] for id_ in viewer.declined if id_ in self.places)]
        drawn = stars.per_point * network.draw(taste.passing_over(declined, DECLINED_LIKING), films)
        terms = {
            "taste": _centred(SAY * (drawn + (usually - self.anyone if viewer.viewings else 0))),
            "context": _centred(SAY * (tonight - usually)),
            "quality": self.quality,
            "demand": self.demand,
        }
        spread = np.sqrt(np.maximum(levels**2 @ chances - tonight**2, 0))
        named = {name: stars.of(criteria[:, at]) for at, name in enumerate(scale.criteria) if name in CRITERIA}
        usual = dict(zip(scale.criteria, scale.importance, strict=True))
        return Ratings(tonight, spread, terms, named, _cares_about(viewer, usual))


def _what_is_known(film: Film) -> Hashable:
    facts = film.title, film.year, film.genres, film.directors, film.cast
    return film.id, facts, len(film.overview), film.review_score, film.vector is None


def _cares_about(viewer: Viewer, usual: Mapping[str, float]) -> dict[str, float]:
    """Shares of 1, and nothing until the viewer has rated the criteria of a few films."""
    detailed = [viewing for viewing in viewer.viewings if viewing.criteria and viewing.rating is not None]
    if len(detailed) < FEWEST_DETAILED_VIEWINGS:
        return {}
    marks = _stars_given(detailed, CRITERIA)
    marks -= np.nanmean(marks)
    start = np.array([usual.get(name, 1 / len(CRITERIA)) for name in CRITERIA])
    weights = np.maximum(criteria_weights(marks[:, 0], marks[:, 1:], start, USUAL_IMPORTANCE_WORTH), 0.01)
    return dict(zip(CRITERIA, (weights / weights.sum()).tolist(), strict=True))


def _stars_given(viewings: Sequence[Viewing], criteria: Sequence[str]) -> Floats:
    """(viewings, 1 + criteria), with NaN for what was not rated."""
    columns = [[viewing.criteria.get(name) for viewing in viewings] for name in criteria]
    return np.array([[viewing.rating for viewing in viewings], *columns], dtype=float).T


def _centred(term: Floats) -> Floats:
    return np.asarray(term - term.sum() / max(len(term), 1))
