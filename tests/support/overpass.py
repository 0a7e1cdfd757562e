"""Overpass on loopback. It runs the query's filters over a few made-up elements."""

import re

from aiohttp import web

from tests.support.serve import MockService

_QUERY = re.compile(r"\[out:json\]\[timeout:\d+\](?:\[bbox:([-\d.,]+)\])?;(?:\((.*)\);)?out( tags center)?;")
_FILTER = re.compile(r'\[(\w+)(?:~"([^"]+)")?\]')


def node(name, lat, lon, **tags):
    return {"type": "node", "id": 1, "lat": lat, "lon": lon, "tags": {"name": name, **_keyed(tags)}}


def way(name, lat, lon, **tags):
    return {"type": "way", "id": 1, "center": {"lat": lat, "lon": lon}, "tags": {"name": name, **_keyed(tags)}}


def _keyed(tags):
    return {key.replace("__", ":"): value for key, value in tags.items()}


LONDON_MAP = (
    node("London", 51.5074, -0.1278, place="city"),
    node("Shoreditch", 51.5267, -0.0799, place="suburb"),
    node("Shoreditch High Street", 51.5233, -0.0752, railway="station"),
    node("Walthamstow", 51.5845, -0.0188, place="town"),
    node("Walthamstow Central", 51.583, -0.0199, railway="station"),
    node("Angel", 51.5336, -0.1057, place="neighbourhood"),
    node("Angel", 51.5322, -0.1058, railway="station"),
    node("Bank", 51.5133, -0.0886, railway="station"),
    node("King's Cross", 51.5324, -0.123, place="suburb"),
    node("London Euston", 51.5282, -0.1337, railway="station"),
    node("London Bridge", 51.505, -0.086, railway="station"),
    node("Highbury & Islington", 51.5462, -0.1037, railway="station"),
    node("Edgware Road (Bakerloo)", 51.5203, -0.1701, railway="station"),
    node("Camden Road", 51.5418, -0.1387, railway="station"),
    node("London Borough of Camden", 51.5423, -0.1396, place="borough"),
    node("Barnet", 51.6531, -0.2002, place="town"),
    node("Richmond", 51.4613, -0.3037, place="town"),
    node("Hayes", 51.5127, -0.4211, place="town"),
    node("Southall", 51.5111, -0.3755, place="town"),
    node("Hayes", 51.3779, 0.0168, place="suburb"),
    node("Hayes (Kent)", 51.3765, 0.0102, railway="station"),
    node("Bromley", 51.4028, 0.0148, place="town"),
    way("Tate Modern", 51.5076, -0.0994, tourism="gallery", wikidata="Q1"),
    way("Victoria and Albert Museum", 51.4966, -0.1722, tourism="museum", wikidata="Q2", short_name="V&A"),
    way("Paris Garden", 51.5065, -0.1062, leisure="park", wikidata="Q3"),
    way("Richmond", 51.55, 0.02, tourism="attraction", wikidata="Q4"),
    way("A Playground", 51.52, -0.11, leisure="park"),
    way("Lantern Cinema", 51.5497, -0.0755, amenity="cinema", addr__street="Mill Road", addr__postcode="E8 2PB"),
    node("Orbit", 51.46, -0.11, amenity="cinema", addr__street="Hill Street"),
    node("Orbit", 51.56, -0.21, amenity="cinema", addr__street="Vale Road"),
    node("Brighton", 50.8225, -0.1372, place="city"),
)


class MockOverpass(MockService):
    """Its own failures: "quota", "overloaded", and "timed-out", which is a 200 with part of the answer."""

    def __init__(self, elements=LONDON_MAP, **options):
        super().__init__(**options)
        self.elements = list(elements)

    @property
    def settings(self):
        return {"overpass_url": self.url}

    def routes(self):
        return [web.get("/api/interpreter", self._interpret)]

    async def _interpret(self, request):
        if status := {"quota": 429, "overloaded": 504}.get(self.failure):
            return web.Response(status=status, text="<html>runtime error</html>", content_type="text/html")
        if not (query := _QUERY.fullmatch(request.query.get("data", ""))):
            return web.Response(status=400, text="<html>parse error</html>", content_type="text/html")
        box, wanted = query[1], [_FILTER.findall(one) for one in (query[2] or "").split(";") if one.startswith("nwr")]
        found = [one for one in self.elements if any(_fits(one, filters) for filters in wanted) and _inside(one, box)]
        if self.failure == "timed-out":
            return web.json_response({"elements": found[:-1], "remark": "runtime error: Query timed out"})
        return web.json_response({"version": 0.6, "elements": found})


def _fits(element, filters):
    return all(key in element["tags"] and re.search(pattern, element["tags"][key]) for key, pattern in filters)


def _inside(element, box):
    south, west, north, east = map(float, box.split(","))
    at = element.get("center", element)
    return "lat" not in at or (south <= at["lat"] <= north and west <= at["lon"] <= east)
