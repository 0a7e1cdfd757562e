"""Open-Meteo's hourly forecast."""

import asyncio
import hashlib
import json
from datetime import UTC, datetime, timedelta

from engine.domain.place import Credit, Point
from engine.ports import Cache, Forecast
from providers.net.http import Http, Service, ServiceError, reading

OPEN_METEO_URL = "https://api.open-meteo.com"
PAID_OPEN_METEO_URL = "https://customer-api.open-meteo.com"
OPEN_METEO = Service("Open-Meteo", timeout=8, retries=1, per_second=1, burst=30)
CREDIT = Credit("Weather data by Open-Meteo.com", "https://open-meteo.com/")
KEEP = timedelta(hours=2)
_CODES = {  # The World Meteorological Organization's.
    "sunny": (0, 1),
    "cloudy": (2, 3, 45, 48),
    "rainy": (51, 53, 55, 56, 57, 61, 63, 65, 66, 67, 80, 81, 82),
    "snowy": (71, 73, 75, 77, 85, 86),
    "stormy": (95, 96, 99),
}
_SKIES = {code: sky for sky, codes in _CODES.items() for code in codes}


class OpenMeteo:
    """Nobody waits longer than `patience` seconds for weather. A slower forecast is kept for their next message."""

    def __init__(self, http: Http, cache: Cache, url: str, key: str, patience: float) -> None:
        self._http, self._cache, self._url, self._key, self._patience = http, cache, url, key, patience
        self._fetching: dict[str, asyncio.Task[dict[str, str]]] = {}

    async def forecast(self, point: Point, at: datetime) -> Forecast | None:
        point = point.rounded(2)
        key = "weather:" + hashlib.sha256(repr(point).encode()).hexdigest()
        if kept := await self._cache.get(key):
            skies = json.loads(kept)
        else:
            if key not in self._fetching:
                self._fetching[key] = asyncio.create_task(self._fetch(point, key))
                self._fetching[key].add_done_callback(lambda _: self._finished(key))
            done, _ = await asyncio.wait([self._fetching[key]], timeout=self._patience)
            skies = done.pop().result() if done else {}
        sky = skies.get((at.astimezone(UTC) + timedelta(minutes=30)).strftime("%Y-%m-%dT%H:00"))
        return Forecast(sky, CREDIT) if sky else None

    def _finished(self, key: str) -> None:
        task = self._fetching.pop(key)
        if not task.cancelled():
            task.exception()  # The HTTP layer has counted it, and nobody may be waiting any more.

    async def _fetch(self, point: Point, key: str) -> dict[str, str]:
        # Times are left in GMT: in a named zone the service applies today's offset across a clock change.
        params: dict[str, str | float] = {"latitude": point.lat, "longitude": point.lon, "hourly": "weather_code"}
        if self._key:
            params["apikey"] = self._key
        try:
            reply = await self._http.json(OPEN_METEO, f"{self._url}/v1/forecast", params=params)
        except ServiceError as error:
            if error.status == 429:
                raise ServiceError(OPEN_METEO, "is over its limit. Wait, or set MATINEE_OPEN_METEO_KEY") from None
            if self._key and error.status in (400, 401, 403):
                raise ServiceError(OPEN_METEO, "refused the call. Check MATINEE_OPEN_METEO_KEY") from None
            raise
        with reading(OPEN_METEO):
            hours = zip(reply["hourly"]["time"], reply["hourly"]["weather_code"], strict=True)
            skies = {hour: _SKIES[code] for hour, code in hours if code in _SKIES}
        await self._cache.put(key, json.dumps(skies).encode(), KEEP)
        return skies
