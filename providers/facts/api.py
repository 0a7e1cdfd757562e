"""The calls to Wikidata, Wikipedia and the page view counts, which share one rate limit."""

import asyncio
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, TypeVar

from providers.facts import article_path
from providers.net.http import Http, Service, ServiceError, reading

T = TypeVar("T")

WIKIDATA, WIKIPEDIA, PAGEVIEWS = "https://www.wikidata.org", "https://en.wikipedia.org", "https://wikimedia.org"
VIEWS_PATH = "/api/rest_v1/metrics/pageviews/per-article/en.wikipedia/all-access/user"
PER_MINUTE_WITH_CONTACT, PER_MINUTE_WITHOUT = 180, 9  # Wikimedia allows 200 and 10.
CALLS_AT_ONCE = 3
SHORTEST_REST_SECONDS = 5.0
WITHOUT_MAXLAG_SECONDS = 600.0
MOST_HITS = 50
VIEWS_DAYS = 30
ITEM_ID = re.compile("Q[1-9][0-9]{0,11}")
BUSY = re.compile("maxlag|ratelimited|readonly|too-busy")


class RefusedError(ServiceError):
    """This one request was refused; others may do well."""


@dataclass(frozen=True, slots=True)
class Addresses:
    wikidata: str = WIKIDATA
    wikipedia: str | None = WIKIPEDIA  # None: do without.
    pageviews: str | None = PAGEVIEWS


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


class Api:
    def __init__(self, http: Http, addresses: Addresses) -> None:
        self._http = http
        self._addresses = addresses
        self.has_contact = bool(re.search(r"@|https?://", http.user_agent))
        hosts = f"{addresses.wikidata} {addresses.wikipedia} {addresses.pageviews}"
        per_minute = PER_MINUTE_WITH_CONTACT if self.has_contact else PER_MINUTE_WITHOUT
        pace = per_minute / 60 if re.search(r"wiki[a-z]+\.org", hosts) else None  # A mirror sets its own limits.
        # No retries: Wikimedia asks for a long pause, and the next refresh takes up where this one stopped.
        self.service = Service(
            "Wikimedia", timeout=20, retries=0, per_second=pace, queue_seconds=60, max_bytes=40_000_000
        )
        self._turns = asyncio.Semaphore(CALLS_AT_ONCE)
        self._rest_until = 0.0
        self._without_maxlag_until = 0.0

    async def search(self, words: str, statements: Iterable[str]) -> list[str]:
        """The ids of items that have all the words and any one of the statements."""
        # Without capitals and punctuation, a title cannot be taken for the search's own syntax.
        plain = [word for word in re.sub(r'["\\*?~:!|()&+,“”-]', " ", words[:150].lower()).split() if word != "and"]
        query = " ".join([*plain, "haswbstatement:" + "|".join(statements)])
        reply = await self._action(
            self._addresses.wikidata, action="query", list="search", srsearch=query, srlimit=MOST_HITS, srprop=""
        )
        with reading(self.service):
            return [hit["title"] for hit in reply["query"]["search"]]

    async def entities(self, ids: Iterable[str], props: str, per_call: int = 50) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for chunk in chunks(sorted(filter(ITEM_ID.fullmatch, set(ids))), per_call):  # One bad id fails a whole call.
            reply = await self._action(
                self._addresses.wikidata,
                action="wbgetentities",
                ids="|".join(chunk),
                props=props,
                languages="en|mul",
                languagefallback=1,
                sitefilter="enwiki",
            )
            with reading(self.service):
                found |= {key: entity for key, entity in reply["entities"].items() if "missing" not in entity}
        return found

    async def article(self, title: str) -> tuple[str, list[str]]:
        """Its plain text and the categories that readers see, or nothing if the film has no article of its own."""
        if not self._addresses.wikipedia:
            return "", []
        reply = await self._action(
            self._addresses.wikipedia,
            action="query",
            formatversion=2,
            redirects=1,
            prop="extracts|categories",
            explaintext=1,
            clshow="!hidden",
            cllimit="max",
            titles=title,
        )
        with reading(self.service):
            # A film too small for an article redirects to its novel's, its series' or its director's.
            page = {} if reply["query"].get("redirects") else reply["query"]["pages"][0]
            categories = [category["title"].removeprefix("Category:") for category in page.get("categories", ())]
            return str(page.get("extract") or ""), categories

    async def views(self, article: str, today: date) -> int | None:
        if not self._addresses.pageviews:
            return None
        first, last = today - timedelta(days=VIEWS_DAYS), today - timedelta(days=1)
        path = f"{VIEWS_PATH}/{article_path(article)}/daily/{first:%Y%m%d}/{last:%Y%m%d}"
        try:
            reply, _ = await self._get(self._addresses.pageviews.rstrip("/") + path, {})
        except ServiceError as error:
            if error.status == 404:
                return None
            raise
        with reading(self.service):
            return sum(int(day["views"]) for day in reply["items"])

    async def _action(self, site: str, **query: str | int) -> Any:
        url = site.rstrip("/").removesuffix("/w/api.php") + "/w/api.php"
        without_maxlag = site == self._addresses.wikidata and time.monotonic() < self._without_maxlag_until
        maxlag = {} if without_maxlag else {"maxlag": 5}
        reply, retry_after = await self._get(url, {**query, "format": "json", **maxlag})
        with reading(self.service):
            code = str(reply["error"]["code"]) if "error" in reply else ""  # Errors come with HTTP 200.
        # Wikidata counts its query service's lag, which can last hours, to hold back edits. Reads may go on.
        if code == "maxlag" and reply["error"].get("type") == "wikibase-queryservice":
            self._without_maxlag_until = time.monotonic() + WITHOUT_MAXLAG_SECONDS
            if site == self._addresses.wikidata and not without_maxlag:
                return await self._action(site, **query)
        if BUSY.search(code):
            self._rest(float(retry_after) if retry_after.isdecimal() else 0)
            raise ServiceError(self.service, "is busy", transient=True)
        if code:
            raise RefusedError(self.service, f"refused a request ({code[:40]})")
        return reply

    async def _get(self, url: str, query: dict[str, str | int]) -> tuple[Any, str]:
        async with self._turns:
            if time.monotonic() < self._rest_until:
                raise ServiceError(self.service, "is busy", transient=True)
            try:
                response = await self._http.request(self.service, url, params=query)
            except ServiceError as error:
                if error.status in (429, 503):
                    self._rest(error.retry_after or 0)
                raise
        return await asyncio.to_thread(response.json), response.headers.get("retry-after", "")

    def _rest(self, seconds: float) -> None:
        self._rest_until = time.monotonic() + min(max(seconds, SHORTEST_REST_SECONDS), 3600)
