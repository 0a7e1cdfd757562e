"""A mock of SerpApi."""

from aiohttp import web

from tests.support.serve import MockService

KEY = "serpapi-test-key"


def day(label, films, date=None, kind="Standard"):
    """One day of the box. `films` gives each title's times."""
    movies = [
        {"name": title, "link": "https://www.google.com/search", "showing": [{"time": times, "type": kind}]}
        for title, times in films.items()
    ]
    return {"day": label, **({"date": date} if date else {}), "movies": movies}


class SerpApiMock(MockService):
    """`boxes` holds the days for each query. Its own failures: a status, "failed-search" and "no-results"."""

    def __init__(self, boxes=None, *, searches_left=250, **options):
        super().__init__(**options)
        self.boxes = boxes or {}
        self.searches_left = searches_left
        self.searched = []

    def routes(self):
        return [web.get("/search.json", self._search), web.get("/account.json", self._account)]

    def _refusal(self, request):
        if request.query.get("api_key") != KEY:
            return web.json_response({"error": "Invalid API key."}, status=401)
        if isinstance(self.failure, int):
            return web.json_response({"error": "The search was not made."}, status=self.failure)
        return None

    async def _account(self, request):
        if (refusal := self._refusal(request)) is not None:
            return refusal
        return web.json_response({"api_key": KEY, "total_searches_left": self.searches_left})

    async def _search(self, request):
        query = request.query
        if (refusal := self._refusal(request)) is not None:
            return refusal
        if query.get("engine") != "google" or not query.get("q") or query.get("hl") != "en" or query.get("gl") == "gb":
            return web.json_response({"error": "Unsupported parameter."}, status=400)
        self.searched.append(query["q"])
        self.searches_left -= 1
        reply = {"search_metadata": {"status": "Error" if self.failure == "failed-search" else "Success"}}
        if self.failure in ("failed-search", "no-results"):
            reply["error"] = "No results were returned."
        elif query["q"] in self.boxes:
            reply["showtimes"] = self.boxes[query["q"]]
        return web.json_response(reply)
