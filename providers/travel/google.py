"""Google's travel times: the Routes matrix, and the legacy Distance Matrix for projects that still have it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from math import isnan, nan
from typing import Any, Protocol

from engine.domain.place import Credit, Mode, Point
from engine.errors import ProviderError
from engine.ports import Budget, Routes
from providers.net.fallbacks import map_service
from providers.net.google import GoogleRefusedError, MapsClient, google_credit, over_quota
from providers.net.http import Http, Service, ServiceError, reading
from providers.travel.estimate import PARTLY_ESTIMATED, estimates
from providers.travel.matrix import in_batches, minutes

ROUTES_URL = "https://routes.googleapis.com"
BUDGET = "google-travel"
_WARNINGS = {
    Mode.WALK: Credit("Walking routes are in beta, and may lack clear pavements or paths."),
    Mode.CYCLE: Credit("Cycling routes are in beta, and may lack clear cycle paths."),
}
_SOON = timedelta(minutes=1)  # Google refuses a time that has passed when the request reaches it.


@dataclass(frozen=True, slots=True)
class Trip:
    origin: Point
    mode: Mode
    leave: datetime | None  # In the future, and only where it changes the answer.
    traffic: bool


class Matrix(Protocol):
    service: Service
    url: str

    async def times(self, trip: Trip, destinations: Sequence[Point]) -> list[float | None]:
        """Minutes; None where there is no route, and NaN where Google failed on that one destination."""


class RoutesMatrix:
    def __init__(self, http: Http, key: str, url: str, timeout: float) -> None:
        self._http, self.url = http, url
        self._headers = {
            "X-Goog-Api-Key": key,
            "X-Goog-FieldMask": "originIndex,destinationIndex,status,condition,duration",
        }
        self.service = map_service("Google Routes", timeout, per_second=5, burst=50)

    async def times(self, trip: Trip, destinations: Sequence[Point]) -> list[float | None]:
        return await in_batches(destinations, 100, lambda batch: self._batch(trip, batch))

    async def _batch(self, trip: Trip, destinations: Sequence[Point]) -> list[float | None]:
        body: dict[str, object] = {
            "origins": [_waypoint(trip.origin)],
            "destinations": [_waypoint(point) for point in destinations],
            "travelMode": "BICYCLE" if trip.mode is Mode.CYCLE else trip.mode.upper(),
        }
        if trip.traffic:
            body["routingPreference"] = "TRAFFIC_AWARE"
        if trip.leave:
            body["departureTime"] = trip.leave.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        url = f"{self.url}/distanceMatrix/v2:computeRouteMatrix"
        reply = await self._http.request(self.service, url, headers=self._headers, json=body, translate=self._translate)
        elements = reply.json()
        with reading(self.service):
            found = {
                element.get("destinationIndex", 0): _route(element) for element in elements if "error" not in element
            }
            return [found.get(index, nan) for index in range(len(destinations))]

    def _translate(self, error: ServiceError) -> ServiceError:
        said = error.body.decode(errors="replace")
        if error.json() and (error.status in (401, 403) or (error.status == 400 and "API key" in said)):
            return GoogleRefusedError(self.service, said)
        return over_quota(self.service, error.retry_after) if error.status == 429 else error


class DistanceMatrix:
    def __init__(self, client: MapsClient) -> None:
        self._client, self.url = client, client.url
        self.service = map_service("Google Distance Matrix", client.timeout, per_second=25, burst=25)

    async def times(self, trip: Trip, destinations: Sequence[Point]) -> list[float | None]:
        return await in_batches(destinations, 25, lambda batch: self._batch(trip, batch))

    async def _batch(self, trip: Trip, destinations: Sequence[Point]) -> list[float | None]:
        mode = {Mode.WALK: "walking", Mode.CYCLE: "bicycling", Mode.DRIVE: "driving"}.get(trip.mode, "transit")
        origins, ends = [(trip.origin.lat, trip.origin.lon)], [(point.lat, point.lon) for point in destinations]
        leave = trip.leave or ("now" if trip.traffic else None)
        reply = await self._client.call(
            self.service, "distance_matrix", origins=origins, destinations=ends, mode=mode, departure_time=leave
        )
        with reading(self.service):
            return [_element(element) for element, _ in zip(reply["rows"][0]["elements"], ends, strict=True)]


class GoogleRouter:
    """Books the elements, then asks the first of `matrices` that Google does not refuse. Nothing is stored."""

    def __init__(self, http: Http, matrices: Sequence[Matrix], budget: Budget, *, traffic: bool = True) -> None:
        self._http, self._matrices, self._budget, self._traffic = http, matrices, budget, traffic

    async def routes(
        self, origin: Point, destinations: Sequence[Point], mode: Mode, *, leave: datetime | None, user: str = ""
    ) -> Routes:
        if not destinations:
            return Routes(())
        traffic = self._traffic and mode is Mode.DRIVE
        timed = leave and (traffic or mode is Mode.TRANSIT) and leave > datetime.now(UTC) + _SOON
        matrices = [matrix for matrix in self._matrices if not self.is_refused(matrix)]
        if not matrices or self._http.circuit_is_open(matrices[0].service, matrices[0].url):
            raise ProviderError("Google's travel times keep failing")
        # With traffic an element costs twice as much, and half as many are free.
        if not await self._budget.spend(BUDGET, len(destinations) * (2 if traffic else 1), user=user):
            raise ProviderError("Google's travel times have reached today's cap")
        times = await self._ask(matrices, Trip(origin, mode, leave if timed else None, traffic), destinations)
        failed = [time is not None and isnan(time) for time in times]
        if all(failed):
            raise ServiceError(matrices[0].service, "gave no times")
        guesses = estimates(origin, destinations, mode)
        return Routes(
            tuple(guess if bad else time for time, bad, guess in zip(times, failed, guesses, strict=True)),
            credits=(google_credit(), *([_WARNINGS[mode]] if mode in _WARNINGS else [])),
            notes=(PARTLY_ESTIMATED,) if any(failed) else (),
        )

    def is_refused(self, matrix: Matrix) -> bool:
        return self._http.circuit_is_open(matrix.service, matrix.url, GoogleRefusedError)

    async def _ask(self, matrices: Sequence[Matrix], trip: Trip, destinations: Sequence[Point]) -> list[float | None]:
        refusals = []
        for matrix in matrices:
            try:
                return await matrix.times(trip, destinations)
            except GoogleRefusedError as refusal:
                refusals.append(refusal)
        raise refusals[0]


def _waypoint(point: Point) -> dict[str, object]:
    return {"waypoint": {"location": {"latLng": {"latitude": point.lat, "longitude": point.lon}}}}


def _route(element: Any) -> float | None:
    if element.get("condition") == "ROUTE_NOT_FOUND":
        return None
    return nan if element.get("status", {}).get("code") else minutes(element["duration"].removesuffix("s"))


def _element(element: Any) -> float | None:
    if element["status"] == "OK":
        return minutes(element.get("duration_in_traffic", element["duration"])["value"])
    return None if element["status"] in ("ZERO_RESULTS", "MAX_ROUTE_LENGTH_EXCEEDED") else nan
