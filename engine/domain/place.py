"""Where people and cinemas are, and how people get about."""

import math
from dataclasses import dataclass
from enum import StrEnum

EARTH_RADIUS_KM = 6371.0


class Mode(StrEnum):
    WALK = "walk"
    CYCLE = "cycle"
    DRIVE = "drive"
    TRANSIT = "transit"


@dataclass(frozen=True, slots=True)
class Point:
    lat: float
    lon: float

    def km_to(self, other: "Point") -> float:
        """The great-circle distance."""
        north, east = math.radians(other.lat - self.lat), math.radians(other.lon - self.lon)
        narrowing = math.cos(math.radians(self.lat)) * math.cos(math.radians(other.lat))
        haversine = math.sin(north / 2) ** 2 + narrowing * math.sin(east / 2) ** 2
        return 2 * EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(haversine)))

    def rounded(self, decimals: int) -> "Point":
        return Point(round(self.lat, decimals), round(self.lon, decimals))


@dataclass(frozen=True, slots=True)
class Credit:
    """A line that a source's terms require wherever its data is shown."""

    text: str
    url: str = ""


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    point: Point
    credit: Credit | None = None


@dataclass(frozen=True, slots=True)
class Area:
    """The part of the world that one installation serves."""

    centre: Point
    radius_km: float
    country: str  # ISO 3166 alpha-2, upper case. Decides date order and certificates.
