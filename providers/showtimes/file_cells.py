"""Reads the cells of a showings file as a person would. One that a person could not be sure of is a `ValueError`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time

from engine.domain.film import Certificate
from engine.listings.certificates import ADULT_AGE, read_certificate, strictest
from engine.listings.conditions import read_conditions
from providers.files.cells import clock_time, whole_number
from providers.showtimes import text
from providers.showtimes.source import LISTED_YEARS

YES = re.compile(r"y(?:es)?|t(?:rue)?|1(?:[.,]0)?|x|[✓✔✅]\W*|ja|oui|s[ií]|wahr|vrai", re.IGNORECASE)
NO = re.compile(r"no?|f(?:alse)?|0(?:[.,]0)?|nein|non|falsch|faux", re.IGNORECASE)
NO_SEATS = re.compile(
    r"(?:sold[ -]?out|full(?:y booked| house)?|house full|wait(?:ing)? ?list|returns|ausverkauft|complet)(?: only)?\W*"
    r"|(?:no|none|0)(?: (?:seats|tickets))? (?:left|available|remaining)|no (?:seats|tickets)|(?:un|not )available",
    re.IGNORECASE,
)
SOME_SEATS = re.compile(
    r"not (?:yet|quite|sold|full).*|(?:nearly|almost|limited|low|selling|filling|last|plenty)\b.*|on sale|open"
    r"|(?!no\b|none\b|not\b|0)(?:.* )?(?:left|remaining|available)\W*|(?:a )?few(?: seats| tickets)?",
    re.IGNORECASE,
)
LENGTH = re.compile(r"(?:(\d{1,2}) ?(?:h[a-z]*\.?|:) ?)?(?:(\d{1,4})(?::00| ?m[a-z]*\.?|['’])?)?", re.IGNORECASE)
SHORTEST_MINUTES = 4  # A runtime of 2 is hours.
UNGRADED = re.compile(r"tb[acd]|nr|not rated|unrated|ctc|e|exempt|\?+", re.IGNORECASE)
UNMARKED_CLOCK = re.compile(r"(?:^|[ T])(\d{1,2})([:.h])\d\d(?::\d\d)?(?: [A-Z]{2}[A-Z]+)?$")  # With no am or pm.
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
GMT_COUNTRIES = frozenset({"GB", "IE"})  # Where people write GMT for the clock on the wall, in summer too.


@dataclass(frozen=True, slots=True)
class StartReader:
    """The rest of a file shows which clock its writer uses."""

    country: str
    marks_of_24_hours: frozenset[str]  # What stands between hour and minute in times such as 19:30.
    has_short_afternoons: bool  # Such as 7.30.

    @classmethod
    def of(cls, cells: Iterable[str], country: str) -> "StartReader":
        clocks = [found for cell in set(cells) if (found := UNMARKED_CLOCK.search(cell))]
        marks = frozenset(found[2] for found in clocks if int(found[1]) > 12)
        short = (found for found in clocks if re.fullmatch("[1-7]", found[1]))
        return cls(country, marks, any(int(found[1]) >= 5 or found[2] not in marks for found in short))

    def start(self, day: datetime | None, date_cell: str, time_cell: str) -> datetime:
        if day is None or day.year not in LISTED_YEARS:
            raise ValueError(f"{date_cell[:40]!r} is not a date; write it as YYYY-MM-DD")
        if (weekday := date_cell[:3].lower()) in WEEKDAYS and weekday != WEEKDAYS[day.weekday()]:
            raise ValueError(f"{date_cell[:40]!r} has the wrong weekday, as {day:%Y-%m-%d} is a {day:%A}")
        if self.country in GMT_COUNTRIES and date_cell.upper().endswith("GMT"):
            day = day.replace(tzinfo=None)
        if time_cell not in ("", date_cell):  # A lone column named "start" serves as both.
            if (clock := clock_time(time_cell)) is None:
                raise ValueError(f"{time_cell[:40]!r} is not a time; write it as 19:30")
            return self._in_cinema_hours(datetime.combine(day.date(), clock, day.tzinfo), time_cell)
        if day.tzinfo is None and day.time() == time() and not re.search(r":|\d ?am", date_cell, re.IGNORECASE):
            raise ValueError("no time of day")
        return self._in_cinema_hours(day, date_cell)

    def _in_cinema_hours(self, starts: datetime, cell: str) -> datetime:
        """7.30 is in the evening. 07:30 is not, as only the 24-hour clock has the zero."""
        found = UNMARKED_CLOCK.search(cell)
        if not found or found[1].startswith("0") or found[2] == "h" or not 1 <= starts.hour <= 10:
            return starts
        among_24_hours = found[2] in self.marks_of_24_hours  # A spreadsheet may have dropped the zero.
        if 5 <= starts.hour <= 7 or (starts.hour <= 8 and not among_24_hours):
            return starts.replace(hour=starts.hour + 12)
        if starts.hour >= 9 and not self.has_short_afternoons and (among_24_hours or starts.hour == 10):
            return starts
        raise ValueError(f"{cell[:40]!r} could be morning or evening; add am or pm")


def is_yes(cell: str, column: str) -> bool:
    if cell and not (YES.fullmatch(cell) or NO.fullmatch(cell)):
        raise ValueError(f"{column} should be yes or no, not {cell[:40]!r}")
    return bool(YES.fullmatch(cell))


def is_sold_out(cell: str) -> bool:
    if NO_SEATS.fullmatch(cell):
        return True
    return not (SOME_SEATS.fullmatch(cell) or read_conditions(cell).cancelled) and is_yes(cell, "sold out")


def minutes(cell: str) -> int | None:
    """Read "105", "105 min", "1h 45m", "1:45" or "1.75 hours". None if it is none of those."""
    count: float | None
    if hours := re.fullmatch(r"(\d)[.,](5|25|75) ?h[a-z]*", cell, re.IGNORECASE):
        count = 60 * float(f"{hours[1]}.{hours[2]}")
    elif seconds := re.fullmatch(r"([2-9]\d|\d{3}):00(?::00)?", cell):
        count = int(seconds[1])
    elif length := LENGTH.fullmatch(cell):
        count = int(length[1] or 0) * 60 + int(length[2] or 0)
    else:
        count = whole_number(cell)
    return text.runtime(count) if count and count >= SHORTEST_MINUTES else None


def certificate(cell: str, country: str) -> Certificate | None:
    """The strictest that the cell names, as in "15 (strong language)" or "PG, over 18s only"."""
    cell = re.sub(r"[.,]0+$", "", cell)
    if not cell or UNGRADED.fullmatch(cell):
        return None
    if whole := read_certificate(cell, country):
        return whole
    words = [*re.split(r"[\s,;/()]+", cell), str(read_conditions(cell).minimum_age or "")]
    found = strictest(read_certificate(word, country) for word in words)
    if found is None and cell.upper() in ("X", "XXX", "ADULT", "ADULTS"):
        return read_certificate(str(ADULT_AGE), country)
    if found is None:
        raise ValueError(f"{cell[:40]!r} is not a certificate of {country}; write the youngest age admitted")
    return found
