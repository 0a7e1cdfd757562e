"""Google Geocoding, forward and reverse."""

import math
from collections.abc import Mapping
from typing import Any

from engine.domain.place import EARTH_RADIUS_KM, Area, Place, Point
from engine.errors import ProviderError
from engine.gazetteer.words import is_typo_of, words
from engine.ports import Budget
from providers.net.fallbacks import map_service
from providers.net.google import MapsClient, google_credit
from providers.net.http import reading
from providers.places.matches import PlaceKind, PlaceMatch, checked_point, label

BUDGET = "google-geocoding"
_KINDS = {
    PlaceKind.ADDRESS: {"street_address", "premise", "subpremise", "postal_code", "plus_code"},
    PlaceKind.TOWN: {"locality", "postal_town"},
    PlaceKind.DISTRICT: {"political", "colloquial_area", "transit_station"},
    PlaceKind.BUSINESS: {"cafe", "restaurant", "bar", "store", "lodging", "food", "hair_care"},
}


class GoogleGeocoding:
    names_may_be_kept = False

    def __init__(self, client: MapsClient, budget: Budget, area: Area) -> None:
        self._client, self._budget, self._area = client, budget, area
        self.service = map_service("Google Geocoding", client.timeout, per_second=25, burst=25)
        self.credit = google_credit()

    async def search(self, text: str, user: str = "") -> list[PlaceMatch]:
        region = "uk" if self._area.country == "GB" else self._area.country.lower()  # Google wants a web domain.
        results = await self._call(user, "geocode", address=text, bounds=_bounds(self._area), region=region)
        with reading(self.service):
            return [self._match(result) for result in results if not _is_a_guess(text, result)]

    async def neighbourhood(self, point: Point, user: str = "") -> str:
        results = await self._call(user, "reverse_geocode", latlng=(point.lat, point.lon))
        with reading(self.service):
            parts = [part for result in results for part in result["address_components"]]
            return label(_part(parts, "neighborhood", "sublocality", "route"), _part(parts, "locality", "postal_town"))

    async def _call(self, user: str, method: str, **arguments: object) -> Any:
        if self._client.http.circuit_is_open(self.service, self._client.url):
            raise ProviderError("Google Geocoding keeps failing")
        if not await self._budget.spend(BUDGET, 1, user=user):
            raise ProviderError("Google Geocoding has reached today's cap")
        return await self._client.call(self.service, method, language="en", **arguments)

    def _match(self, result: Mapping[str, Any]) -> PlaceMatch:
        location, name = result["geometry"]["location"], label(result["formatted_address"])
        parts = result.get("address_components", [])
        kind = next(
            (kind for kind, types in _KINDS.items() if types & set(result.get("types", ()))), PlaceKind.LANDMARK
        )
        address = " ".join([name, *(f"{part['long_name']} {part['short_name']}" for part in parts)])
        place = Place(name, checked_point(location["lat"], location["lng"]), self.credit)
        detail = _part(parts, "postal_code", "postal_code_prefix", "administrative_area_level_2")
        return PlaceMatch(place, kind, name.split(",")[0], address, detail)


def _is_a_guess(text: str, result: Mapping[str, Any]) -> bool:
    """For words that it cannot place, Google may offer the whole region, marked as a partial match."""
    if not result.get("partial_match"):
        return False
    known = words(result["formatted_address"])
    return not any(typed == word or is_typo_of(typed, word) for typed in words(text) for word in known)


def _part(parts: list[Mapping[str, Any]], *types: str) -> str:
    return next((part["long_name"] for wanted in types for part in parts if wanted in part["types"]), "")


def _bounds(area: Area) -> dict[str, tuple[float, float]]:
    lat, lon = area.centre.lat, area.centre.lon
    north = math.degrees(area.radius_km / EARTH_RADIUS_KM)
    east = min(179.0, north / math.cos(math.radians(lat)))
    return {
        "southwest": (max(-90.0, lat - north), math.remainder(lon - east, 360)),
        "northeast": (min(90.0, lat + north), math.remainder(lon + east, 360)),
    }
