"""An operator's own table of showings, from a file or a web address."""

import asyncio
from datetime import datetime, timedelta
from pathlib import Path

from engine.domain.listing import Cinema, Coverage
from engine.domain.place import Place
from engine.errors import MatineeError, ProviderError
from engine.identity.titles import title_key
from providers.files.tables import Table, read_bytes, read_table
from providers.net.http import Http, Service, ServiceError
from providers.showtimes import text
from providers.showtimes.file_rows import OPTIONAL, REQUIRED, RowVenue, Sheet, read_sheet
from providers.showtimes.positions import CinemaLocator, zone_at
from providers.showtimes.source import CinemaListings, FetchResult, SourceHealth

MAX_BYTES = 20_000_000
SERVICE = Service("the showings file's server", timeout=20, max_bytes=MAX_BYTES)
FILTER_COLUMNS = {
    "genres": ("genres",),
    "length": ("runtime",),
    "certificates": ("certificate",),
    "actors and directors": ("cast", "director"),
    "language": ("language", "notes"),
    "access needs": ("tags", "access", "wheelchair", "notes"),
    "sold-out showings": ("sold out", "status"),
    "booking links": ("link",),
}


class ShowingsFile:
    name = "the showings file"
    refetch_after = timedelta(minutes=9)  # So that each background refresh sees the operator's last edit.
    usual_wait_seconds = 1.5

    def __init__(self, http: Http, sites: CinemaLocator, address: str) -> None:
        self._http = http
        self._sites = sites
        self._address = address
        self.identity = f"file {address} {sites.area}" if text.link(address) else None

    async def fetch(self, now: datetime, fetch_result: FetchResult) -> None:
        cinemas, sheet = await self._cinemas(await self._table(), now)
        fetch_result.replace(cinemas)
        fetch_result.problems += sheet.problems
        fetch_result.coverage = Coverage(self.name, None, now, tuple(dict.fromkeys(sheet.unread)))

    async def check(self, now: datetime) -> SourceHealth:
        table = await self._table()
        cinemas, sheet = await self._cinemas(table, now)
        ahead = sum(
            one.starts >= now for listed in cinemas for listing in listed.listings for one in listing.performances
        )
        unsupported = [name for name, columns in FILTER_COLUMNS.items() if not any(any(table[c]) for c in columns)]
        return SourceHealth(
            f"cinemas: {len(cinemas)}; showings to come: {ahead}", tuple(unsupported), tuple(sheet.problems)
        )

    async def _table(self) -> Table:
        path = Path(self._address)
        name = self.name if self.identity else path.name  # A link may hold a secret.
        try:
            if self.identity:
                data = (await self._http.request(SERVICE, self._address)).body
            else:
                data = await asyncio.to_thread(lambda: read_bytes(path.expanduser(), MAX_BYTES))
            if data.lstrip().startswith(b"<"):
                raise MatineeError(f"{name} is a web page; MATINEE_SHOWINGS_FILE must lead to the CSV itself")
            return await asyncio.to_thread(read_table, data, name, REQUIRED, OPTIONAL, skip_overlong=True)
        except OSError as error:
            raise ProviderError(f"cannot read {path}: {error.strerror}; check MATINEE_SHOWINGS_FILE") from None
        except ServiceError as error:
            raise ProviderError(f"{error}; check MATINEE_SHOWINGS_FILE") from None
        except MatineeError as error:
            raise ProviderError(str(error)) from None

    async def _cinemas(self, table: Table, now: datetime) -> tuple[list[CinemaListings], Sheet]:
        sheet = await asyncio.to_thread(read_sheet, table, self._sites.area.country)
        cinemas, problems = [], sheet.problems
        for venue in sheet.venues.values():
            try:
                place = await self._place(venue)
            except ProviderError as error:
                problems.append(f"{table.name}: {venue.name}: {error}; give its lat and lon")
                sheet.unread += [title for title, _ in venue.films]
                continue
            if place.point.km_to(self._sites.area.centre) > self._sites.area.radius_km:
                problems.append(f"{table.name}: {venue.name} is outside MATINEE_AREA; are lat and lon swapped?")
            cinemas.append(await asyncio.to_thread(_cinema_listings, sheet, venue, place, now))
            if (stated := venue.facts["zone"]) not in ("", zone := cinemas[-1].cinema.zone):
                doubt = f"the zone {stated[:40]!r} names no place, so its times are read in {zone}"
                problems.append(f"{table.name}: {venue.name}: {doubt}")
        if problems and not cinemas:
            raise ProviderError(problems[0])
        return cinemas, sheet

    async def _place(self, venue: RowVenue) -> Place:
        if venue.point:
            return Place(venue.name, venue.point)
        if venue.facts["lat"] or venue.facts["lon"]:
            raise ProviderError("its position is not in decimal degrees")
        return await self._sites.find(venue.facts["address"] or venue.name)


def _cinema_listings(sheet: Sheet, venue: RowVenue, place: Place, now: datetime) -> CinemaListings:
    zone = zone_at(place.point, venue.facts["zone"])
    cinema = Cinema(
        f"file:{title_key(venue.name)}", venue.name, place.point, zone, venue.facts["address"], venue.facts["chain"]
    )
    return CinemaListings(cinema, sheet.listings(venue, cinema), now, tuple(filter(None, [place.credit])))
