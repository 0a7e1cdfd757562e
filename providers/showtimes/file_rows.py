"""Reads the rows of a showings file. A fact about a cinema or a film need be given on only one of its rows."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from engine.domain.film import Certificate
from engine.domain.listing import Cinema, Listing, Performance
from engine.domain.place import Point
from engine.domain.programme import Audience
from engine.identity.titles import title_key
from engine.listings.admission import plain_line
from engine.listings.conditions import NOTHING, read_conditions
from engine.listings.denials import split_denials
from providers.files.cells import is_blank, number, read_dates, whole_number
from providers.files.tables import Table
from providers.showtimes import file_cells, text
from providers.showtimes.positions import instant, point_at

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
    "status": (),
}
# Columns of yes and no, each of which stands for the tag of its name.
TAG_COLUMNS = {
    "cancelled": ("canceled",),
    "members only": (),
    "wheelchair": ("wheelchair access", "wheelchair accessible"),
}
OPTIONAL = {**CINEMA_COLUMNS, **FILM_COLUMNS, **SHOWING_COLUMNS, **TAG_COLUMNS}
MONTH_FIRST_COUNTRIES = frozenset({"US", "PH"})
MOST_PROBLEMS = 50
SAME_CINEMA_KM = 0.5

Row = dict[str, str]
FilmKey = tuple[str, int | None]  # Title and year.


@dataclass(frozen=True, slots=True)
class ShowingRow:
    cells: Row
    starts: datetime
    certificate: Certificate | None
    sold_out: bool
    flags: frozenset[str]


@dataclass
class RowVenue:
    name: str
    facts: Row  # Of CINEMA_COLUMNS.
    point: Point | None = None
    films: dict[FilmKey, list[ShowingRow]] = field(default_factory=lambda: defaultdict(list))


@dataclass
class Sheet:
    venues: dict[str, RowVenue] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # The titles of the rows that were left out.
    mildest: dict[FilmKey, Certificate] = field(default_factory=dict)  # The film's own. A stricter one is a row's.

    def add(self, showing: ShowingRow) -> None:
        row, point = showing.cells, None
        venue = self.venues.setdefault(title_key(row["cinema"]), RowVenue(text.verbatim(row["cinema"]), {}))
        with suppress(ValueError):
            point = point_at(number(row["lat"]), number(row["lon"]))
        if point and venue.point and point.km_to(venue.point) > SAME_CINEMA_KM:
            raise ValueError(f"an earlier row puts {venue.name} somewhere else; give each cinema its own name")
        venue.point = venue.point or point
        venue.facts = {name: venue.facts.get(name) or row[name] for name in CINEMA_COLUMNS}
        film = text.verbatim(row["title"]), _year(row["year"])
        venue.films[film].append(showing)
        if own := showing.certificate:
            self.mildest[film] = min(self.mildest.get(film, own), own, key=lambda one: one.minimum_age)

    def listings(self, venue: RowVenue, cinema: Cinema) -> tuple[Listing, ...]:
        return tuple(_listing(cinema, film, rows, self.mildest.get(film)) for film, rows in venue.films.items())


def read_sheet(table: Table, country: str) -> Sheet:
    dates = read_dates(table["date"], day_first=country not in MONTH_FIRST_COUNTRIES)
    ambiguous = set(dates.ambiguous)
    columns = {name: table[name] for name in (*REQUIRED, *OPTIONAL)}
    clock = file_cells.StartReader.of([*columns["date"], *columns["time"]], country)
    # An overlong row's title is somewhere in its text, so it keeps only the plans for that film from being called off.
    sheet = Sheet(unread=[*table.overlong_text, *[""] * (len(table.overlong) > len(table.overlong_text))])
    sheet.problems += [f"{table.name}, line {line}: more cells than the header has" for line in table.overlong]
    for at, day in enumerate(dates.values):
        row = {name: text.words(cells[at]) for name, cells in columns.items()}
        row.update({name: "" for name in OPTIONAL if is_blank(row[name])})
        try:
            if not row["cinema"] or not row["title"]:
                raise ValueError(f"no {'title' if row['cinema'] else 'cinema'}")
            if at in ambiguous:
                raise ValueError(f"{row['date']!r} could be day/month or month/day, and the file has both orders")
            sheet.add(_showing(row, clock.start(day, row["date"], row["time"]), country))
        except ValueError as error:
            sheet.problems.append(str(table.fault(at, str(error))))
            sheet.unread += [row["title"]] if row["title"] or day else []
            continue
        for name, read in (("year", _year), ("runtime", file_cells.minutes)):
            if row[name] and read(row[name]) is None:
                sheet.problems.append(str(table.fault(at, f"the {name} {row[name][:40]!r} is unclear, and is ignored")))
    if len(sheet.problems) > MOST_PROBLEMS:
        sheet.problems[MOST_PROBLEMS:] = [f"{table.name}: and {len(sheet.problems) - MOST_PROBLEMS} more rows"]
    return sheet


def _showing(row: Row, starts: datetime, country: str) -> ShowingRow:
    answers = [name if file_cells.is_yes(row[name], name) else f"not {name}" for name in TAG_COLUMNS if row[name]]
    # "Cancelled" or "Sold out" is often typed over the link, or wherever there is room.
    remarks = [row["status"]] + [row[name] for name in ("link", "screen", "sold out") if _is_remark(row[name])]
    flags = text.flags_in(", ".join([*_tags(row["tags"]), *_tags(row["access"]), *answers, *remarks]))
    if row["language"]:
        flags |= {f"language:{row['language'].lower()}"}
    sold_out = file_cells.is_sold_out(row["sold out"]) or bool(file_cells.NO_SEATS.fullmatch(row["status"]))
    return ShowingRow(row, starts, file_cells.certificate(row["certificate"], country), sold_out, flags)


def _is_remark(cell: str) -> bool:
    said = NOTHING if text.link(cell) else read_conditions(cell)
    return said.cancelled or said.sold_out or said.audience is Audience.MEMBERS


def _tags(cell: str) -> list[str]:
    """A denial may run over commas, as in "no subtitles, captions or audio description", and stays one tag."""
    denials = split_denials(plain_line(cell))[1]
    return [denial.replace(",", " or") for denial in denials if "," in denial] + [cell]


def _listing(cinema: Cinema, film: FilmKey, showings: list[ShowingRow], mildest: Certificate | None) -> Listing:
    facts = {name: next((one.cells[name] for one in showings if one.cells[name]), "") for name in FILM_COLUMNS}
    first = next(filter(None, (one.certificate for one in showings)), None)
    imdb = re.search(r"tt\d{7,}", facts["imdb"])
    return Listing(
        cinema.id,
        film[0],
        tuple(dict.fromkeys(_performance(cinema, one, one.certificate or first, mildest) for one in showings)),
        year=film[1],
        directors=_list(facts["director"]),
        cast=_list(facts["cast"]),
        genres=_list(facts["genres"]),
        runtime_minutes=file_cells.minutes(facts["runtime"]),
        certificate=mildest.label if mildest and first else "",
        synopsis=facts["synopsis"],
        trailer_url=text.trailer(facts["trailer"]),
        aliases=(f"imdb:{imdb[0]}",) if imdb else (),
    )


def _performance(cinema: Cinema, one: ShowingRow, own: Certificate | None, mildest: Certificate | None) -> Performance:
    flags = one.flags | {f"certificate:{own.label.lower()}"} if own and own != mildest else one.flags
    row, starts = one.cells, instant(one.starts, cinema.zone)
    return Performance(starts, text.link(row["link"]), row["screen"], row["notes"], one.sold_out, flags)


def _year(cell: str) -> int | None:
    return text.year(whole_number(cell))


def _list(cell: str) -> tuple[str, ...]:
    return text.names(re.split("[,;|]", cell))
