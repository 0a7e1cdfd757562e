"""Numbers and dates as they are spelt in the cells of a table."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import chain
from unicodedata import normalize

from dateutil import parser, tz

from providers.files.tables import Table

BLANKS = frozenset({"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"})
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[,. '’\xa0\u202f])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?")
DAY_AND_MONTH = re.compile(r"(?:[^\W\d]+\.?,? +)?(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)[ ,T]*(.*)")
CLOCK = re.compile(r"(\d{1,2})(?:[:.h](\d{2})(?::(\d{2}))?|h)? ?(?:([ap])\.?m?\.?)?", re.IGNORECASE)
LONGEST_CELL = 64
SPREADSHEET_EPOCH = datetime.combine(date(1899, 12, 30), time())
# A date is whole only if it reads the same whichever of these fills its gaps.
GAP_FILLERS = (datetime.combine(date(2000, 1, 1), time()), datetime.combine(date(2004, 3, 3), time()))


def is_blank(cell: str) -> bool:
    return cell.lower() in BLANKS


def number(cell: str) -> float | None:
    """Read "4.5", "4,5" or "1,234.5". A lone comma or point is the decimal mark. None if it is not a finite number."""
    cell = normalize("NFKC", cell).strip().removeprefix("'").replace("−", "-")
    if len(cell) > LONGEST_CELL:
        return None
    if not NUMBER.fullmatch(cell):
        if not (grouped := GROUPED.fullmatch(cell)):
            return None
        cell = cell.replace(grouped["mark"], "")
    value = float(cell.replace(",", "."))
    return value if math.isfinite(value) else None


def whole_number(cell: str) -> int | None:
    """Read "2012", "2012.0" or "2,012". None if it is not a whole number."""
    if (grouped := GROUPED.fullmatch(cell)) and not cell.endswith(".000"):
        cell = cell.replace(grouped["mark"], "")
    value = number(cell)
    return int(value) if value is not None and value.is_integer() else None


def numbers(table: Table, column: str) -> list[float]:
    """A column of numbers, with NaN for a blank. Anything else is an error that names its line."""
    cells = table[column]
    values = {}
    for cell in dict.fromkeys(cells):
        value = math.nan if is_blank(cell) else number(cell)
        if value is None:
            raise table.fault(cells.index(cell), f"{column} should be a number, not {cell[:40]!r}")
        values[cell] = value
    return [values[cell] for cell in cells]


def clock_time(cell: str) -> time | None:
    """Read "19:30", "19.30", "19h30", "7:30pm" or "7 PM"."""
    match = CLOCK.fullmatch(" ".join(cell.split()))
    if not match or cell.strip().isdigit():
        return None
    hour, minute, second = (int(part or 0) for part in match.groups()[:3])
    if match[4] and hour <= 12:
        hour = hour % 12 + (12 if match[4].lower() == "p" else 0)
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


@dataclass(frozen=True, slots=True)
class Dates:
    values: list[datetime | None]  # Aware only where the cell gives an offset. None: blank, unreadable or ambiguous.
    ambiguous: list[int]  # Rows such as 01/02/2024, where nothing settles the order of day and month.
    unreadable: list[int]  # Rows that hold something other than a whole date.


def read_dates(cells: Sequence[str], *, evidence: Iterable[str] = (), day_first: bool | None = None) -> Dates:
    """Read a column of dates, with or without times, deciding the order of day and month once for all of it.

    Any part above 12 decides, in `cells` or in `evidence` (the file's other dates); failing that, `day_first` does.
    """
    distinct = dict.fromkeys(cells)
    parts = [(int(m[1]), m[2], int(m[3])) for cell in chain(distinct, evidence) if (m := DAY_AND_MONTH.match(cell))]
    orders = {first > 12 for first, _, second in parts if min(first, second) <= 12 < max(first, second) <= 31}
    if orders:
        day_first = orders.pop() if len(orders) == 1 else None
    elif parts and all(mark == "." for _, mark, _ in parts):
        day_first = True  # No country writes the month first with points.

    values = {cell: _moment(cell, bool(day_first)) for cell in distinct}
    two_ways = set()
    if day_first is None and parts:
        for cell in filter(DAY_AND_MONTH.match, distinct):
            readings = {values[cell], _moment(cell, day_first=True)} - {None}
            values[cell] = readings.pop() if len(readings) == 1 else None
            if readings:
                two_ways.add(cell)
    column = [values[cell] for cell in cells]
    doubtful = [row for row, value in enumerate(column) if value is None and not is_blank(cells[row])]
    return Dates(
        column,
        ambiguous=[row for row in doubtful if cells[row] in two_ways],
        unreadable=[row for row in doubtful if cells[row] not in two_ways],
    )


def dates(table: Table, column: str, *, day_first: bool | None = None) -> list[datetime | None]:
    """A column of dates, with None for a blank. An unreadable or ambiguous one is an error that names its line."""
    cells = table[column]
    read = read_dates(cells, day_first=day_first)
    for rows, problem in ((read.unreadable, "is not a date"), (read.ambiguous, "could be day/month or month/day")):
        if rows:
            raise table.fault(rows[0], f"{column} {cells[rows[0]][:40]!r} {problem}; write it as YYYY-MM-DD")
    return read.values


def _moment(cell: str, day_first: bool) -> datetime | None:
    if len(cell) > LONGEST_CELL:
        return None
    if len(cell) > 8 and cell.isdecimal():  # Unix time, of which a ratings file has a million.
        return _counted(int(cell))
    cell = normalize("NFKC", cell)
    if (count := number(cell)) is not None and not re.fullmatch(r"(19|20)\d{6}", cell):
        return _counted(count)
    if match := DAY_AND_MONTH.match(cell):
        day, month = (match[1], match[3]) if day_first else (match[3], match[1])
        year = int(match[4]) if len(match[4]) == 4 else parser.parserinfo().convertyear(int(match[4]))
        cell = f"{year:04}-{month:0>2}-{day:0>2} {match[5]}".strip()
    # Both parsers would read the "19.30" of "2025-01-24 19.30" as a fraction of an hour.
    cell = re.sub(r"(?<=[ T])(\d{1,2})\.(\d{2})(?= ?([ap]m)?$)", r"\1:\2", cell, flags=re.IGNORECASE)
    cell = re.sub(r" ?(?:GMT|UTC)(?=[+-]\d)", " ", cell)  # dateutil reads GMT+1 as POSIX does: an hour behind.
    with suppress(ValueError):
        return datetime.fromisoformat(cell)
    with suppress(ValueError, ArithmeticError):
        if year_first := re.match(r"(\d{4})[/.-](\d{1,2})[/.-](\d{1,2})", cell):
            date(*map(int, year_first.groups()))  # Or dateutil would swap an impossible month with the day.
        first, second = (parser.parse(cell, default=filler, tzinfos=_zone) for filler in GAP_FILLERS)
        return first if first == second else None
    return None


def _zone(name: str | None, offset: int | None) -> tz.tzoffset | None:
    """An abbreviation such as BST or IST names no one offset, so that time is left as a wall clock's."""
    return None if offset is None else tz.tzoffset(name, offset)


def _counted(count: float) -> datetime | None:
    """A spreadsheet's count of days, or Unix time in seconds or milliseconds."""
    if 10_000 <= count < 100_000:
        return SPREADSHEET_EPOCH + timedelta(seconds=round(count * 86_400))
    if 1e8 <= count < 1e13:
        return datetime.fromtimestamp(count / 1000 if count >= 1e11 else count, UTC)
    return None
