"""Reads an iCalendar feed, with its recurrences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Any

import recurring_ical_events
from icalendar import Calendar

from engine.domain.listing import Listing, Performance
from providers.showtimes import text
from providers.showtimes.positions import point_at
from providers.showtimes.source import LISTED_YEARS
from providers.showtimes.website.page import Page, Venue, VenueListing, notes_in, one_line, plain_text, synopsis_in

RECURS_FOR = timedelta(days=90)
MOST_SHOWINGS = 10_000
MOST_RULES = 1000
MOST_STARTS_A_DAY = 24

_RECURRENCE = ("RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")


def read_calendar(body: bytes, since: datetime) -> Page:
    """The timed events from `since` on. Raises `ValueError` if the feed is damaged or too large."""
    lines = body.decode("utf-8-sig", "replace").strip().encode().splitlines()
    # A space at the end of a line is part of its value only where the next line continues it.
    trimmed = (line if after.startswith((b" ", b"\t")) else line.rstrip() for line, after in pairwise([*lines, b""]))
    try:
        calendar: Any = Calendar.from_ical(b"\r\n".join(trimmed))
    except ValueError:
        raise ValueError("it is not one whole calendar, with an END for each BEGIN") from None
    series = defaultdict(list)
    for event in calendar.walk("VEVENT"):
        series[str(event.get("UID", id(event)))].append(event)
    if sum("RRULE" in event for events in series.values() for event in events) > MOST_RULES:
        raise ValueError(f"it has more than {MOST_RULES:,} recurring events")
    listings: list[VenueListing] = []
    unread = []
    for events in series.values():
        try:
            listings += [
                _listing(event) for event in _occurrences(events, calendar, since) if _is_showing(event, since)
            ]
        except text.MALFORMED:
            unread.append(one_line(str(events[0].get("SUMMARY", ""))))
        if len(listings) > MOST_SHOWINGS:
            raise ValueError(f"it has more than {MOST_SHOWINGS:,} showings")
    return Page(
        tuple(listings), unread=tuple(unread), name=one_line(str(calendar.get("X-WR-CALNAME", ""))), is_calendar=True
    )


def _occurrences(events: list[Any], calendar: Any, since: datetime) -> Iterator[Any]:
    """Each series is expanded alone, so that a faulty one costs no other."""
    if not any(key in event for event in events for key in _RECURRENCE):
        latest = max(event.get("SEQUENCE", 0) for event in events)
        yield from (event for event in events if event.get("SEQUENCE", 0) == latest)
        return
    alone = Calendar({key: calendar[key] for key in ("X-WR-TIMEZONE",) if key in calendar})
    for event in events:
        if not all(map(_is_plausible, event.rrules)) or event.start.year not in LISTED_YEARS:
            raise ValueError
        alone.add_component(event)
    yield from recurring_ical_events.of(alone).between(since, since + RECURS_FOR)


def _is_plausible(rule: Any) -> bool:
    """No cinema repeats a film by the minute. Such a rule, or one whose days never come, takes minutes to expand."""
    starts = len(rule.get("BYHOUR", [0])) * len(rule.get("BYMINUTE", [0])) * len(rule.get("BYSECOND", [0]))
    by_date = any(part in rule for part in ("BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYSETPOS"))
    frequencies = ("MONTHLY", "YEARLY") if by_date else ("DAILY", "WEEKLY", "MONTHLY", "YEARLY")
    return starts <= MOST_STARTS_A_DAY and rule["FREQ"][0] in frequencies and rule.get("INTERVAL", [1])[0] > 0


def _is_showing(event: Any, since: datetime) -> bool:
    starts = event.start
    if not isinstance(starts, datetime) or starts.replace(tzinfo=starts.tzinfo or UTC) < since:
        return False
    with suppress(*text.MALFORMED):  # A faulty end does not spoil the start.
        if event.end - starts >= timedelta(hours=23):
            return False
    return str(event.get("CLASS", "PUBLIC")).upper() == "PUBLIC"


def _listing(event: Any) -> VenueListing:
    title, description = one_line(str(event.get("SUMMARY", ""))), plain_text(str(event.get("DESCRIPTION", "")))
    if not title or event.start.year not in LISTED_YEARS:
        raise ValueError
    # The feed's own address is no link for a moviegoer, and may hold a secret.
    links = (str(event.get("URL", "")), *re.findall(r"https?://[^\s<>\"]+[\w/]", description))
    cancelled = str(event.get("STATUS", "")).upper() == "CANCELLED"
    performance = Performance(
        event.start,
        next(filter(None, map(text.link, links)), ""),
        notes=notes_in(description, title),
        flags=frozenset(["cancelled"] * cancelled),
    )
    return VenueListing(_venue(event), Listing("", title, (performance,), synopsis=synopsis_in(description, title)))


def _venue(event: Any) -> Venue:
    location, point = one_line(str(event.get("LOCATION", ""))), None
    with suppress(*text.MALFORMED):
        point = point_at(event["GEO"].latitude, event["GEO"].longitude)
    name, _, address = location.partition(", ")
    return Venue(name, location if re.match(r"\d", name) else address, point)
