"""Photon on loopback."""

from aiohttp import web

from engine.domain.place import Point
from tests.support import atlas
from tests.support.serve import MockService

_KEYS = {"suburb": "place", "city": "place", "street": "highway", "cafe": "amenity", "house": "building"}


class MockPhoton(MockService):
    """Its own failures: "quota" and "bad-request"."""

    def __init__(self, *, spots=atlas.SPOTS, **options):
        super().__init__(**options)
        self.spots = spots

    @property
    def settings(self):
        return {"photon_url": self.url}

    def routes(self):
        return [web.get("/api", self._answer), web.get("/reverse", self._answer)]

    async def _answer(self, request):
        query, reverse = request.query, request.path == "/reverse"
        allowed = {"lat", "lon", "limit", "lang", "radius"} if reverse else {"q", "lat", "lon", "limit", "lang", "bbox"}
        if self.failure == "quota":
            return web.Response(status=429, text="<html>Too Many Requests</html>", content_type="text/html")
        if self.failure == "bad-request" or set(query) - allowed or not (reverse or query.get("q")):
            return web.json_response({"message": "Unknown query parameter."}, status=400)
        if query.get("lang", "default") not in ("default", "de", "en", "fr"):
            return web.json_response({"lang": [{"message": "Language is not supported."}]}, status=400)
        if reverse:
            spots = atlas.nearest(self.spots, Point(float(query["lat"]), float(query["lon"])))
        else:
            spots = atlas.search(self.spots, query["q"])
        return web.json_response({"type": "FeatureCollection", "features": [_feature(s, reverse) for s in spots]})


def _feature(spot, reverse):
    found = {"osm_key": _KEYS[spot.kind], "osm_value": spot.kind, "city": spot.city, "country": spot.country}
    if spot.postcode:
        found["postcode"] = spot.postcode
    if reverse:
        found |= {"name": "The Corner Shop", "district": spot.name}
    elif spot.kind == "house":
        found["housenumber"], found["street"] = spot.name.split(" ", 1)
    else:
        found["name"] = spot.name
    geometry = {"type": "Point", "coordinates": [spot.point.lon, spot.point.lat]}
    return {"type": "Feature", "geometry": geometry, "properties": found}
