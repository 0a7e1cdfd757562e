"""International Showtimes, v5 or v4: one paged query for every showing in the area."""

import asyncio
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from engine.domain.listing import Coverage
from engine.domain.place import Area
from engine.errors import ProviderError
from engine.ports import Budget
from providers.net.http import Http, Service, ServiceError, reading
from providers.showtimes.international_replies import Pages
from providers.showtimes.source import FetchResult, SourceHealth

PUBLIC_URL = "https://api.internationalshowtimes.com/v5"
PAID_AS = "international-showtimes"
SERVICE = Service("International Showtimes", timeout=20, retries=1, per_second=10, burst=10, max_bytes=20_000_000)
PAGE_SIZE = 100
MOST_PAGES = 400
V4_WIDEST_KM = 50
MOVIE_FIELDS = (
    "id,title,original_title,original_language,runtime,genres,synopsis,cast,crew,age_limits,release_dates,"
    "imdb_id,tmdb_id"
)

Query = dict[str, str | int | float]


class InternationalShowtimes:
    name = SERVICE.name
    refetch_after = timedelta(hours=3)
    usual_wait_seconds = 1.5

    def __init__(self, http: Http, budget: Budget, key: str, area: Area, url: str | None = None, days: int = 7) -> None:
        self._http = http
        self._budget = budget
        self._key = key
        self._area = area
        self._url = (url or PUBLIC_URL).rstrip("/")
        self._v4 = self._url.endswith("/v4")
        self._days = days
        self.identity: str | None = f"international {self._url} {key} {area} {days}"

    async def fetch(self, now: datetime, fetch_result: FetchResult) -> None:
        pages = Pages()
        try:
            await self._page_through(now, pages, fetch_result)
        except ProviderError:
            if (
                not fetch_result.cinemas
            ):  # Part of today's listings is worse than all of an earlier fetch, but better than none.
                fetch_result.replace((await asyncio.to_thread(pages.by_cinema, self._area.country, now))[0])
            raise
        cinemas, problems = await asyncio.to_thread(pages.by_cinema, self._area.country, now)
        if pages.showtimes and not cinemas:
            raise ServiceError(SERVICE, "sent no showing that can be read")
        fetch_result.replace(cinemas)
        if cinemas:  # An empty answer is more likely a fault than a city with no films.
            fetch_result.coverage = Coverage(self.name, None, now, ("",) if problems or fetch_result.problems else ())
        fetch_result.problems += problems if cinemas else ["International Showtimes lists nothing inside MATINEE_AREA"]

    async def check(self, now: datetime) -> SourceHealth:
        reply = await self._get("/countries", {})
        with reading(SERVICE):
            granted = sorted(entry["iso_code"] for entry in reply["countries"] if entry.get("is_access_granted"))
            covered = ", ".join(granted) or "no country"
        if self._area.country not in granted:
            raise ProviderError(
                f"the International Showtimes key covers {covered}, not {self._area.country}; "
                "ask them to add it, or correct the country in MATINEE_AREA"
            )
        return SourceHealth(f"the key covers {covered}", unsupported=("sold-out showings", "access needs"))

    async def _page_through(self, now: datetime, pages: Pages, fetch_result: FetchResult) -> None:
        first = self._first_query(now)
        asked: list[Query] = []
        query: Query | None = first
        while query is not None:
            if query in asked or len(asked) == MOST_PAGES:
                fetch_result.problems.append(f"International Showtimes was still paging after {len(asked)} pages")
                return
            asked.append(query)
            reply = await self._get("/showtimes", query)
            fetch_result.progressed()
            with reading(SERVICE):
                pages.add(reply)
                query = self._next_query(first, reply)

    def _first_query(self, now: datetime) -> Query:
        centre, radius = self._area.centre.rounded(2), self._area.radius_km
        start = now.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
        return {
            "location": f"{centre.lat},{centre.lon}",
            "distance": max(1, round(min(radius, V4_WIDEST_KM) if self._v4 else radius)),
            "countries": self._area.country,
            "time_from": start.isoformat(),
            "time_to": (start + timedelta(days=self._days)).isoformat(),
            "lang": "en",
            "append": "movies,cinemas",
            "movie_fields": MOVIE_FIELDS,
            "limit" if self._v4 else "page_size": PAGE_SIZE,
        }

    def _next_query(self, first: Query, reply: dict[str, Any]) -> Query | None:
        meta = reply.get("meta_info") or {}
        if token := meta.get("next_page_token"):
            return {**first, "page_token": str(token)}
        if url := meta.get("next_page_url"):
            # Only its query is used, so that the key never follows a reply to another host.
            return {**first, **dict(parse_qsl(urlsplit(url).query))}
        if self._v4 and reply["showtimes"] and meta.get("range_to", 0) + 1 < meta.get("total_count", 0):
            return {**first, "offset": int(meta["range_to"]) + 1}
        return None

    async def _get(self, path: str, query: Query) -> Any:
        if not await self._budget.spend(PAID_AS, 1):
            raise ProviderError(
                "today's International Showtimes calls are spent; see MATINEE_INTERNATIONAL_DAILY_CALLS"
            )
        try:
            return await self._http.json(SERVICE, self._url + path, params=query, headers={"X-Api-Key": self._key})
        except ServiceError as error:
            if error.status in (401, 403):
                raise ProviderError(
                    "International Showtimes refused the key; check MATINEE_INTERNATIONAL_KEY, "
                    f"and that its plan is active and covers {self._area.country}"
                ) from None
            if error.status == 404:
                raise ProviderError(f"{error}; MATINEE_INTERNATIONAL_URL must end in /v5 or /v4") from None
            raise
