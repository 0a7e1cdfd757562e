"""TfL's journey planner and a MOTIS server on loopback, over one small timetable.

Every trip is a 4-minute walk, one ride and a 3-minute walk. Trains run every 10 minutes from 05:30 to `last_train`, and
are not step-free. Buses are, and run every 15 minutes from 05:30 to `last_bus`.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from time import monotonic
from zoneinfo import ZoneInfo

from aiohttp import web

from tests.support.serve import MockService

ZONE = ZoneInfo("Europe/London")
MINUTE = timedelta(minutes=1)
TFL_KEY = "0123456789abcdef0123456789abcdef"
_POINT = re.compile(r"-?\d+(\.\d+)?,-?\d+(\.\d+)?")


@dataclass(frozen=True)
class Run:
    is_train: bool
    boards: datetime
    alights: datetime

    @property
    def leaves(self):
        return self.boards - 4 * MINUTE

    @property
    def arrives(self):
        return self.alights + 3 * MINUTE


class _Planner(MockService):
    """Its own failures: "quota", "no-journey" and "wrong-year"."""

    per_minute = None

    def __init__(self, *, train_minutes=12, last_train="00:20", last_bus="04:30", stop="Mill Lane", **options):
        super().__init__(**options)
        self.train_minutes, self.last_train, self.last_bus, self.stop = train_minutes, last_train, last_bus, stop
        self.disruption = ""
        self.refused = 0
        self._served = []

    def _count(self, limit):
        self._served = [at for at in self._served if at > monotonic() - 60]
        if self.failure == "quota" or (limit and len(self._served) >= limit):
            self.refused += 1
            raise web.HTTPTooManyRequests(text="<html>Too Many Requests</html>", headers={"Retry-After": "30"})
        self._served.append(monotonic())

    def _runs(self, at, *, arrive_by, step_free, rail_only):
        if self.failure == "no-journey":
            return []
        at = at.astimezone(UTC) - timedelta(days=365 * (self.failure == "wrong-year"))
        runs = []
        for day in (at.date() + timedelta(days=days) for days in (-1, 0, 1)):
            if not step_free:
                runs += [Run(True, one, one + self.train_minutes * MINUTE) for one in _times(day, self.last_train, 10)]
            if not rail_only:
                minutes = (self.train_minutes + 16) * MINUTE
                runs += [Run(False, one, one + minutes) for one in _times(day, self.last_bus, 15)]
        if arrive_by:
            return sorted((run for run in runs if run.arrives <= at), key=lambda run: run.leaves)[-3:]
        return sorted((run for run in runs if run.leaves >= at), key=lambda run: run.arrives)[:3]


def _times(day, last, every):
    first, end = (datetime.combine(day, time.fromisoformat(clock), ZONE) for clock in ("05:30", last))
    first, end = first.astimezone(UTC), (end + timedelta(days=end < first)).astimezone(UTC)
    return [first + step * every * MINUTE for step in range((end - first) // (every * MINUTE) + 1)]


class MockTfl(_Planner):
    """50 calls a minute, or 500 with the key."""

    @property
    def settings(self):
        return {"tfl_url": self.url}

    def routes(self):
        return [web.get("/Journey/JourneyResults/{start}/to/{end}", self._plan)]

    async def _plan(self, request):
        query = request.query
        if query.get("app_key", TFL_KEY) != TFL_KEY:
            return web.Response(status=429, text="Invalid app_key is provided.")
        self._count(500 if "app_key" in query else 50)
        if not all(map(_POINT.fullmatch, request.match_info.values())):
            return web.json_response({"toLocationDisambiguation": {"matchStatus": "list"}}, status=300)
        at = datetime.strptime(query["date"] + query["time"], "%Y%m%d%H%M").replace(tzinfo=ZONE)
        runs = self._runs(
            at,
            arrive_by={"Arriving": True, "Departing": False}[query["timeIs"]],
            step_free=query.get("accessibilityPreference") == "StepFreeToVehicle",
            rail_only="bus" not in query.get("mode", "bus").split(","),
        )
        if not runs:
            return web.json_response(
                {"httpStatusCode": 404, "message": "No journey found for your inputs."}, status=404
            )
        return web.json_response({"journeys": [self._journey(run) for run in runs]})

    def _journey(self, run):
        def local(moment):
            return f"{moment.astimezone(ZONE):%Y-%m-%dT%H:%M:%S}"

        def leg(mode, name, towards, start, end, departs, arrives):
            return {
                "mode": {"id": mode, "name": mode},
                "routeOptions": [{"name": name, "directions": [towards]}],
                "departureTime": local(departs),
                "arrivalTime": local(arrives),
                "departurePoint": {"commonName": start},
                "arrivalPoint": {"commonName": end},
                "disruptions": [{"category": "Information", "description": "Mind the gap."}],
            }

        mode, name, kind = ("tube", "Amber", " Underground Station") if run.is_train else ("bus", "38", "")
        start, end = self.stop + kind, "Corn Exchange" + kind
        ride = leg(mode, name, "Farside" + kind, start, end, run.boards, run.alights)
        ride["disruptions"] += [{"category": "RealTime", "description": self.disruption}] * bool(self.disruption)
        return {
            "startDateTime": local(run.leaves),
            "arrivalDateTime": local(run.arrives),
            "duration": (run.arrives - run.leaves) // MINUTE,
            "legs": [
                leg("walking", "", "", "", start, run.leaves, run.boards),
                ride,
                leg("walking", "", "", end, "", run.alights, run.arrives),
            ],
        }


class MockMotis(_Planner):
    """With `public`, it is as Transitous: 20 calls a minute, from a client that gives a contact."""

    def __init__(self, *, public=False, **options):
        super().__init__(**options)
        self.public = public
        self.on_every_ride = {}

    @property
    def settings(self):
        return {"motis_url": self.url}

    def routes(self):
        return [web.get("/api/v6/plan", self._plan)]

    async def _plan(self, request):
        query = request.query
        if self.public and not re.search("@|http", request.headers["User-Agent"]):
            raise web.HTTPForbidden
        self._count(20 if self.public else None)
        flags = {query.get(name, "false") for name in ("arriveBy", "timetableView", "detailedLegs")}
        if not all(_POINT.fullmatch(query[end]) for end in ("fromPlace", "toPlace")) or flags - {"true", "false"}:
            return web.json_response({"error": "bad request"}, status=400)
        runs = self._runs(
            datetime.fromisoformat(query["time"]),
            arrive_by=query["arriveBy"] == "true",
            step_free=(query.get("pedestrianProfile"), query.get("useRoutedTransfers")) == ("WHEELCHAIR", "true"),
            rail_only="BUS" not in query.get("transitModes", "BUS").split(","),
        )
        return web.json_response({"itineraries": [self._itinerary(run) for run in runs], "direct": []})

    def _itinerary(self, run):
        def span(start, end):
            return {"startTime": f"{start:%Y-%m-%dT%H:%M:%SZ}", "endTime": f"{end:%Y-%m-%dT%H:%M:%SZ}"}

        def leg(mode, start, end, departs, arrives, **more):
            return {"mode": mode, "from": {"name": start}, "to": {"name": end}, **span(departs, arrives), **more}

        mode, name = ("SUBWAY", "Amber") if run.is_train else ("BUS", "38")
        alerts = {"alerts": [{"headerText": self.disruption}]} if self.disruption else {}
        more = {"displayName": name, "headsign": "Farside", **alerts, **self.on_every_ride}
        return {
            **span(run.leaves, run.arrives),
            "legs": [
                leg("WALK", "START", self.stop, run.leaves, run.boards),
                leg(mode, self.stop, "Corn Exchange", run.boards, run.alights, **more),
                leg("WALK", "Corn Exchange", "END", run.alights, run.arrives),
            ],
        }
