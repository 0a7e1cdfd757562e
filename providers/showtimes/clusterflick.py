"""Clusterflick's London listings: an index and a file per venue, from its site or a folder laid out like it."""

import asyncio
import json
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from engine.domain.listing import Cinema, Listing, Performance
from engine.domain.place import Area, Credit, Point
from engine.errors import ProviderError
from providers.net.http import Http, Service
from providers.showtimes import text
from providers.showtimes.positions import point_at
from providers.showtimes.source import LISTED_YEARS, CinemaListings, FetchResult, SourceHealth, for_each

PUBLIC_URL = "https://clusterflick.com"
LONDON = Area(Point(51.5074, -0.1278), 35, "GB")
ZONE = "Europe/London"
CREDIT = Credit("Screening data from Clusterflick - clusterflick.com (CC BY 4.0), changed by Matinee", PUBLIC_URL)
SERVICE = Service("Clusterflick", timeout=15, max_bytes=20_000_000)
INDEX = "/datasets/index.json"
VENUE_PATH = re.compile(r"(/[^/\\.\s][^/\\]*)+")  # Below the root, and never out of it.
CALLS_AT_ONCE = 8
CACHED_FOR = timedelta(minutes=10)  # By the site, so a venue's file can be this much older than the index.
VENUES_PER_WAIT = 25  # Fewer than this in `usual_wait_seconds`, and the site is slow.
REMEDY = "check MATINEE_CLUSTERFLICK_URL, which names the site or the folder that holds datasets/index.json"


@dataclass(frozen=True, slots=True)
class VenueIndex:
    published_at: datetime
    deployed_at: datetime
    venues: list[tuple[Cinema, str]]  # With the path of its file.
    problems: list[str]


class Clusterflick:
    name = SERVICE.name
    refetch_after = timedelta(hours=1)
    usual_wait_seconds = 1.5

    def __init__(self, http: Http, address: str | None = None, area: Area | None = None) -> None:
        self._http = http
        self._address = (address or PUBLIC_URL).removesuffix(INDEX).rstrip("/")
        self._area = area
        self.identity = f"clusterflick {self._address} {area}" if text.link(self._address) else None

    async def fetch(self, now: datetime, fetch_result: FetchResult) -> None:
        index = await self._index()
        fetch_result.problems += index.problems
        fetch_result.replace(
            [fetch_result.cinemas[cinema.id] for cinema, _ in index.venues if cinema.id in fetch_result.cinemas]
        )
        failures: list[str] = []
        fetched = count()

        async def read(venue: tuple[Cinema, str]) -> None:
            cinema, path = venue
            held = fetch_result.cinemas.get(cinema.id)
            if self.identity and held and held.as_of == index.published_at and not held.provisional:
                return  # A release never changes.
            try:
                listed = await asyncio.to_thread(_cinema_listings, cinema, await self._read(path), index.published_at)
                fetch_result.add(replace(listed, provisional=_may_be_cached(listed, held, index, now)))
            except ProviderError as error:
                failures.append(f"{cinema.name}: {error}")
            if next(fetched) % VENUES_PER_WAIT == 0:
                fetch_result.progressed()

        await for_each(index.venues, read, at_once=CALLS_AT_ONCE if self.identity else 1)
        fetch_result.problems += sorted(failures)
        if len(failures) > len(index.venues) / 2:
            raise ProviderError(f"most of Clusterflick's venue files cannot be read, such as {min(failures)}")

    async def check(self, now: datetime) -> SourceHealth:
        index = await self._index()
        summary = f"{len(index.venues)} venues, published {index.published_at:%Y-%m-%d %H:%M %Z}"
        return SourceHealth(summary, problems=tuple(index.problems))

    async def _index(self) -> VenueIndex:
        try:
            index = _index(await self._read(INDEX), self._area)
        except ProviderError as error:
            raise ProviderError(f"{error}; {REMEDY}" if self._address != PUBLIC_URL else str(error)) from None
        if not index.venues:
            where = " inside MATINEE_AREA; it covers only London" if self._area else ""
            raise ProviderError(f"Clusterflick lists no venue{where}")
        return index

    async def _read(self, path: str) -> bytes:
        if self.identity:
            return (await self._http.request(SERVICE, self._address + path)).body
        file = Path(self._address.removeprefix("file://") + path)
        try:
            return await asyncio.to_thread(lambda: file.expanduser().read_bytes())
        except (OSError, ValueError):
            raise ProviderError(f"cannot read {file}") from None


def _may_be_cached(listed: CinemaListings, held: CinemaListings | None, index: VenueIndex, now: datetime) -> bool:
    """A venue's file names no release. It may be the last one's just after a deploy, or if it has not changed."""
    unchanged = held is not None and held.as_of != listed.as_of and held.listings == listed.listings
    return unchanged or any(abs(now - moment) <= CACHED_FOR for moment in (index.published_at, index.deployed_at))


def _index(body: bytes, area: Area | None) -> VenueIndex:
    try:
        index = json.loads(body)
        # `generatedAt` moves with every deploy of the site, whether or not the listings do.
        release = (index.get("releases") or {}).get("data") or {}
        published = _moment(release.get("publishedAt") or index["generatedAt"])
        deployed = _moment(index["generatedAt"]) if index.get("generatedAt") else published
        entries = list(index["venues"].items())
    except text.MALFORMED:
        raise ProviderError("Clusterflick's index cannot be read") from None
    venues, problems = [], []
    for key, venue in entries:
        try:
            name, point = text.words(venue["name"]), point_at(venue["geo"]["lat"], venue["geo"]["lon"])
            if not name or not VENUE_PATH.fullmatch(venue["data"]):
                raise ValueError
        except text.MALFORMED:
            problems.append(f"{text.words(key)}: its entry in Clusterflick's index cannot be read")
            continue
        if area is None or point.km_to(area.centre) <= area.radius_km:
            address, chain = text.words(venue.get("address")), text.words(venue.get("groupName"))
            cinema = Cinema(text.words(key), name, point, ZONE, address, chain, text.link(venue.get("url")))
            venues.append((cinema, venue["data"]))
    return VenueIndex(published, deployed, venues, problems)


def _moment(written: str) -> datetime:
    moment = datetime.fromisoformat(written)
    return moment.replace(tzinfo=moment.tzinfo or UTC)


def _cinema_listings(cinema: Cinema, body: bytes, published_at: datetime) -> CinemaListings:
    try:
        rows = json.loads(body)
    except text.MALFORMED:
        rows = None
    if not isinstance(rows, list):
        raise ProviderError("its file is not a list of listings")
    listings, unread = [], []
    for row in rows:
        try:
            listing = _listing(cinema.id, row)
        except text.MALFORMED:
            unread.append("")
        else:
            unread += [listing.title] * (len(row["performances"]) - len(listing.performances))
            listings += [listing] if listing.performances else []
    problems = (f"{cinema.name}: {len(unread)} of its listings or showings cannot be read",) if unread else ()
    return CinemaListings(cinema, tuple(listings), published_at, (CREDIT,), problems, tuple(dict.fromkeys(unread)))


def _listing(cinema_id: str, row: dict[str, Any]) -> Listing:
    title, facts, url = text.verbatim(row["title"]), row.get("overview") or {}, text.link(row.get("url"))
    if not title.strip() or not isinstance(row["performances"], list):
        raise ValueError
    # The rest of `themoviedb` is TMDB's text, which its terms keep out of Matinee.
    match = row.get("themoviedb")
    tmdb = match.get("id") if isinstance(match, dict) else None
    return Listing(
        cinema_id,
        title,
        tuple([found for entry in row["performances"] if (found := _performance(entry, url))]),
        url,
        year=text.year(facts.get("year")),
        directors=text.names(facts.get("directors")),
        cast=text.names(facts.get("actors")),
        genres=text.names(facts.get("categories")),
        runtime_minutes=text.runtime(facts.get("duration"), per_minute=60_000),
        certificate=text.words(facts.get("classification")),
        trailer_url=text.trailer(facts.get("trailer")),
        aliases=(f"tmdb:{tmdb}",) if isinstance(tmdb, int) else (),
        category=text.words(row.get("category")),
    )


def _performance(entry: dict[str, Any], fallback_url: str) -> Performance | None:
    try:
        labels = [key for key, offered in (entry.get("accessibility") or {}).items() if offered]
        # This flag also covers signing and caption devices, so it is not the "HOH" of a cinema's own listing.
        labels = ["hearing access" if label == "hardOfHearing" else label for label in labels]
        labels += [key for key, held in (entry.get("occasions") or {}).items() if held not in (None, False)]
        labels += filter(None, (entry.get("format") or {}).values())
        return Performance(
            _start(entry["time"]),
            text.link(entry.get("bookingUrl")) or fallback_url,
            text.words(entry.get("screen")),
            text.words(entry.get("notes")),
            bool((entry.get("status") or {}).get("soldOut")),
            text.flags_in(", ".join(map(str, labels))),
        )
    except (*text.MALFORMED, OSError):
        return None


@lru_cache(maxsize=8192)  # Cinemas share a few thousand start times.
def _start(epoch_ms: float) -> datetime:
    starts = datetime.fromtimestamp(epoch_ms / 1000, UTC)
    if starts.year not in LISTED_YEARS:
        raise ValueError
    return starts
