"""Photon: OpenStreetMap's places, with no key."""

from collections.abc import Mapping
from typing import Any

from engine.domain.place import Area, Place, Point
from providers.net.fallbacks import map_service
from providers.net.http import Http, reading
from providers.places.matches import OPENSTREETMAP, PlaceKind, PlaceMatch, checked_point, label, within

PHOTON_URL = "https://photon.komoot.io"
_ADDRESS_FIELDS = ("housenumber", "street", "locality", "district", "city", "county", "state", "country", "postcode")


class Photon:
    credit = OPENSTREETMAP
    names_may_be_kept = True

    def __init__(self, http: Http, area: Area, url: str, timeout: float) -> None:
        self._http, self._area, self._url = http, area, url
        self.service = map_service("Photon", timeout, per_second=5 if url == PHOTON_URL else None, burst=5)

    async def search(self, text: str, user: str = "") -> list[PlaceMatch]:
        centre = self._area.centre.rounded(2)
        params: dict[str, str | float] = {"q": text, "lat": centre.lat, "lon": centre.lon, "limit": 15, "lang": "en"}
        reply = await self._http.json(self.service, f"{self._url}/api", params=params)
        with reading(self.service):
            return [match for match in map(self._match, reply["features"]) if match.place.name]

    async def neighbourhood(self, point: Point, user: str = "") -> str:
        params: dict[str, str | float] = {"lat": point.lat, "lon": point.lon, "limit": 1, "lang": "en"}
        reply = await self._http.json(self.service, f"{self._url}/reverse", params=params)
        with reading(self.service):
            found = reply["features"][0]["properties"] if reply["features"] else {}
            return label(found.get("district") or found.get("locality"), found.get("city") or found.get("county"))

    def _match(self, feature: Mapping[str, Any]) -> PlaceMatch:
        found = feature["properties"]
        lon, lat = feature["geometry"]["coordinates"]
        point = checked_point(lat, lon)
        own = found.get("name") or " ".join(filter(None, [found.get("housenumber"), found.get("street")]))
        if within(self._area, point):
            name = label(own, found.get("district") or found.get("city"))
        else:
            name = label(own, found.get("city"), found.get("state"), found.get("country"))
        address = " ".join(found.get(field) or "" for field in (*_ADDRESS_FIELDS, "countrycode"))
        detail = (found.get("postcode") or "").split(";")[0] or found.get("county") or ""
        return PlaceMatch(Place(name, point, self.credit), _kind(found), own, address, detail)


def _kind(found: Mapping[str, Any]) -> PlaceKind:
    key, value = found.get("osm_key"), found.get("osm_value")
    if "name" not in found or value in ("postcode", "house", "apartments") or key == "building":
        return PlaceKind.ADDRESS
    if value in ("city", "town", "state", "country") or found.get("type") == "city":
        return PlaceKind.TOWN
    if key in ("place", "boundary") or value in ("station", "halt"):
        return PlaceKind.DISTRICT
    return (
        PlaceKind.BUSINESS if key in ("shop", "amenity", "office", "craft") or value == "hotel" else PlaceKind.LANDMARK
    )
