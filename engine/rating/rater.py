"""The network behind the engine's rating port: stars, and the named terms of the ranking."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.domain.film import Film, Floats
from engine.domain.people import CRITERIA, Context, Viewer, Viewing
from engine.ports import Ratings
from engine.rating.contexts import codes_in
from engine.rating.demand import demand_stars
from engine.rating.model import Network, Taste
from engine.rating.opinion import Sheet
from engine.rating.scale import USUAL_IMPORTANCE_WORTH, Stars, criteria_weights

REMEMBERED_FILMS = 20_000
DECLINED_LIKING = -0.4
FEWEST_DETAILED_VIEWINGS = 3


@dataclass(frozen=True, slots=True)
class ServedNetwork:
    """Safe to share between threads."""

    network: Network
    _records: dict[Hashable, bytes] = field(default_factory=dict, repr=False)

    @property
    def stars(self) -> Stars:
        return Stars.for_ratings(self.network.opinions.scale.levels)

    def prepare(self, films: Sequence[Film], demand: Floats | None = None) -> "NetworkRater":
        network, sheet = self.network, self.network.sheet(films)
        if demand is None:
            wanted = network.stars_per_odds * self.stars.per_point * sheet["popularity"]
        else:
            wanted = demand_stars(films, demand, sheet["ratings"])
        no_context = np.zeros((len(sheet), 0), dtype=int)
        chances = network.estimate(network.fold_in(sheet[:0], self._marks([]), no_context[:0]), sheet, no_context)[0]
        anyone = self.stars.of(network.opinions.scale.levels) @ chances
        return NetworkRater(self, sheet, {film.id: at for at, film in enumerate(films)}, anyone, _centred(wanted))

    def sheet(self, films: Sequence[Film]) -> Sheet:
        """The network's sheet, remembered by film, since a viewer's films are the same at every request."""
        keys = [
            (f.id, f.year, f.genres, f.directors, f.cast, len(f.overview), f.review_score, f.vector is None)
            for f in films
        ]
        records = list(map(self._records.get, keys))
        missing = [at for at, record in enumerate(records) if record is None]
        if len(self._records) > REMEMBERED_FILMS:
            self._records.clear()
        for at, record in zip(
            missing, self.network.sheet([films[at] for at in missing]) if missing else (), strict=True
        ):
            records[at] = self._records[keys[at]] = record.tobytes()
        return np.frombuffer(b"".join(filter(None, records)), self.network.record)

    def fold_in(self, viewings: Sequence[Viewing]) -> Taste:
        codes = codes_in([viewing.context for viewing in viewings], self.network.opinions.contexts.conditions)
        return self.network.fold_in(self.sheet([viewing.film for viewing in viewings]), self._marks(viewings), codes)

    def _marks(self, viewings: Sequence[Viewing]) -> Floats:
        return self.stars.to_points(_stars_given(viewings, self.network.opinions.scale.criteria))


@dataclass(frozen=True, slots=True)
class NetworkRater:
    model: ServedNetwork
    sheet: Sheet
    places: Mapping[str, int]
    anyone: Floats  # The stars that a newcomer is expected to give.
    demand: Floats

    def rate(self, viewer: Viewer, context: Context) -> Ratings:
        network, stars, sheet = self.model.network, self.model.stars, self.sheet
        scale = network.opinions.scale
        levels, taste = stars.of(scale.levels).astype(np.float32), self.model.fold_in(viewer.viewings)
        codes = np.repeat(codes_in([context], network.opinions.contexts.conditions), len(sheet), axis=0)
        chances, criteria = network.estimate(taste, sheet, codes)
        usually = tonight = levels @ chances
        if (codes >= 0).any():
            usually = levels @ network.estimate(taste, sheet, codes[:, :0])[0]

        declined = sheet[sorted(self.places[id_] for id_ in viewer.declined if id_ in self.places)]
        drawn = stars.per_point * network.draw(taste.passing_over(declined, DECLINED_LIKING), sheet)
        terms = {
            "taste": _centred(drawn + (usually - self.anyone if viewer.viewings else 0)),
            "context": _centred(tonight - usually),
            "quality": _centred(self.anyone),
            "demand": self.demand,
        }
        spread = np.sqrt(np.maximum(levels**2 @ chances - tonight**2, 0))
        named = {
            name: stars.of(marks) for name, marks in zip(scale.criteria, criteria.T, strict=True) if name in CRITERIA
        }
        return Ratings(
            tonight,
            spread,
            terms,
            named,
            _cares_about(viewer, dict(zip(scale.criteria, scale.importance, strict=True))),
        )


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
    return term - term.sum() / max(len(term), 1)
