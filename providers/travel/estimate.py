"""Travel times from distance alone: the fake, and the last resort."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np

from engine.domain.place import Mode, Point
from engine.ports import Routes
from engine.travel import estimate_minutes

ESTIMATED = "Travel times are estimates."
PARTLY_ESTIMATED = "Some travel times are estimates."


def estimates(origin: Point, destinations: Sequence[Point], mode: Mode) -> list[float]:
    km = np.array([origin.km_to(destination) for destination in destinations])
    return [float(minutes) for minutes in estimate_minutes(km, mode)]


class EstimateRouter:
    async def routes(
        self, origin: Point, destinations: Sequence[Point], mode: Mode, *, leave: datetime | None, user: str = ""
    ) -> Routes:
        return Routes(tuple(estimates(origin, destinations, mode)), estimated=True, notes=(ESTIMATED,))
