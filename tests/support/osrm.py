"""OSRM's table service on loopback, laid out like the public servers."""

from aiohttp import web

from engine.domain.place import Mode, Point
from tests.support import atlas
from tests.support.serve import MockService

_MODES = {"foot": Mode.WALK, "bike": Mode.CYCLE, "car": Mode.DRIVE}


class MockOsrm(MockService):
    """Its own failures: "quota", "off-the-map" or an error code such as "TooBig"."""

    def __init__(self, *, minutes=atlas.travel_minutes, **options):
        super().__init__(**options)
        self.minutes = minutes

    @property
    def settings(self):
        return {"osrm_url": self.url}

    def routes(self):
        return [web.get("/routed-{server:foot|bike|car}/table/v1/{ignored}/{points}", self._table)]

    async def _table(self, request):
        pairs = [pair.split(",") for pair in request.match_info["points"].split(";")]
        points = [Point(float(lat), float(lon)) for lon, lat in pairs]
        if self.failure == "quota":
            return web.Response(status=429, text="<html>Too Many Requests</html>", content_type="text/html")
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
