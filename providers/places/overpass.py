"""Overpass: every named district, station, landmark and cinema of an area, from OpenStreetMap."""

import asyncio
import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from engine.domain.place import Area
from engine.gazetteer.area_map import KM_PER_DEGREE, MappedKind, MapPlace
from providers.net.http import Http, Response, Service, ServiceError, reading
from providers.places.matches import checked_point, label

OVERPASS_URL = "https://overpass-api.de"
WIDEST_RADIUS_KM = 60
_QUERY_SECONDS = 180
_PLACES = {
    "city": MappedKind.CITY, "town": MappedKind.DISTRICT, "suburb": MappedKind.DISTRICT,
    "neighbourhood": MappedKind.NEIGHBOURHOOD, "village": MappedKind.NEIGHBOURHOOD, "borough": MappedKind.BOROUGH,
    "quarter": MappedKind.NEIGHBOURHOOD, "square": MappedKind.LANDMARK,
}  # fmt: skip
_KINDS = {
    "place": _PLACES,
    "railway": dict.fromkeys(("station", "halt"), MappedKind.STATION),
    "amenity": {"cinema": MappedKind.CINEMA},
}
# Only those with a Wikidata item, which is as near as the map comes to saying that people know them.
_LANDMARKS = {
    "tourism": "attraction|museum|gallery|zoo",
    "leisure": "park|stadium",
    "amenity": "university|theatre|arts_centre|hospital|marketplace",
    "shop": "mall",
}
_OTHER_NAMES = ("name:en", "alt_name", "short_name", "official_name")


class Overpass:
    """The public servers are for occasional use: ask once, and keep the answer."""

    def __init__(self, http: Http, url: str) -> None:
        self._http, self._url = http, url.removesuffix("/api/interpreter") + "/api/interpreter"
        self.service = Service("Overpass", _QUERY_SECONDS + 30, retries=0, max_bytes=60_000_000)

    async def places(self, area: Area) -> list[MapPlace]:
        filters = [f'[{key}~"^({"|".join(kinds)})$"]' for key, kinds in _KINDS.items()]
        filters += [f'[{key}~"^({kinds})$"][wikidata]' for key, kinds in _LANDMARKS.items()]
        wanted = "".join(f"nwr{one}[name];" for one in filters)
        query = f"[out:json][timeout:{_QUERY_SECONDS}][bbox:{_box(area)}];({wanted});out tags center;"
        response = await self._http.request(self.service, self._url, params={"data": query})
        return await asyncio.to_thread(self._read, response)

    async def check(self) -> None:
        """A query that asks for nothing."""
        self._read(await self._http.request(self.service, self._url, params={"data": "[out:json][timeout:10];out;"}))

    def _read(self, response: Response) -> list[MapPlace]:
        reply = response.json()
        with reading(self.service):
            if "error" in reply.get("remark", ""):  # With HTTP 200, and whatever it had found by then.
                raise ServiceError(self.service, "ran out of time or memory", transient=True)
            return list(dict.fromkeys(filter(None, map(_place, reply["elements"]))))


def _box(area: Area) -> str:
    """South, west, north, east. A box is far quicker for the server than a circle."""
    centre, tall = area.centre, min(area.radius_km, WIDEST_RADIUS_KM) / KM_PER_DEGREE
    wide = tall / max(math.cos(math.radians(centre.lat)), 0.1)
    sides = (
        max(centre.lat - tall, -90),
        max(centre.lon - wide, -180),
        min(centre.lat + tall, 90),
        min(centre.lon + wide, 180),
    )
    return ",".join(f"{side:.3f}" for side in sides)


def _place(element: Mapping[str, Any]) -> MapPlace | None:
    """None for one that is malformed: anybody may edit the map."""
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        tags, at = element["tags"], element.get("center", element)
        kind = next((kinds[tags[key]] for key, kinds in _KINDS.items() if tags.get(key) in kinds), MappedKind.LANDMARK)
        name, *others = (label(part) for key in ("name", *_OTHER_NAMES) for part in tags.get(key, "").split(";"))
        address = [label(tags.get(key)) for key in ("addr:street", "addr:postcode") if kind is MappedKind.CINEMA]
        other_names = tuple(other for other in dict.fromkeys(others) if other not in ("", name))
        point = checked_point(at["lat"], at["lon"]).rounded(5)
        return MapPlace(name, point, kind, other_names, tuple(filter(None, address))) if name else None
    return None
