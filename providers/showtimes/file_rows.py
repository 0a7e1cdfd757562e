"""Reads the rows of a showings file. A fact about a cinema or a film need be given on only one of its rows."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, time

from engine.domain.listing import Cinema, Listing, Performance
from engine.domain.place import Point
from engine.identity.titles import title_key
from providers.cells import clock_time, is_blank, number, read_dates, whole_number
from providers.showtimes import text
from providers.showtimes.sites import instant, point_at
from providers.showtimes.source import LISTED_YEARS
from providers.tables import Table

START_HEADINGS = ("start time", "starts", "start", "starts at", "showtime")
REQUIRED = {
    "cinema": ("venue", "cinema name", "theatre", "theater"),
    "title": ("film", "film title", "movie"),
    "date": ("start date", "date time", "date and time", "when", "day", *START_HEADINGS, "time"),
}
CINEMA_COLUMNS = {
    "lat": ("latitude",),
    "lon": ("longitude", "lng", "long"),
    "address": (),
    "zone": ("time zone",),
    "chain": (),
}
FILM_COLUMNS = {
    "director": ("directors",),
    "cast": ("actors", "starring"),
    "genres": ("genre",),
    "runtime": ("runtime minutes", "runtime (mins)", "running time", "minutes", "duration", "length"),
    "certificate": ("cert", "classification", "age rating"),
    "synopsis": ("description", "overview"),
    "imdb": ("imdb id",),
    "trailer": ("trailer url",),
}
SHOWING_COLUMNS = {
    "time": START_HEADINGS,
    "year": (),
    "link": ("booking url", "booking link", "booking", "tickets", "url"),
    "screen": ("auditorium", "hall"),
    "tags": ("format", "flags"),
    "access": ("accessibility",),
    "language": (),
    "notes": ("note",),
    "sold out": (),
}
OPTIONAL = {**CINEMA_COLUMNS, **FILM_COLUMNS, **SHOWING_COLUMNS}
MONTH_FIRST_COUNTRIES = frozenset({"US", "PH"})
NO = frozenset({"no", "n", "false", "f", "0", "0.0", "available", "nein", "non", "falsch", "faux"})
LENGTH = re.compile(r"(?:(\d{1,2}) ?(?:h[a-z]*|:) ?)?(?:(\d{1,4})(?::00| ?m[a-z]*\.?)?)?", re.IGNORECASE)
MOST_PROBLEMS = 50

Row = dict[str, str]


@dataclass
class Venue:
    name: str
    facts: Row  # Of CINEMA_COLUMNS.
    point: Point | None = None
    films: dict[tuple[str, int | None], list[tuple[datetime, Row]]] = field(default_factory=lambda: defaultdict(list))

    def listings(self, cinema: Cinema) -> tuple[Listing, ...]:
        return tuple(_listing(cinema, year, showings) for (_, year), showings in self.films.items())


def read_venues(table: Table, country: str) -> tuple[list[Venue], list[str]]:
    """The showings by cinema, and what is wrong with the rows that were left out."""
    dates = read_dates(table["date"], day_first=country not in MONTH_FIRST_COUNTRIES)
    ambiguous = set(dates.ambiguous)
    columns = {name: table[name] for name in (*REQUIRED, *OPTIONAL)}
    venues: dict[str, Venue] = {}
    problems = [f"{table.name}, line {line}: more cells than the header has" for line in table.overlong]
    for at, day in enumerate(dates.values):
        row = {name: text.words(cells[at]) for name, cells in columns.items()}
        row.update({name: "" for name in OPTIONAL if is_blank(row[name])})
        try:
            if not row["cinema"] or not row["title"]:
                raise ValueError(f"no {'title' if row['cinema'] else 'cinema'}")
            if at in ambiguous:
                raise ValueError(f"{row['date']!r} could be day/month or month/day, and the file has both orders")
            starts = _start(day, row)
        except ValueError as error:
            problems.append(str(table.fault(at, str(error))))
            continue
        venue = venues.setdefault(title_key(row["cinema"]), Venue(text.verbatim(row["cinema"]), {}))
        if venue.point is None:
            with suppress(ValueError):
                venue.point = point_at(number(row["lat"]), number(row["lon"]))
        venue.facts = {name: venue.facts.get(name) or row[name] for name in CINEMA_COLUMNS}
        venue.films[text.verbatim(row["title"]), text.year(whole_number(row["year"]))].append((starts, row))
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [f"{table.name}: and {len(problems) - MOST_PROBLEMS} more rows"]
    return list(venues.values()), problems


def _start(day: datetime | None, row: Row) -> datetime:
    if day is None or day.year not in LISTED_YEARS:
        raise ValueError(f"{row['date'][:40]!r} is not a date; write it as YYYY-MM-DD")
    if row["time"] not in ("", row["date"]):  # A lone column named "start" serves as both.
        if (clock := clock_time(row["time"])) is None:
            raise ValueError(f"{row['time'][:40]!r} is not a time; write it as 19:30")
        return datetime.combine(day.date(), clock, day.tzinfo)
    if day.tzinfo is None and day.time() == time() and not re.search(r":|\d ?am", row["date"], re.IGNORECASE):
        raise ValueError("no time of day")
    return day


def _listing(cinema: Cinema, year: int | None, showings: list[tuple[datetime, Row]]) -> Listing:
    facts = {name: next((row[name] for _, row in showings if row[name]), "") for name in ("title", *FILM_COLUMNS)}
    imdb = re.search(r"tt\d{7,}", facts["imdb"])
    return Listing(
        cinema.id,
        text.verbatim(facts["title"]),
        tuple(dict.fromkeys(_performance(instant(starts, cinema.zone), row) for starts, row in showings)),
        year=year,
        directors=_list(facts["director"]),
        cast=_list(facts["cast"]),
        genres=_list(facts["genres"]),
        runtime_minutes=_minutes(facts["runtime"]),
        certificate=re.sub(r"[.,]0+$", "", facts["certificate"]),
        synopsis=facts["synopsis"],
        trailer_url=text.trailer(facts["trailer"]),
        aliases=(f"imdb:{imdb[0]}",) if imdb else (),
    )


def _performance(starts: datetime, row: Row) -> Performance:
    flags = text.flags_in(f"{row['tags']}, {row['access']}")
    if row["language"]:
        flags |= {f"language:{row['language'].lower()}"}
    sold_out = bool(row["sold out"]) and row["sold out"].lower() not in NO
    return Performance(starts, text.link(row["link"]), row["screen"], row["notes"], sold_out, flags)


def _list(cell: str) -> tuple[str, ...]:
    return text.names(re.split("[,;|]", cell))


def _minutes(cell: str) -> int | None:
    """Read "105", "105 min", "1h 45m" or "1:45"."""
    if length := LENGTH.fullmatch(cell):
        return text.runtime(int(length[1] or 0) * 60 + int(length[2] or 0))
    return text.runtime(whole_number(cell))
