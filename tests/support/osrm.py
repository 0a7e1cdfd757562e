"""OSRM's table service on loopback, laid out like the public servers."""

import asyncio
from time import monotonic

from aiohttp import web

from engine.domain.place import Mode, Point
from tests.support import atlas
from tests.support.serve import MockService

_MODES = {"foot": Mode.WALK, "bike": Mode.CYCLE, "car": Mode.DRIVE}


class MockOsrm(MockService):
    """Its own failures: "quota", "off-the-map" or an error code such as "TooBig".

    With `public`, tables are served 10 s apart over all modes: one early call is held, and any other gets 429.
    """

    def __init__(self, *, minutes=atlas.travel_minutes, public=False, **options):
        super().__init__(**options)
        self.minutes, self.public = minutes, public
        self._next_turn = 0.0

    @property
    def settings(self):
        return {"osrm_url": self.url}

    def routes(self):
        return [web.get("/routed-{server:foot|bike|car}/table/v1/{ignored}/{points}", self._table)]

    async def _table(self, request):
        pairs = [pair.split(",") for pair in request.match_info["points"].split(";")]
        points = [Point(float(lat), float(lon)) for lon, lat in pairs]
        wait = max(0.0, self._next_turn - monotonic())
        if self.failure == "quota" or wait > 10:
            return web.Response(status=429, text="<html>Too Many Requests</html>", content_type="text/html")
        if self.public:
            self._next_turn = monotonic() + wait + 10
            await asyncio.sleep(wait)
        if self.failure and self.failure[0].isupper():
            return web.json_response({"code": self.failure}, status=400)
        if not 2 <= len(points) <= 100:
            return web.json_response({"code": "TooBig" if len(points) > 100 else "InvalidOptions"}, status=400)
        sources, ends = (
            [points[int(index)] for index in request.query[side].split(";")] if side in request.query else points
            for side in ("sources", "destinations")
        )
        mode = _MODES[request.match_info["server"]]
        rows = [[self.minutes(source, end, mode) for end in ends] for source in sources]
        moved = 90_000 if self.failure == "off-the-map" else 4.2
        return web.json_response(
            {
                "code": "Ok",
                "durations": [[None if time is None else round(time * 60, 1) for time in row] for row in rows],
                "sources": [{"location": [point.lon, point.lat], "distance": moved} for point in sources],
            }
        )
