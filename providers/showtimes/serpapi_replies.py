"""Reads Google's showtimes box, whose days have no year and whose times have no zone."""

from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any

from dateutil import parser

from engine.domain.cinema_day import CINEMA_DAY_STARTS_AT_HOUR
from engine.domain.listing import Cinema, Listing, Performance
from providers.files.cells import clock_time
from providers.showtimes import text
from providers.showtimes.positions import instant

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
DAYS_AHEAD = {"today": 0, "tomorrow": 1}


def read_box(days: list[Any], cinema: Cinema, local_now: datetime) -> tuple[tuple[Listing, ...], tuple[str, ...]]:
    """The cinema's listings, and what was left out."""
    films: dict[str, list[Performance]] = defaultdict(list)
    unreadable = 0
    days = [entry for entry in days if isinstance(entry, dict)]
    today = _today(days, local_now.date())
    for entry in days:
        day = _day(entry, today)
        for movie in entry.get("movies") or []:
            try:
                title = text.verbatim(movie["name"]).strip()
                found = [one for showing in movie["showing"] for one in _performances(showing, day, cinema.zone)]
            except text.MALFORMED:
                title, found = "", [None]
            readable = [one for one in found if one and title]
            films[title] += readable
            unreadable += len(found) - len(readable)
    listings = tuple(Listing(cinema.id, title, tuple(found)) for title, found in films.items() if found)
    return listings, (f"{cinema.name}: {unreadable} of its showings cannot be read",) if unreadable else ()


def _today(days: list[dict[str, Any]], local_today: date) -> date:
    """The day on which the box was made. SerpApi may serve, after midnight, one that it made before."""
    later = [_dated(entry, local_today) for entry in days if _label(entry) not in DAYS_AHEAD]
    starts_tomorrow = local_today + timedelta(days=1) in later and any(_label(entry) in DAYS_AHEAD for entry in days)
    return local_today - timedelta(days=1) if starts_tomorrow else local_today


def _label(entry: dict[str, Any]) -> str:
    return text.words(entry.get("day")).lower()


def _dated(entry: dict[str, Any], today: date) -> date | None:
    """The nearest day to today that "Dec 2" can mean."""
    readings = []
    for year in (today.year - 1, today.year, today.year + 1):
        with suppress(ValueError, OverflowError):
            readings += [parser.parse(f"{written} {year}").date()] if (written := text.words(entry.get("date"))) else []
    return min(readings, key=lambda day: abs(day - today), default=None)


def _day(entry: dict[str, Any], today: date) -> date | None:
    label = _label(entry)
    if dated := _dated(entry, today):
        return dated
    if label in DAYS_AHEAD:
        return today + timedelta(days=DAYS_AHEAD[label])
    if label[:3] in WEEKDAYS:
        return today + timedelta(days=(WEEKDAYS.index(label[:3]) - today.weekday()) % 7)
    return None


def _performances(showing: dict[str, Any], day: date | None, zone: str) -> list[Performance | None]:
    flags = text.flags_in(text.words(showing.get("type"))) - {"standard"}
    clocks = [clock_time(text.words(written)) for written in showing["time"]]
    day_starts = time(CINEMA_DAY_STARTS_AT_HOUR)
    last_by_day = max((at for at, clock in enumerate(clocks) if clock and clock >= day_starts), default=-1)
    found: list[Performance | None] = []
    for at, clock in enumerate(clocks):
        if day is None or clock is None:
            found.append(None)
            continue
        # Times after midnight come last, under the evening before.
        starts = datetime.combine(day + timedelta(days=at > last_by_day), clock)
        found.append(Performance(instant(starts, zone), flags=flags))
    return found
