"""Open-Meteo on loopback."""

from datetime import UTC, datetime, timedelta

from aiohttp import web

from tests.support.serve import MockService


class MockOpenMeteo(MockService):
    """A week from the day of `today`. `code` is a WMO code, or a function of the hour. Its own failure is "quota"."""

    def __init__(self, *, code=61, today=None, key=None, **options):
        super().__init__(**options)
        self.code, self.today, self.key = code, today or datetime.now(UTC), key

    @property
    def settings(self):
        return {"open_meteo_url": self.url}

    def routes(self):
        return [web.get("/v1/forecast", self._forecast)]

    async def _forecast(self, request):
        query = request.query
        if self.failure == "quota":
            return web.json_response({"error": True, "reason": "Daily API request limit exceeded."}, status=429)
        if query.get("apikey") != self.key:
            return web.json_response({"error": True, "reason": "The supplied API key is invalid."}, status=400)
        if abs(float(query["latitude"])) > 90 or abs(float(query["longitude"])) > 180:
            return web.json_response({"error": True, "reason": "Latitude must be in range."}, status=400)
        reply = {"utc_offset_seconds": 0, "timezone": "GMT"}
        if "weather_code" in query.get("hourly", "").split(","):
            midnight = self.today.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
            hours = [midnight + timedelta(hours=hour) for hour in range(24 * int(query.get("forecast_days", 7)))]
            reply["hourly"] = {
                "time": [hour.strftime("%Y-%m-%dT%H:%M") for hour in hours],
                "weather_code": [self.code(hour) if callable(self.code) else self.code for hour in hours],
            }
        return web.json_response(reply)
