"""OSRM's table service: OpenStreetMap's streets, with no key, no transit and no traffic."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from cachetools import TTLCache

from engine.domain.place import Credit, Mode, Point
from engine.errors import ProviderError
from engine.ports import RateLimits, Routes
from providers.net.fallbacks import map_service
from providers.net.http import Http, Service, ServiceError, reading
from providers.net.service import RateLimitedError
from providers.places.matches import OPENSTREETMAP
from providers.travel.estimate import PARTLY_ESTIMATED, estimates
from providers.travel.limits import admit
from providers.travel.matrix import in_batches, minutes

OSRM_URL = "https://routing.openstreetmap.de"
PROFILES = {Mode.WALK: "foot", Mode.CYCLE: "bike", Mode.DRIVE: "car"}
NO_TRAFFIC = "Driving times are approximate: they allow for parking, but not for traffic."
_CREDITS = (OPENSTREETMAP, Credit("Fix the map", "https://www.openstreetmap.org/fixthemap"))
_BATCH = 99
_OFF_THE_MAP_METRES = 2000  # OSRM moves a point to its nearest road, however far away that is.
_CACHE_SECONDS = 1800
_CACHED_TRIPS = 50_000
# The public servers allow an IP address 6 tables a minute, over all modes, and hold an early call for up to 10 s.
_PUBLIC_INTERVAL_SECONDS = 10.5


class Osrm:
    """`urls` gives each mode its server, since a server knows only one way to travel."""

    def __init__(self, http: Http, urls: Mapping[Mode, str], timeout: float, limits: RateLimits | None = None) -> None:
        self._http, self.urls, self._limits = http, urls, limits
        # A public server that is slow is overloaded, or is holding our calls as another process uses the allowance.
        self._public = Service(
            "OSRM", timeout, retries=0, per_second=1 / _PUBLIC_INTERVAL_SECONDS, queues=False, cool_off_after_timeout=60
        )
        self._own = map_service("OSRM", timeout, per_second=None)
        # A follow-up such as "later" asks the same again. This stays in memory, since it holds where people are.
        self._cache: TTLCache[tuple[Point, Point, Mode], float | None] = TTLCache(_CACHED_TRIPS, _CACHE_SECONDS)

    def is_public(self, mode: Mode) -> bool:
        return self.urls[mode].startswith(OSRM_URL)

    async def routes(
        self, origin: Point, destinations: Sequence[Point], mode: Mode, *, leave: datetime | None, user: str = ""
    ) -> Routes:
        if mode not in self.urls:
            raise ProviderError(f"OSRM has no times for {mode}")
        with self._cache.timer:  # Stops its clock, so that nothing expires between the test and the read.
            known = {to: self._cache[origin, to, mode] for to in destinations if (origin, to, mode) in self._cache}
        new = [point for point in dict.fromkeys(destinations) if point not in known]
        notes = [NO_TRAFFIC] if mode is Mode.DRIVE else []
        try:
            found = await in_batches(new, _BATCH, lambda batch: self._table(origin, batch, mode))
        except RateLimitedError:
            if not known:
                raise
            found = list(estimates(origin, new, mode))
            notes.append(PARTLY_ESTIMATED)
        else:
            self._cache.update({(origin, point, mode): time for point, time in zip(new, found, strict=True)})
        known.update(zip(new, found, strict=True))
        return Routes(tuple(known[point] for point in destinations), credits=_CREDITS, notes=tuple(notes))

    async def _table(self, origin: Point, destinations: Sequence[Point], mode: Mode) -> list[float | None]:
        base = self.urls[mode]
        service = self._public if self.is_public(mode) else self._own
        if self.is_public(mode) and self._limits:
            await admit(self._limits, service, per_second=1 / _PUBLIC_INTERVAL_SECONDS, burst=1)
        points = ";".join(f"{point.lon:.6f},{point.lat:.6f}" for point in (origin, *destinations))
        columns = ";".join(str(index + 1) for index in range(len(destinations)))
        reply = await self._http.json(service, f"{base}/table/v1/driving/{points}?sources=0&destinations={columns}")
        parking = estimates(origin, [origin], mode)[0] if mode is Mode.DRIVE else 0.0
        with reading(service):
            if any(source.get("distance", 0) > _OFF_THE_MAP_METRES for source in reply.get("sources", ())):
                raise ServiceError(service, "has no map of this place")
            (row,) = reply["durations"]
            return [None if s is None else minutes(s) + parking for s, _ in zip(row, destinations, strict=True)]
