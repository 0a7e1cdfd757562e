"""Journeys by public transport, as a timetable gives them. Their times are in UTC."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from engine.domain.place import Point


@dataclass(frozen=True, slots=True)
class JourneyQuery:
    origin: Point
    destination: Point
    at: datetime  # The earliest departure, or with `arrive_by` the latest arrival.
    arrive_by: bool = False
    step_free: bool = False
    rail_only: bool = False


@dataclass(frozen=True, slots=True)
class Ride:
    """The part of a journey that is on one vehicle."""

    line: str  # "Victoria line", "bus 38"
    by_rail: bool  # Metros and trams too.
    departs: datetime
    from_stop: str
    to_stop: str
    towards: str = ""
    disruption: str = ""


@dataclass(frozen=True, slots=True)
class Journey:
    departs: datetime  # From the door.
    arrives: datetime
    rides: tuple[Ride, ...]  # None, if it is a walk.
    provisional: bool = False  # The timetable has expired, and an old week of it stands in.

    @property
    def minutes(self) -> int:
        return max(1, ceil((self.arrives - self.departs).total_seconds() / 60))

    @property
    def by_rail(self) -> bool:
        return any(ride.by_rail for ride in self.rides)
