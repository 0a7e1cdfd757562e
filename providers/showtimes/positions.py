"""Where a cinema is, and which clock it keeps, for sources that do not say."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import TypeAdapter

from engine.domain.place import Area, Place, Point
from engine.errors import ProviderError
from engine.ports import Cache, Geocoder
from providers.places.stored_map import StoredMap
from providers.showtimes.source import LISTED_YEARS

KEEP_POSITIONS = timedelta(days=30)  # The longest that Google's terms allow.
KEEP_MISSES = timedelta(days=1)


def point_at(lat: float | str | None, lon: float | str | None) -> Point:
    if lat is None or lon is None:
        raise ValueError("half a position")
    point = Point(float(lat), float(lon))
    if not (abs(point.lat) <= 90 and abs(point.lon) <= 180) or point == Point(0, 0):
        raise ValueError("not a position")
    return point


def zone_at(point: Point, stated: str = "") -> str:
    """The stated zone if it is a place's, or else the one on the map. The first look-up is slow.

    GMT, EST and their like are zones too, but keep no summer time, so they are not what a cinema means by them.
    """
    if "/" in stated and not stated.startswith("Etc/"):
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(stated).key
    from tzfpy import get_tz

    return get_tz(point.lon, point.lat) or "UTC"


def instant(starts: datetime, zone: str) -> datetime:
    """A start in UTC. One with no offset is on the cinema's wall clock."""
    if starts.year not in LISTED_YEARS:
        raise ValueError("not a likely year")
    return starts.replace(tzinfo=starts.tzinfo or ZoneInfo(zone)).astimezone(UTC)


@dataclass(frozen=True, slots=True)
class CinemaLocator:
    """Finds cinemas by name or address: on the map of the area, or else asking the geocoder once for each."""

    geocoder: Geocoder | None
    cache: Cache
    area: Area

    async def find(self, query: str) -> Place:
        if mapped := (await StoredMap(self.cache, self.area).load()).cinema(query):
            return mapped
        key = "cinema-site:" + hashlib.sha256(f"{self.area} {query}".encode()).hexdigest()[:32]
        adapter = TypeAdapter(list[Place])
        try:
            places = adapter.validate_json(await self.cache.get(key) or b"")
        except ValueError:
            if self.geocoder is None:
                raise ProviderError("there is no geocoder to find it") from None
            found = await self.geocoder.find(query)
            places = [place for place in found if place.point.km_to(self.area.centre) <= self.area.radius_km]
            await self.cache.put(key, adapter.dump_json(places), KEEP_POSITIONS if places else KEEP_MISSES)
        if len(places) != 1:
            raise ProviderError(f"{'several places match it' if places else 'it was not found'} inside MATINEE_AREA")
        return places[0]
