"""A mock of Clusterflick's site, and builders for its files."""

import json
from datetime import UTC, datetime

from aiohttp import web

from tests.support.serve import MockService

PUBLISHED = datetime(2025, 1, 24, 16, tzinfo=UTC)


def performance(starts, **fields):
    shape = {"notes": "", "bookingUrl": "https://tickets.example/1", "status": {}, "accessibility": {}}
    return {"time": int(starts.timestamp() * 1000), **shape, **fields}


def listing(title, *performances, overview=None, **fields):
    """A performance may be given as its start alone."""
    return {
        "title": title,
        "url": "https://cinema.example/film",
        "overview": {"categories": [], "directors": [], "actors": [], **(overview or {})},
        "performances": [performance(one) if isinstance(one, datetime) else one for one in performances],
        **fields,
    }


class ClusterflickMock(MockService):
    """`files` holds each venue's listings, or the bytes to send in their place."""

    def __init__(self, **options):
        super().__init__(**options)
        self.venues, self.files = {}, {}
        self.published = PUBLISHED

    @classmethod
    def of_folder(cls, folder, **options):
        mock = cls(**options)
        index = json.loads((folder / "datasets/index.json").read_bytes())
        mock.published = datetime.fromisoformat(index["releases"]["data"]["publishedAt"])
        mock.venues = index["venues"]
        mock.files = {key: (folder / venue["data"][1:]).read_bytes() for key, venue in mock.venues.items()}
        return mock

    def add(self, key, listings, *, name=None, lat=51.53, lon=-0.10, **fields):
        self.files[key] = listings
        self.venues[key] = {
            "name": name or key.title(),
            "type": "Cinema",
            "address": "1 High Street, London",
            "geo": {"lat": lat, "lon": lon},
            "url": f"https://{key}.example",
            "data": f"/datasets/venues/{key}.json",
            **fields,
        }
        return self

    def index(self):
        release = {"tag": f"{self.published:%Y%m%d.%H%M%S}", "publishedAt": f"{self.published:%Y-%m-%dT%H:%M:%SZ}"}
        return {
            "licence": "CC BY 4.0",
            "generatedAt": datetime.now(UTC).isoformat(),
            "releases": {"data": release, "calendar": None},
            "venues": self.venues,
        }

    def save(self, folder):
        (folder / "datasets/venues").mkdir(parents=True, exist_ok=True)
        (folder / "datasets/index.json").write_text(json.dumps(self.index()))
        for key in self.files:
            (folder / f"datasets/venues/{key}.json").write_bytes(self._body(key))
        return folder

    def routes(self):
        return [web.get("/datasets/index.json", self._index), web.get("/datasets/venues/{key}.json", self._venue)]

    async def _index(self, request):
        return web.json_response(self.index())

    async def _venue(self, request):
        key = request.match_info["key"]
        if key not in self.files:
            return web.Response(status=404, text="<html>Not found</html>", content_type="text/html")
        return web.Response(body=self._body(key), content_type="application/json")

    def _body(self, key):
        return self.files[key] if isinstance(self.files[key], bytes) else json.dumps(self.files[key]).encode()
