"""A mock of International Showtimes, at `url + "/v5"` and `url + "/v4"`."""

from datetime import datetime

from aiohttp import web

from engine.domain.place import Point
from tests.support.serve import MockService

KEY = "international-test-key"


class InternationalMock(MockService):
    """Its own failures: "forbidden", "over-quota", "looping" (a token that repeats) and "second-page"."""

    def __init__(self, *, granted=("DE", "GB", "US", "JP"), largest_page=100, by_url=False, **options):
        super().__init__(**options)
        self.granted, self.largest_page, self.by_url = granted, largest_page, by_url
        self.cinemas, self.movies, self.showtimes = {}, {}, []

    def add_cinema(self, key, name, lat, lon, **fields):
        address = {"display_text": "Hauptstraße 1, 10178, ", "city": "Berlin", "country_code": "DE"}
        location = {"lat": lat, "lon": lon, "address": address}
        self.cinemas[key] = {"id": key, "name": name, "website": None, "location": location, **fields}

    def add_movie(self, key, title, *, year=None, director=None, genres=(), **fields):
        self.movies[key] = {
            "id": key,
            "title": title,
            "genres": [{"id": str(number), "name": name} for number, name in enumerate(genres)],
            "crew": director and [{"job": "writer", "name": "A. Writer"}, {"job": "director", "name": director}],
            "release_dates": year and {"DE": [{"date": f"{year + 1}-01-09"}], "US": [{"date": f"{year}-12-01"}]},
            **fields,
        }

    def add_showtime(self, cinema, movie, start_at, **fields):
        key = str(len(self.showtimes))
        shape = {"id": key, "cinema_id": cinema, "movie_id": movie, "booking_link": f"https://tickets.example/{key}"}
        self.showtimes.append({**shape, "start_at": start_at, **fields})

    def routes(self):
        return [web.get("/{version:v[45]}/showtimes", self._list), web.get("/{version:v[45]}/countries", self._granted)]

    def _admit(self, request):
        if request.headers.get("X-Api-Key") != KEY:
            raise web.HTTPUnauthorized
        if self.failure == "forbidden":
            raise web.HTTPForbidden
        if self.failure == "over-quota":
            raise web.HTTPTooManyRequests(headers={"Retry-After": "3600"})

    async def _granted(self, request):
        self._admit(request)
        codes = sorted({*self.granted, "IE"})
        return web.json_response(
            {"countries": [{"iso_code": c, "is_access_granted": c in self.granted} for c in codes]}
        )

    async def _list(self, request):
        self._admit(request)
        query, v4 = request.query, request.match_info["version"] == "v4"
        if query["countries"] not in self.granted:
            raise web.HTTPForbidden
        foreign = {"page_size", "page_token"} if v4 else {"limit", "offset"}
        if foreign & query.keys() or (v4 and float(query["distance"]) > 50):
            raise web.HTTPBadRequest
        found = [one for one in self.showtimes if self._wanted(one, query)]
        first = int(query.get("offset", 0) if v4 else query.get("page_token", "at-0").removeprefix("at-"))
        if first and self.failure == "second-page":
            raise web.HTTPInternalServerError
        page = found[first : first + min(int(query["limit" if v4 else "page_size"]), self.largest_page)]
        reply = {"showtimes": page, "meta_info": self._paging(v4, first, len(page), len(found))}
        if page and "cinemas" in query.get("append", ""):
            reply["cinemas"] = [one for key, one in self.cinemas.items() if any(s["cinema_id"] == key for s in page)]
        if page and "movies" in query.get("append", ""):
            fields = query.get("movie_fields", "id,title").split(",")
            named = [one for key, one in self.movies.items() if any(s["movie_id"] == key for s in page)]
            reply["movies"] = [{field: movie.get(field) for field in fields} for movie in named]
        return web.json_response(reply)

    def _paging(self, v4, first, size, total):
        if v4:
            return {"range_from": first, "range_to": first + size - 1, "total_count": total}
        token = f"at-{size}" if self.failure == "looping" else f"at-{first + size}" if first + size < total else None
        if self.by_url:
            return {"next_page_url": token and f"{self.url}/elsewhere?page_token={token}"}
        return {"next_page_token": token}

    def _wanted(self, showtime, query):
        """A malformed showtime is sent as it is. A malformed query fails, as it would at the service."""
        centre = Point(*map(float, query["location"].split(",")))
        since, until = (datetime.fromisoformat(query[bound]) for bound in ("time_from", "time_to"))
        if since.tzinfo is None or until.tzinfo is None:
            raise web.HTTPBadRequest
        try:
            at = self.cinemas[showtime["cinema_id"]]["location"]
            near = centre.km_to(Point(at["lat"], at["lon"])) <= float(query["distance"])
            return near and since <= datetime.fromisoformat(showtime["start_at"]) <= until
        except (KeyError, TypeError, ValueError):
            return True
