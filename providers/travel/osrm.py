"""OSRM's table service: OpenStreetMap's streets, with no key, no transit and no traffic."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from time import monotonic

from engine.domain.place import Credit, Mode, Point
from engine.errors import ProviderError
from engine.ports import Routes
from providers.http import Http, Service, ServiceError, reading
from providers.places.matches import OPENSTREETMAP
from providers.travel.estimate import estimates
from providers.travel.matrix import in_batches, minutes

OSRM_URL = "https://routing.openstreetmap.de"
PROFILES = {Mode.WALK: "foot", Mode.CYCLE: "bike", Mode.DRIVE: "car"}
NO_TRAFFIC = "Driving times are approximate: they allow for parking, but not for traffic."
_CREDITS = (OPENSTREETMAP, Credit("Fix the map", "https://www.openstreetmap.org/fixthemap"))
_BATCH = 99
_OFF_THE_MAP_METRES = 2000  # OSRM moves a point to its nearest road, however far away that is.
_REMEMBER_SECONDS = 1800


class Osrm:
    """`urls` gives each mode its server, since a server knows only one way to travel."""

    def __init__(self, http: Http, urls: Mapping[Mode, str], timeout: float) -> None:
        self._http, self.urls = http, urls
        # The public servers' policy is one request a second, which leaves no room for a retry.
        self._public = Service("OSRM", timeout, retries=0, per_second=1)
        self._own = Service("OSRM", timeout, retries=1)
        # A follow-up such as "later" asks the same again. This stays in memory, since it holds where people are.
        self._known: dict[tuple[Point, Point, Mode], float | None] = {}
        self._forget_at = 0.0

    async def routes(
        self, origin: Point, destinations: Sequence[Point], mode: Mode, *, leave: datetime | None, user: str = ""
    ) -> Routes:
        if mode not in self.urls:
            raise ProviderError(f"OSRM has no times for {mode}")
        if monotonic() >= self._forget_at:
            self._known, self._forget_at = {}, monotonic() + _REMEMBER_SECONDS
        known = self._known
        new = [point for point in dict.fromkeys(destinations) if (origin, point, mode) not in known]
        found = await in_batches(new, _BATCH, lambda batch: self._table(origin, batch, mode))
        known.update({(origin, point, mode): time for point, time in zip(new, found, strict=True)})
        times = tuple(known[origin, point, mode] for point in destinations)
        return Routes(times, credits=_CREDITS, notes=(NO_TRAFFIC,) if mode is Mode.DRIVE else ())

    async def _table(self, origin: Point, destinations: Sequence[Point], mode: Mode) -> list[float | None]:
        base = self.urls[mode]
        service = self._public if base.startswith(OSRM_URL) else self._own
        points = ";".join(f"{point.lon:.6f},{point.lat:.6f}" for point in (origin, *destinations))
        columns = ";".join(str(index + 1) for index in range(len(destinations)))
        reply = await self._http.json(service, f"{base}/table/v1/driving/{points}?sources=0&destinations={columns}")
        parking = estimates(origin, [origin], mode)[0] if mode is Mode.DRIVE else 0.0
        with reading(service):
            if any(source.get("distance", 0) > _OFF_THE_MAP_METRES for source in reply.get("sources", ())):
                raise ServiceError(service, "has no map of this place")
            (row,) = reply["durations"]
            return [None if s is None else minutes(s) + parking for s, _ in zip(row, destinations, strict=True)]
