"""Google's showtimes box through SerpApi: one paid search for each cinema on the operator's list."""

import asyncio
import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from engine.domain.listing import Cinema
from engine.domain.place import Credit, Place
from engine.errors import ProviderError
from engine.identity.titles import title_key
from engine.ports import Budget
from providers.net.http import Http, Service, ServiceError, reading
from providers.showtimes.positions import CinemaLocator, point_at, zone_at
from providers.showtimes.serpapi_replies import read_box
from providers.showtimes.source import CinemaListings, FetchResult, SourceHealth, for_each

PUBLIC_URL = "https://serpapi.com"
PAID_AS = "serpapi"
SERVICE = Service("SerpApi", timeout=60, retries=0)  # A retry may be charged too.
CREDIT = Credit("Showtimes from Google, through SerpApi", PUBLIC_URL)
SEARCHED_LATELY = timedelta(hours=12)
CALLS_AT_ONCE = 4
UNSUPPORTED = ("certificates", "language", "access needs", "sold-out showings", "booking links")
SPENT = "today's SerpApi searches are spent; MATINEE_SERPAPI_DAILY_SEARCHES sets how many"
MENDS = {
    400: "SerpApi refused the search; MATINEE_SERPAPI_LOCATION must be a place that it knows, or unset",
    401: "SerpApi refused the key; copy it from serpapi.com/manage-api-key into MATINEE_SERPAPI_KEY",
    403: "SerpApi says that the account is closed; reopen it, or use another account's key",
    429: "SerpApi's hourly limit is reached or the month's searches are used up; wait, or move to a larger plan",
}
NEVER = datetime.min.replace(tzinfo=UTC)


class SerpApi:
    name = SERVICE.name
    refetch_after = timedelta(days=1)  # A search lists about a week.
    usual_wait_seconds = 20.0  # A search takes seconds and is paid for, so it is not given up lightly.

    def __init__(
        self,
        http: Http,
        budget: Budget,
        sites: CinemaLocator,
        key: str,
        cinemas: Sequence[str],
        url: str | None = None,
        location: str = "",
    ) -> None:
        """Each of `cinemas` is the words to search for, with " @ lat,lon" after them if the position is known."""
        self._http = http
        self._budget = budget
        self._sites = sites
        self._key = key
        self._entries = list(dict.fromkeys(cinemas))
        self._url = (url or PUBLIC_URL).rstrip("/")
        self._location = location
        self.identity: str | None = f"serpapi {self._url} {key} {sites.area} {location} {self._entries}"

    async def fetch(self, now: datetime, fetch_result: FetchResult) -> None:
        def searched_at(site: tuple[Cinema, Place]) -> datetime:
            return fetch_result.cinemas[site[0].id].as_of if site[0].id in fetch_result.cinemas else NEVER

        async def search(site: tuple[Cinema, Place]) -> None:
            cinema, place = site
            if not await self._budget.spend(PAID_AS, 1):
                fetch_result.problems.append(f"{cinema.name}: {SPENT}")
                return
            reply = await self._get("/search.json", self._query(place.name))
            with reading(SERVICE):
                if reply["search_metadata"]["status"] != "Success":
                    raise ServiceError(SERVICE, "could not finish a search")
                listings, problems = read_box(
                    reply.get("showtimes") or [], cinema, now.astimezone(ZoneInfo(cinema.zone))
                )
            fetch_result.progressed()
            # The box sometimes comes back empty by mistake, so an empty one does not withdraw what is held.
            if listings or cinema.id not in fetch_result.cinemas or not fetch_result.cinemas[cinema.id].listings:
                unread = ("",) if problems else ()
                fetch_result.add(
                    CinemaListings(cinema, listings, now, (CREDIT, *filter(None, [place.credit])), problems, unread)
                )
            if not listings:
                fetch_result.problems.append(f"{cinema.name}: Google shows no times for it; check its name")

        sites = sorted(
            await self._find(fetch_result.problems), key=searched_at
        )  # Past the day's cap, cinemas take turns.
        due = [site for site in sites if abs(now - searched_at(site)) >= SEARCHED_LATELY]
        await for_each(due[:1], search, at_once=1)  # Alone, so that a wrong key books one search and not four.
        await for_each(due[1:], search, at_once=CALLS_AT_ONCE)
        if not fetch_result.cinemas:
            raise ProviderError(SPENT)

    async def check(self, now: datetime) -> SourceHealth:
        account = await self._get("/account.json", {})  # Free.
        with reading(SERVICE):
            left = int(account["total_searches_left"])
        if left <= 0:
            raise ProviderError(MENDS[429])
        problems: list[str] = []
        sites = await self._find(problems)
        return SourceHealth(f"cinemas: {len(sites)}; searches left this month: {left}", UNSUPPORTED, tuple(problems))

    async def _find(self, problems: list[str]) -> list[tuple[Cinema, Place]]:
        sites = []
        for entry in self._entries:
            placed = re.fullmatch(r"(.+?)\s*@\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)", entry)
            query = placed[1] if placed else entry
            try:
                found = Place(query, point_at(placed[2], placed[3])) if placed else await self._sites.find(query)
            except (ProviderError, ValueError) as error:
                problems.append(f'{query}: {error}; write it as "{query} @ lat,lon" in MATINEE_SERPAPI_CINEMAS')
                continue
            name, _, address = query.partition(",")
            zone = await asyncio.to_thread(zone_at, found.point)
            cinema = Cinema(f"serpapi:{title_key(query)}", name.strip(), found.point, zone, address.strip())
            sites.append((cinema, Place(query, found.point, found.credit)))
        if not sites:
            raise ProviderError(problems[0])
        return sites

    def _query(self, cinema: str) -> dict[str, str]:
        country = self._sites.area.country
        query = {"engine": "google", "q": cinema, "hl": "en", "gl": "uk" if country == "GB" else country.lower()}
        return query | {"location": self._location} if self._location else query

    async def _get(self, path: str, query: dict[str, str]) -> Any:
        try:
            return await self._http.json(SERVICE, self._url + path, params={**query, "api_key": self._key})
        except ServiceError as error:
            raise ProviderError(MENDS.get(error.status or 0, str(error))) from None
