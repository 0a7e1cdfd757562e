"""The map of the area, kept in the cache that all workers share."""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from pydantic import TypeAdapter

from engine.domain.place import Area
from engine.errors import ProviderError
from engine.gazetteer.area_map import AreaMap, MapPlace
from engine.ports import Cache
from providers.places.matches import OPENSTREETMAP
from providers.places.overpass import Overpass

FRESH_FOR = timedelta(days=90)
KEEP = timedelta(days=3650)  # An old map is far better than none.
LEAST_SHARE = 0.5  # Of the old map's places. A new one with fewer comes from a server that lacks the area.


@dataclass(frozen=True, slots=True)
class _Fetched:
    at: datetime
    places: list[MapPlace]


@dataclass(frozen=True, slots=True)
class StoredMap:
    cache: Cache
    area: Area

    async def load(self) -> AreaMap:
        """Empty until it has been fetched. Nothing is asked of anybody."""
        return (await self._read())[1]

    async def fetched_at(self) -> datetime | None:
        return (await self._read())[0]

    async def refresh(self, overpass: Overpass, now: datetime) -> bool:
        """Fetch it if it is missing or old, and say whether that was so. The old one outlives a failure."""
        fetched_at, old = await self._read()
        if fetched_at and now - fetched_at < FRESH_FOR:
            return False
        places = await overpass.places(self.area)
        if len(places) <= LEAST_SHARE * len(old.places):
            raise ProviderError(f"Overpass found only {len(places)} places in the area")
        await self.cache.put(self._key, TypeAdapter(_Fetched).dump_json(_Fetched(now, places)), KEEP)
        return True

    @property
    def _key(self) -> str:
        return f"area-map:{self.area.centre.lat},{self.area.centre.lon},{self.area.radius_km:g}"

    async def _read(self) -> tuple[datetime | None, AreaMap]:
        stored = await self.cache.get(self._key)
        return await asyncio.to_thread(_indexed, stored) if stored else (None, AreaMap())


@lru_cache(maxsize=1)
def _indexed(stored: bytes) -> tuple[datetime | None, AreaMap]:
    try:
        fetched = TypeAdapter(_Fetched).validate_json(stored)
    except ValueError:
        return None, AreaMap()
    return fetched.at, AreaMap(fetched.places, OPENSTREETMAP)
