"""Travel times from distance alone: the first filter for every request, and the last resort for its answer."""

from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.domain.place import Mode

DETOUR = 1.25  # Streets are this much longer than the straight line.


@dataclass(frozen=True, slots=True)
class _Pace:
    overhead_minutes: float  # Locking the bike, parking, or walking to the stop and waiting.
    town_kmh: float
    town_km: float  # A trip gets on to faster roads or rails after this far.
    beyond_kmh: float


_PACES = {
    Mode.WALK: _Pace(0, 4.8, 0, 4.8),
    Mode.CYCLE: _Pace(3, 15, 0, 15),
    Mode.DRIVE: _Pace(6, 20, 8, 35),
    Mode.TRANSIT: _Pace(10, 18, 4, 30),
}


def mode_taken(mode: Mode, km: float, minutes: float) -> Mode:
    """Nobody waits for a bus to go round the corner."""
    return Mode.WALK if mode is Mode.TRANSIT and estimate_minutes(np.array(km), Mode.WALK) <= minutes else mode


def estimate_minutes(km: Floats, mode: Mode) -> Floats:
    """Door-to-door minutes for straight-line distances. Someone on transit walks where that is quicker."""
    pace, road_km = _PACES[mode], km * DETOUR
    in_town = np.minimum(road_km, pace.town_km)
    minutes: Floats = pace.overhead_minutes + 60 * (in_town / pace.town_kmh + (road_km - in_town) / pace.beyond_kmh)
    return np.minimum(minutes, estimate_minutes(km, Mode.WALK)) if mode is Mode.TRANSIT else minutes
