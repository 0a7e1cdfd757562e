"""Reads a site's first page and those one link from it. Each is kept, and sent again only if it has changed."""

import asyncio
import hashlib
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial

from pydantic import TypeAdapter
from yarl import URL

from engine.domain.listing import FRESH_FOR
from engine.ports import Cache
from providers.net.http import Response, ServiceError
from providers.showtimes import text
from providers.showtimes.website.addresses import is_same_site
from providers.showtimes.website.client import ChallengeError, OutOfBoundsError, PoliteClient
from providers.showtimes.website.page import Page

PAGES_KEPT = timedelta(days=7)  # Then a page is read in full, which also moves a calendar's recurrences on.
FIRST_PAGE_FRESH, LINKED_PAGE_FRESH, EMPTY_PAGE_FRESH = timedelta(minutes=4), timedelta(hours=2), timedelta(hours=24)
PAST_KEPT = timedelta(days=1)
MOST_FAILURES = 3

CALENDAR_LINK = re.compile(r"\.ics\b|[?&]ical=|format=ical", re.I)
_FILM_LINK = re.compile(r"film|movie|program|whats-?on|event|show|screening|listing|calendar|schedule|session", re.I)
# Files, and pages that do something or are somebody's own.
_NEVER_FETCHED = re.compile(
    r"\.(?:pdf|jpe?g|png|gif|webp|svg|mp[34]|mov|zip|docx?|xlsx?|css|js|xml|rss)$|[?&]add[-_]to[-_]"
    r"|/(?:book(?:ings?)?|buy|purchase|basket|cart|checkout|log-?(?:in|out)|sign-?(?:in|out|up)|(?:my-)?account"
    r"|wp-admin|wp-login\.php|cdn-cgi|privacy|terms|cookies)(?:[/?]|$)",
    re.I,
)


@dataclass(frozen=True, slots=True)
class StoredPage:
    page: Page
    read_at: datetime
    checked_at: datetime
    conditions: dict[str, str]  # The headers that ask whether it has changed.


@dataclass
class Crawl:
    client: PoliteClient
    cache: Cache
    most_pages: int
    seconds: float  # After this long, no more pages are asked for.
    pages: list[StoredPage] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    missed: int = 0  # Linked pages that were not read.
    interruption: ServiceError | None = None  # Why the site was left alone before the end.

    async def run(self, start: URL, *, until_showings: bool = False) -> None:
        """Raises `ServiceError` if the first page cannot be read, or the site refuses."""
        now, deadline = self.client.now, time.monotonic() + self.seconds
        first = await self._stored(start)
        if first is None or abs(now - first.checked_at) >= FIRST_PAGE_FRESH:
            first = await self._fetch(start, first)
        self.pages.append(first)
        links = _links_to_follow(start, first.page)
        self.missed = sum(bool(_FILM_LINK.search(url.path)) for url in links[self.most_pages :])
        linked = {url: await self._stored(url) for url in links[: self.most_pages]}
        for url, stored in sorted(linked.items(), key=lambda pair: _turn(*pair)):
            has_showings = any(one.page.listings and not one.page.is_calendar for one in self.pages)
            if has_showings and CALENDAR_LINK.search(url.path_qs):
                continue  # It would only repeat the markup.
            late = time.monotonic() + self.client.hosts[url.origin()].pause_seconds > deadline
            if _is_due(url, stored, now) and not (late or self.interruption or (until_showings and has_showings)):
                stored = await self._fetch_linked(url, stored)
            if stored and abs(now - stored.checked_at) <= FRESH_FOR:
                self.pages.append(stored)
            else:
                self.missed += 1

    async def _fetch_linked(self, url: URL, stored: StoredPage | None) -> StoredPage | None:
        """A page that fails keeps its last reading. One that is gone or forbidden has no showings."""
        try:
            return await self._fetch(url, stored)
        except ChallengeError:
            raise
        except ServiceError as error:
            never_had_showings = not (error.transient or (stored and stored.page.listings))
            if isinstance(error, OutOfBoundsError) or error.status in (404, 410) or never_had_showings:
                return await self._save(url, StoredPage(Page(), self.client.now, self.client.now, {}))
            self.problems.append(f"{error}, for {text.verbatim(url.path, 80)}")
            overloaded = error.status in (None, 429) and error.transient
            if overloaded or error.retry_after or len(self.problems) >= MOST_FAILURES:
                self.interruption = error
            return stored

    async def _fetch(self, url: URL, stored: StoredPage | None) -> StoredPage:
        now = self.client.now
        conditions = stored.conditions if stored and abs(now - stored.read_at) < PAGES_KEPT else {}
        found_at, reply = await self.client.get(url, conditions)
        if stored and reply.status == 304:
            return await self._save(url, replace(stored, checked_at=now))
        page = await asyncio.to_thread(read_page, reply, found_at, now - PAST_KEPT)
        if stored and stored.page.listings and page == Page():  # An error page, sent as if all were well.
            raise ServiceError(reply.service, "sent a page that cannot be read")
        validators = {
            "If-None-Match": reply.headers.get("etag"),
            "If-Modified-Since": reply.headers.get("last-modified"),
        }
        conditions = {name: value for name, value in validators.items() if value and value.isascii()}
        return await self._save(url, StoredPage(page, now, now, conditions))

    async def _stored(self, url: URL) -> StoredPage | None:
        with suppress(ValueError):
            return _STORED.validate_json(await self.cache.get(cache_key("page", url)) or b"")
        return None

    async def _save(self, url: URL, stored: StoredPage) -> StoredPage:
        await self.cache.put(cache_key("page", url), _STORED.dump_json(stored), PAGES_KEPT)
        return stored


_STORED = TypeAdapter(StoredPage)


def cache_key(kind: str, url: URL) -> str:
    return f"website-{kind}:{hashlib.sha256(str(url).encode()).hexdigest()[:32]}"


def read_page(reply: Response, url: URL, since: datetime) -> Page:
    """A page or a calendar, told apart by its content. The parsers are slow to import, so only this imports them."""
    if b"BEGIN:VCALENDAR" in reply.body[:64].upper():
        from providers.showtimes.website.calendars import read_calendar

        read = partial(read_calendar, reply.body, since)
    else:
        from providers.showtimes.website.html_pages import read_html

        read = partial(read_html, reply.body, reply.headers.get("content-type", ""), url)
    try:
        return read()
    except text.MALFORMED as error:
        why = f": {error}" if str(error).startswith("it ") else ""
        raise ServiceError(reply.service, f"sent a page that cannot be read{why}") from None


def _links_to_follow(start: URL, page: Page) -> list[URL]:
    """Those on the same site, the likeliest first. A link to book a showing is never followed."""
    bookings = {one.booking_url for listed in page.listings for one in listed.listing.performances}
    bookings -= {film.url for film in page.films}
    links = (URL(link) for link in page.links if link not in bookings)
    wanted = [url for url in links if is_same_site(start, url) and not _NEVER_FETCHED.search(url.path_qs)]
    wanted = [url for url in wanted if url.path_qs != start.path_qs]
    return sorted(wanted, key=lambda url: (not _FILM_LINK.search(url.path), bool(url.query), -len(url.parts)))


def _turn(url: URL, stored: StoredPage | None) -> tuple[bool, float]:
    """Calendars go last, and otherwise the page that has waited longest is first."""
    return bool(CALENDAR_LINK.search(url.path_qs)), stored.checked_at.timestamp() if stored else 0.0


def _is_due(url: URL, stored: StoredPage | None, now: datetime) -> bool:
    if stored is None:
        return True
    likely = stored.page.listings or stored.page.films or _FILM_LINK.search(url.path)
    return abs(now - stored.checked_at) >= (LINKED_PAGE_FRESH if likely else EMPTY_PAGE_FRESH)
