"""Which films win once travel counts, and which few cinemas are worth asking a router about."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.domain.film import Floats
from engine.stages.scores import travel_term
from engine.stages.showing_table import Mask, Rows, ShowingTable
from engine.stages.trips import Trips

SHOWING_AT_STAKE = 0.03  # Against a different film.
WORLDS = 128  # Imagined sets of true travel times.
_CONTENDERS = 600  # Showings, the most hopeful first.


@dataclass(frozen=True, slots=True)
class TravelRanker:
    table: ShowingTable
    trips: Trips
    rows: Rows  # The showings that are left.
    scores: Floats  # Theirs, before travel.
    count: int

    def final_scores(self, minutes: Floats) -> Floats:
        """The showings' scores with travel, which are minus infinity where the trip takes too long."""
        return _with_travel(self.scores, self._travel(minutes), self.trips.spare_minutes(self.rows))

    def winners(self, minutes: Floats) -> list[tuple[int, int]]:
        """The best showing of each of the best films, as (place in `rows`, travel minutes)."""
        best = _best_of_each_film(self.final_scores(minutes)[None], self.table.film[self.rows], self.count)[0]
        travel = self._travel(minutes)
        return [(int(at), int(travel[at])) for at in best if at >= 0]

    def worth_routing(
        self, minutes: Floats, priced: Mask, *, most: int, least_chance: float, least_risk: float = 0
    ) -> Rows:
        """The unpriced cinemas that are likeliest to hold a winner, given the times in `minutes` for those priced.

        None, if the chance that pricing more would change the films is under `least_risk`.
        """
        spare = self.trips.spare_minutes(self.rows)
        hopeful = self.trips.longest(np.where(priced, minutes, self.trips.hopeful))[self.table.cinema[self.rows]]
        at_best = _with_travel(self.scores, hopeful, spare)
        kept = np.argsort(-at_best, kind="stable")[:_CONTENDERS]
        rows = self.rows[kept]
        cinemas, cinema_at = np.unique(self.table.cinema[rows], return_inverse=True)

        noise = _noise(len(minutes), len(cinemas)) * self.trips.error * ~priced[cinemas]
        travel = self.trips.longest(minutes[:, cinemas] * np.exp(noise), cinemas)[:, cinema_at]
        scores = _with_travel(self.scores[kept], travel, spare[kept])
        films = self.table.film[rows]
        best = _best_of_each_film(scores, films, self.count)

        used = np.zeros((WORLDS, len(cinemas) + 1), dtype=bool)  # The last column takes the empty places.
        np.put_along_axis(used, np.where(best >= 0, cinema_at[best], -1), True, axis=1)
        # Where the films would be the same as from the cinemas priced so far, only a better showing is at stake.
        so_far = [self.table.film[self.rows[at]] for at, _ in self.winners(np.where(priced, minutes, np.inf))]
        upset = ((best >= 0) & ~np.isin(films[best], so_far)).any(axis=1)
        if upset.mean() < least_risk:
            return cinemas[:0]
        chance = np.where(upset, 1, SHOWING_AT_STAKE) @ used[:, :-1] / WORLDS * ~priced[cinemas]
        likeliest = np.argsort(-chance, kind="stable")[:most]
        chosen: Rows = cinemas[likeliest[chance[likeliest] >= least_chance]]
        return chosen

    def _travel(self, minutes: Floats) -> Floats:
        return self.trips.longest(minutes)[self.table.cinema[self.rows]]


def _with_travel(scores: Floats, travel: Floats, spare: Floats) -> Floats:
    return np.where(travel <= spare, scores + travel_term(travel), -np.inf)


def _best_of_each_film(scores: Floats, films: Rows, count: int) -> Rows:
    """For (worlds, showings) scores, the (worlds, count) best showings of different films; -1 where they run out."""
    left, worlds = scores.copy(), np.arange(len(scores))
    best = np.full((len(scores), count), -1, dtype=np.intp)
    for place in range(count):
        top = left.argmax(axis=1)
        best[:, place] = np.where(np.isfinite(left[worlds, top]), top, -1)
        left[films == films[top][:, None]] = -np.inf
    return best


def _noise(members: int, cinemas: int) -> Floats:
    """The same draws every time, so that one request always prices the same cinemas."""
    return np.resize(_draws(), (WORLDS, members, cinemas))


@cache
def _draws() -> Floats:
    return np.random.default_rng(0).standard_normal(65_537)
