"""Where people and cinemas are, and how people get about."""

import math
from dataclasses import dataclass
from enum import StrEnum

EARTH_RADIUS_KM = 6371.0
CELL_DEGREES = 0.009  # Of latitude, which is a kilometre.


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
class Cell:
    """A square of a fixed grid, a kilometre each way."""

    centre: Point
    corners: tuple[Point, ...]

    @classmethod
    def around(cls, point: Point) -> "Cell":
        lat = (math.floor(point.lat / CELL_DEGREES) + 0.5) * CELL_DEGREES
        width = CELL_DEGREES / abs(math.cos(math.radians(lat)))
        lon = (math.floor(point.lon / width) + 0.5) * width
        halves = (-0.5, 0.5)
        corners = (Point(lat + north * CELL_DEGREES, lon + east * width) for north in halves for east in halves)
        return cls(Point(lat, lon), tuple(corners))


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
