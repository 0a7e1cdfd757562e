"""A MOTIS server's journey planner: the operator's own, or Transitous."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from engine.domain.journey import Journey, JourneyQuery, Ride
from engine.domain.place import Credit
from engine.ports import RateLimits
from providers.net.http import Http, reading
from providers.places.matches import OPENSTREETMAP, label
from providers.travel.planner import HttpPlanner, checked

TRANSITOUS_HOST = "api.transitous.org"
TRANSITOUS_PER_MINUTE = 20
_TRANSITOUS = Credit("Journeys by Transitous", "https://transitous.org/sources/")
_RAIL = {
    "SUBWAY": "metro", "TRAM": "tram", "SUBURBAN": "train", "REGIONAL_RAIL": "train", "REGIONAL_FAST_RAIL": "train",
    "LONG_DISTANCE": "train", "HIGHSPEED_RAIL": "train", "NIGHT_RAIL": "train",
}  # fmt: skip
_LOCAL_RAIL = "SUBWAY,SUBURBAN,REGIONAL_RAIL,TRAM"


def is_transitous(url: str) -> bool:
    return urlsplit(url).hostname == TRANSITOUS_HOST


class Motis(HttpPlanner):
    def __init__(self, http: Http, limits: RateLimits | None, url: str) -> None:
        public = is_transitous(url)
        super().__init__(http, "Transitous" if public else "MOTIS", limits, TRANSITOUS_PER_MINUTE if public else None)
        self.credits = (_TRANSITOUS, OPENSTREETMAP) if public else (OPENSTREETMAP,)
        self._url = url

    async def _fetch(self, query: JourneyQuery) -> list[Journey]:
        params = {
            "fromPlace": f"{query.origin.lat:.3f},{query.origin.lon:.3f}",
            "toPlace": f"{query.destination.lat:.3f},{query.destination.lon:.3f}",
            "time": f"{query.at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "arriveBy": str(query.arrive_by).lower(),
            "timetableView": "false",
            "detailedLegs": "false",
            **({"pedestrianProfile": "WHEELCHAIR", "useRoutedTransfers": "true"} if query.step_free else {}),
            **({"transitModes": _LOCAL_RAIL} if query.rail_only else {}),
        }
        reply = await self._http.json(self.service, f"{self._url}/api/v6/plan", params=params)
        with reading(self.service):
            found = [*reply["itineraries"], *reply.get("direct", ())]
            return checked((_journey(one) for one in found if all(_usable(leg, query) for leg in one["legs"])), query)


def _usable(leg: Mapping[str, Any], query: JourneyQuery) -> bool:
    return not (leg.get("cancelled") or (query.step_free and leg.get("wheelchairAccessible") == "NOT_ACCESSIBLE"))


def _journey(found: Mapping[str, Any]) -> Journey:
    legs = found["legs"]
    rides = tuple(_ride(leg) for leg in legs if leg["mode"] != "WALK")
    provisional = any(leg.get("loopedCalendarSince") for leg in legs)
    return Journey(_moment(found["startTime"]), _moment(found["endTime"]), rides, provisional)


def _ride(leg: Mapping[str, Any]) -> Ride:
    vehicle = _RAIL.get(leg["mode"], leg["mode"].lower().replace("_", " "))
    name, alerts = label(leg.get("displayName")), leg.get("alerts") or [{}]
    return Ride(
        name if vehicle in name.lower() else label(f"{vehicle} {name}"),
        leg["mode"] in _RAIL,
        _moment(leg["startTime"]),
        label(leg["from"]["name"]),
        label(leg["to"]["name"]),
        label(leg.get("headsign")),
        " ".join((alerts[0].get("headerText") or "").split()),
    )


def _moment(written: str) -> datetime:
    moment = datetime.fromisoformat(written)
    if moment.tzinfo is None:
        raise ValueError("a time with no zone")
    return moment.astimezone(UTC)
