"""Which showings a party may go to, and how far each cinema is. Every list starts from this."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from engine.domain.film import Floats
from engine.domain.party import Party
from engine.stages.filters import allowed, on_sale
from engine.stages.showing_table import Mask, ShowingTable
from engine.stages.trips import Trips


@dataclass(frozen=True, slots=True)
class Reach:
    """With no place known, every showing is near and no trip has a length."""

    possible: Mask  # On sale, inside everyone's age limits, needs and exclusions, and not too soon to get to.
    around: Mask  # In the same city or region.
    near: Mask  # Within everyone's travel limit.
    minutes: Floats | None = None  # The party's longest trip to each cinema.

    @classmethod
    def of(cls, table: ShowingTable, party: Party, now: datetime) -> "Reach":
        possible = np.logical_and.reduce([on_sale(table, now), *(allowed(table, member) for member in party)])
        if party[0].request.place is None:
            return cls(possible, np.ones_like(possible), np.ones_like(possible))
        trips = Trips(table, party, now)
        minutes = np.ceil(trips.estimate).max(axis=0).clip(1)
        possible &= minutes[table.cinema] <= trips.spare_minutes(np.arange(len(possible)))
        near = np.isfinite(trips.longest(trips.estimate))
        return cls(possible, (trips.around | near)[table.cinema], near[table.cinema], minutes)

    def minutes_to(self, cinema: int | np.intp) -> int | None:
        return None if self.minutes is None else int(self.minutes[cinema])
