"""Transport for London's journey planner, which needs no key."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from engine.domain.journey import Journey, JourneyQuery, Ride
from engine.domain.place import Area, Credit, Point
from engine.ports import RateLimits
from providers.net.http import Http, ServiceError, reading
from providers.places.matches import label
from providers.travel.planner import HttpPlanner, checked

TFL_URL = "https://api.tfl.gov.uk"
TFL_AREA = Area(Point(51.5074, -0.1278), 30, "GB")
PER_MINUTE, PER_MINUTE_WITH_KEY = 50, 500
_ZONE = ZoneInfo("Europe/London")
_RAIL = {
    "tube": "{} line", "overground": "Overground ({})", "elizabeth-line": "Elizabeth line", "dlr": "DLR",
    "national-rail": "{} train", "tram": "tram",
}  # fmt: skip
_OTHER = {"bus": "bus {}", "replacement-bus": "replacement bus", "coach": "coach {}", "river-bus": "river bus {}"}
_NOT_PUBLIC = {"cycle", "cycle-hire", "taxi"}
_DISRUPTIONS = ("RealTime", "PlannedWork")  # The other kinds are standing notices.
_KIND_OF_STOP = re.compile(r" (?:Underground|Rail|DLR) Station$| Tram Stop$")
_TERMS = "https://tfl.gov.uk/corporate/terms-and-conditions/transport-data-service"
_CREDIT = (
    "Powered by TfL Open Data. Contains OS data © Crown copyright and database rights 2016, "
    "and Geomni UK Map data © and database rights 2019"
)


class Tfl(HttpPlanner):
    credits: tuple[Credit, ...] = (Credit(_CREDIT, _TERMS),)

    def __init__(self, http: Http, limits: RateLimits | None, url: str, key: str = "") -> None:
        super().__init__(http, "TfL", limits, PER_MINUTE_WITH_KEY if key else PER_MINUTE)
        self._url, self._key = url, key

    async def _fetch(self, query: JourneyQuery) -> list[Journey]:
        local = query.at.astimezone(_ZONE)
        params = {
            "date": f"{local:%Y%m%d}",
            "time": f"{local:%H%M}",
            "timeIs": "Arriving" if query.arrive_by else "Departing",
            **({"accessibilityPreference": "StepFreeToVehicle"} if query.step_free else {}),
            **({"mode": ",".join([*_RAIL, "walking"])} if query.rail_only else {}),
            **({"app_key": self._key} if self._key else {}),
        }
        start, end = (f"{point.lat:.3f},{point.lon:.3f}" for point in (query.origin, query.destination))
        url = f"{self._url}/Journey/JourneyResults/{start}/to/{end}"
        try:
            reply = await self._http.json(self.service, url, params=params)
        except ServiceError as error:
            # 300 offers other places for one that it does not know. A 404 with no JSON is a wrong address.
            if error.status == 300 or (error.status == 404 and b"no journey found" in error.body.lower()):
                return []
            raise
        with reading(self.service):
            public = [one for one in reply["journeys"] if _NOT_PUBLIC.isdisjoint(map(_mode, one["legs"]))]
            return checked((_journey(one, query.at) for one in public), query)


def _journey(found: Mapping[str, Any], near: datetime) -> Journey:
    departs = _moment(found["startDateTime"], near)
    rides = tuple(_ride(leg, departs) for leg in found["legs"] if _mode(leg) != "walking")
    return Journey(departs, _moment(found["arrivalDateTime"], departs, not_before=True), rides)


def _ride(leg: Mapping[str, Any], after: datetime) -> Ride:
    mode, options = _mode(leg), leg.get("routeOptions") or [{}]
    names = " or ".join(dict.fromkeys(option.get("name") or "" for option in options[:3]))  # Any of them will do.
    line = (_RAIL | _OTHER).get(mode, mode.replace("-", " ")).replace("{}", names).replace(" (London Overground)", "")
    directions = [direction for option in options for direction in option.get("directions") or ()]
    disruptions = [one["description"] for one in leg.get("disruptions") or () if one.get("category") in _DISRUPTIONS]
    return Ride(
        label(line),
        mode in _RAIL,
        _moment(leg["departureTime"], after, not_before=True),
        _stop(leg["departurePoint"]["commonName"]),
        _stop(leg["arrivalPoint"]["commonName"]),
        _stop(directions[0]) if len(set(directions)) == 1 else "",
        " ".join(disruptions[0].split()) if disruptions else "",
    )


def _mode(leg: Mapping[str, Any]) -> str:
    return label(leg["mode"]["id"])


def _stop(name: str) -> str:
    return _KIND_OF_STOP.sub("", label(name))


def _moment(written: str, near: datetime, *, not_before: bool = False) -> datetime:
    """Times are London's, with no offset, so in the hour that autumn repeats each has two readings."""
    local = datetime.fromisoformat(written)
    readings = [local.replace(tzinfo=local.tzinfo or _ZONE, fold=fold).astimezone(UTC) for fold in (0, 1)]
    return min(readings, key=lambda reading: (not_before and reading < near, abs(reading - near)))
