"""One address of a cinema's, as a source of showtimes."""

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta

from engine.errors import ProviderError
from engine.ports import Cache
from providers.memory import MemoryCache
from providers.net.http import Http, Service
from providers.showtimes.positions import CinemaLocator
from providers.showtimes.source import CinemaListings, FetchResult, SourceHealth
from providers.showtimes.website.addresses import SiteAddress
from providers.showtimes.website.cinemas import site_listings
from providers.showtimes.website.client import ChallengeError, Hosts, PoliteClient
from providers.showtimes.website.crawl import Crawl, cache_key

MAX_BYTES = 5_000_000
MOST_PAGES, LONGEST_CRAWL_SECONDS = 100, 400
MOST_PAGES_CHECKED, LONGEST_CHECK_SECONDS = 25, 15
QUICK_ANSWER_SECONDS = 0.5
LEFT_ALONE_FOR = timedelta(hours=6)  # After a bot challenge.
NAMES_SHOWN = 3

# Google Calendar's robots.txt forbids its feeds.
_LISTED_ELSEWHERE = re.compile(r"^https://ticketing\.\w+\.veezi\.com/sessions|^(?!.*\.google\.com/).*\.ics\b")
# Each filter, and the fact that it needs.
_FILTERS = {
    "genres": "genres",
    "length": "runtime_minutes",
    "certificates": "certificate",
    "actors and directors": "directors",
}


class Website:
    refetch_after = timedelta(hours=3)
    usual_wait_seconds = 1.5

    def __init__(
        self, http: Http, cache: Cache, locator: CinemaLocator, hosts: Hosts, site: SiteAddress, number: int
    ) -> None:
        """`hosts` is shared by all addresses. `number` names a site that has only an IP address."""
        self.name = host if re.search("[a-z]$", host := site.url.host or "") else f"website {number}"
        self.identity: str | None = f"website {site} {locator.area}"
        self._http, self._cache, self._locator, self._hosts, self._site = http, cache, locator, hosts, site
        self._service = Service(self.name, timeout=15, retries=0, max_bytes=MAX_BYTES)

    async def fetch(self, now: datetime, fetch_result: FetchResult) -> None:
        def on_answer(seconds: float) -> None:
            if seconds < QUICK_ANSWER_SECONDS:
                fetch_result.progressed()

        timeout = self.usual_wait_seconds if fetch_result.caller_waits else None
        client = PoliteClient(self._http, self._service, self._hosts, now, timeout, on_answer)
        crawl = Crawl(client, self._cache, MOST_PAGES, LONGEST_CRAWL_SECONDS)
        refusal = cache_key("refusal", self._site.url.origin())
        if await self._cache.get(refusal) == b"challenge":
            raise ChallengeError(self._service)
        try:
            await crawl.run(self._site.url)
        except ChallengeError:
            await self._cache.put(refusal, b"challenge", LEFT_ALONE_FOR)
            raise
        cinemas, problems, unread = await self._read(crawl, now)
        as_of = min((one.checked_at for one in crawl.pages if one.page.listings), default=now)
        # A cinema whose last showing has gone stays, with nothing on, so that plans for it are called off.
        emptied = [replace(one, listings=()) for one in fetch_result.cinemas.values()]
        fetch_result.replace(replace(one, as_of=as_of, unread=unread) for one in (*emptied, *cinemas))
        fetch_result.problems += problems
        if crawl.interruption:
            raise crawl.interruption

    async def check(self, now: datetime) -> SourceHealth:
        """Reads pages only until one has showings, and keeps none."""
        client = PoliteClient(self._http, self._service, self._hosts, now)
        crawl = Crawl(client, MemoryCache(), MOST_PAGES_CHECKED, LONGEST_CHECK_SECONDS)
        await crawl.run(self._site.url, until_showings=True)
        unopened, crawl.missed = crawl.missed, 0
        cinemas, problems, _ = await self._read(crawl, now)
        listings = [listing for one in cinemas for listing in one.listings]
        summary = _summary(cinemas, now) + (f"; linked pages not tried: {unopened}" if unopened else "")
        unsupported = (name for name, fact in _FILTERS.items() if not any(getattr(one, fact) for one in listings))
        return SourceHealth(summary, (*unsupported, "access needs"), tuple(problems))

    async def _read(self, crawl: Crawl, now: datetime) -> tuple[list[CinemaListings], list[str], tuple[str, ...]]:
        """The cinemas, the problems and the titles that were not read. An unreadable site is an error."""
        pages = [one.page for one in crawl.pages]
        found = await site_listings(pages, self._site, self._locator, now)
        problems = [*crawl.problems, *(f"{self.name}: {problem}" for problem in found.problems)]
        if not found.cinemas and problems:
            raise ProviderError(problems[-1])
        if not any(page.listings or page.is_calendar for page in pages):
            feed = next(filter(_LISTED_ELSEWHERE.search, pages[0].links), "")
            remedy = f"try {feed[:200]}, which it links to" if feed else "try its page of listings, or a showings file"
            raise ProviderError(
                f"{self.name} publishes nothing readable (no schema.org showings or iCalendar feed); {remedy}"
            )
        if crawl.missed:
            problems.append(f"{self.name}: {crawl.missed} linked pages were not read")
        return found.cinemas, problems, tuple(dict.fromkeys([*found.unread, *[""] * bool(crawl.missed)]))


def _summary(cinemas: list[CinemaListings], now: datetime) -> str:
    listings = (listing for one in cinemas for listing in one.listings)
    ahead = Counter(listing.title for listing in listings for one in listing.performances if one.starts >= now)
    names = ", ".join(one.cinema.name for one in cinemas[:NAMES_SHOWN]) or "no cinema"
    titles = ", ".join(title for title, _ in ahead.most_common(NAMES_SHOWN)) + " and more" * (len(ahead) > NAMES_SHOWN)
    return f"{names}; showings to come: {ahead.total()}{titles and f', of {titles}'}"
