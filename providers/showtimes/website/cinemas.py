"""Puts a site's pages together as each cinema's listings."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from engine.domain.listing import Cinema, Listing, Performance
from engine.domain.place import Place
from engine.errors import ProviderError
from engine.identity.titles import loose_key, title_key
from providers.showtimes.merge import FACTS, SAME_NAME_KM, combined
from providers.showtimes.positions import CinemaLocator, instant, zone_at
from providers.showtimes.source import CinemaListings
from providers.showtimes.website.addresses import SiteAddress
from providers.showtimes.website.crawl import PAST_KEPT
from providers.showtimes.website.page import Page, Venue, VenueListing

MOST_GEOCODED = 20


@dataclass
class SiteListings:
    cinemas: list[CinemaListings] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


async def site_listings(
    pages: Sequence[Page], site: SiteAddress, locator: CinemaLocator, now: datetime
) -> SiteListings:
    found = SiteListings(unread=[title for page in pages for title in page.unread])
    if found.unread:
        named = next(filter(None, found.unread), "")
        found.problems.append(
            f"{len(found.unread)} showings have no readable time or title{named and f', such as {named}'}"
        )
    listed = _current(pages, now)
    venues = _whole_venues(listed, pages, site)
    by_venue = defaultdict(list)
    for one in listed:
        by_venue[venues[one.venue]].append(one.listing)
    films = [film for page in pages for film in page.films]
    for rank, (venue, listings) in enumerate(sorted(by_venue.items(), key=lambda pair: -len(pair[1]))):
        try:
            place = await _place(venue, site, locator, is_main=rank == 0, may_geocode=rank < MOST_GEOCODED)
        except ProviderError as error:
            remedy = "; put @ lat,lon after the site's address" if rank == 0 else ""
            found.problems.append(f"{venue.name} has no position, as {error}{remedy}")
            found.unread += [listing.title for listing in listings]
            continue
        if place.point.km_to(locator.area.centre) > locator.area.radius_km:
            found.problems.append(f"{venue.name} is outside MATINEE_AREA")
        zone = await asyncio.to_thread(zone_at, place.point)
        namesakes = sum(title_key(one.cinema.name) == title_key(venue.name) for one in found.cinemas)
        cinema_id = f"website:{site.url.host}:{title_key(venue.name)}{namesakes or ''}"
        cinema = Cinema(cinema_id, venue.name, place.point, zone, venue.address, url=str(site.url.origin()))
        joined = await asyncio.to_thread(_joined, listings, films, cinema)
        found.cinemas.append(CinemaListings(cinema, joined, now, tuple(filter(None, [place.credit]))))
    return found


def _current(pages: Sequence[Page], now: datetime) -> list[VenueListing]:
    """Without past showings. Where a site marks some events as screenings, the others are not films."""
    listed = [one for page in pages for one in page.listings]
    marks_screenings, since = any(one.is_screening for one in listed), (now - PAST_KEPT).date()
    current = []
    for one in listed:
        category = "event" if marks_screenings and not one.is_screening else one.listing.category
        if run := tuple(show for show in one.listing.performances if show.starts.date() >= since):
            current.append(replace(one, listing=replace(one.listing, performances=run, category=category)))
    return current


def _whole_venues(listed: Sequence[VenueListing], pages: Sequence[Page], site: SiteAddress) -> dict[Venue, Venue]:
    """Each venue with all that the site says of it. A showing that names none is at the site's own cinema."""
    described = [venue for page in pages for venue in page.cinemas if venue.name]
    counts = Counter(one.venue for one in listed)
    by_name: dict[str, list[Venue]] = defaultdict(list)
    for venue in sorted(dict.fromkeys([*described, *counts]), key=lambda venue: (not venue.point, not venue.address)):
        by_name[loose_key(venue.name)].append(venue)

    def whole(venue: Venue) -> Venue:
        return next(other for other in by_name[loose_key(venue.name)] if not _are_apart(venue, other))

    named = [*described, *(venue for venue, _ in counts.most_common() if venue.name)]
    site_name = next((page.name for page in pages if page.name), site.url.host or "")
    own = whole(named[0]) if named else Venue(site_name)

    def completed(venue: Venue) -> Venue:
        if venue.name:
            return whole(venue)
        elsewhere = _are_apart(venue, own) or ((venue.point or venue.address) and not (own.point or own.address))
        return replace(whole(venue), name=own.name) if elsewhere else own

    return {venue: completed(venue) for venue in counts}


def _are_apart(one: Venue, other: Venue) -> bool:
    return bool(one.point and other.point and one.point.km_to(other.point) > SAME_NAME_KM)


async def _place(venue: Venue, site: SiteAddress, locator: CinemaLocator, *, is_main: bool, may_geocode: bool) -> Place:
    if point := (is_main and site.point) or venue.point:
        return Place(venue.name, point)
    failure = ProviderError("the site names too many places to look up")
    queries = (f"{venue.name}, {venue.address}", venue.address, venue.name) if venue.address else (venue.name,)
    for query in queries if may_geocode else ():
        try:
            return await locator.find(query)
        except ProviderError as error:
            failure = error
    raise failure


def _joined(listings: Sequence[Listing], films: Sequence[Listing], cinema: Cinema) -> tuple[Listing, ...]:
    """One listing for each title, with no showing twice, and with the facts from whichever page has them."""
    described = defaultdict(list)
    for film in (*listings, *films):
        described[title_key(film.title)].append(film)
    years = {key: {film.year for film in alike if film.year} for key, alike in described.items()}
    runs: dict[tuple[str, int | None], dict[datetime, dict[str, Performance]]] = defaultdict(lambda: defaultdict(dict))
    first: dict[tuple[str, int | None], Listing] = {}
    for listing in listings:
        key = title_key(listing.title)
        film_key = key, listing.year if len(years[key]) > 1 else None  # An original and its remake stay apart.
        first.setdefault(film_key, listing)
        for one in listing.performances:
            starts = instant(one.starts, cinema.zone)
            runs[film_key][starts][one.screen] = _fuller(
                replace(one, starts=starts), runs[film_key][starts].get(one.screen)
            )
    joined = []
    for (key, year), listing in first.items():
        alike = [film for film in described[key] if len(years[key]) < 2 or film.year == year]
        facts = {
            fact: next(filter(None, (getattr(film, fact) for film in alike)), getattr(listing, fact)) for fact in FACTS
        }
        performances = tuple(one for _, screens in sorted(runs[key, year].items()) for one in screens.values())
        joined.append(replace(listing, cinema_id=cinema.id, performances=performances, **facts))
    return tuple(joined)


def _fuller(one: Performance, earlier: Performance | None) -> Performance:
    return combined(earlier, one) if earlier else one
