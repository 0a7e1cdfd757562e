"""The cinema day, which runs from 04:00 to 03:59 so that a midnight show belongs to the evening before."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

CINEMA_DAY_STARTS_AT_HOUR = 4
# Times of day are minutes after the midnight before the day opens, so 01:00 at night is 25 * HOUR.
HOUR = 60
OPENS = CINEMA_DAY_STARTS_AT_HOUR * HOUR
CLOSES = OPENS + 24 * HOUR - 1
_AFTER_MIDNIGHT = timedelta(minutes=OPENS)


def cinema_date(moment: datetime) -> date:
    return (moment - _AFTER_MIDNIGHT).date()


def cinema_day(moment: datetime) -> tuple[datetime, datetime]:
    """The first and last minute of the cinema day that holds `moment`, in its zone."""
    day = cinema_date(moment)
    return at(day, OPENS, moment.tzinfo), at(day, CLOSES, moment.tzinfo)


def time_of_day(moment: datetime) -> int:
    return (moment.hour * HOUR + moment.minute - OPENS) % (24 * HOUR) + OPENS


def at(day: date, minutes: int, zone: tzinfo | None) -> datetime:
    """A wall-clock time. One that a clock change skips becomes the real time that follows it."""
    return elapse(datetime.combine(day, time(), zone) + timedelta(minutes=minutes), 0)


def elapse(moment: datetime, minutes: float) -> datetime:
    """Add real time, which differs from wall-clock time on the nights that the clocks change."""
    return (moment.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(moment.tzinfo)
