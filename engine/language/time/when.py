"""A time as it was said, and the window that it means."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from engine.domain.cinema_day import CLOSES, HOUR, OPENS, at, cinema_date, elapse, time_of_day
from engine.domain.request import Window
from engine.errors import MatineeError

PAST = "That time has already passed. When would you like to go?"
CROSSED = "Those times don't fit together. When would you like to go?"
UNCLEAR = "I didn't understand that time. When would you like to go? Try “after 8” or “tomorrow evening”."


class UnclearTimeError(MatineeError):
    """The message is the question to ask."""


@dataclass(frozen=True, slots=True)
class When:
    """Only what was said, so that a follow-up can take the rest from the last request. Times are as in `days`."""

    days: tuple[date, date] | None = None  # The first and the last.
    earliest: int | None = None  # These three hold on each of the days.
    latest: int | None = None
    end: int | None = None
    in_minutes: tuple[int, int] | None = None  # The earliest and latest start, as time elapsed from now.
    any_time: bool = False  # "Whenever" drops the last request's times.
    rolls: bool = False  # "At 3" or "in the morning" is tomorrow's once today's is over.
    assumes_pm: bool = False  # Nothing said that "at 11" is at night.
    skipped: frozenset[date] = frozenset()  # Days that are ruled out, or that lie between those asked for.
    choices: tuple["When", ...] = ()  # Days with hours of their own: "Friday evening or Sunday at 2".

    def dates(self) -> list[date]:
        """Those of `days` that are not skipped."""
        first, last = self.days or (date.max, date.min)
        dates = (first + timedelta(days=ahead) for ahead in range((last - first).days + 1))
        return [day for day in dates if day not in self.skipped]

    def window(self, now: datetime) -> Window:
        """Raises UnclearTimeError if the bounds cross or are all in the past."""
        today = cinema_date(now)
        first, last = self.days or (today, today + timedelta(days=6 * (today in self.skipped)))
        is_unbroken = not (self.skipped or self.earliest or self.latest or self.end)
        if not self.choices and (self.in_minutes or is_unbroken or (first == last and first not in self.skipped)):
            return self._stretch(now)
        days, problem = [], UnclearTimeError(CROSSED)
        for when in self.choices or (self,):
            first, last = when.days or (first, last)
            for day in replace(self, days=(first, last)).dates():
                try:
                    days.append(replace(when, days=(day, day))._stretch(now))
                except UnclearTimeError as error:
                    problem = error
        if not days:
            raise problem
        days.sort(key=lambda day: day.earliest_start or now)
        if len(days) == 1:
            return days[0]
        latest = max(day.latest_start or now for day in days)
        return Window(days[0].earliest_start, latest, days=tuple(days))

    def _stretch(self, now: datetime) -> Window:
        today = cinema_date(now)
        window = self._on(self.days or (today, today), now)
        small_hours = time_of_day(now) >= 24 * HOUR
        meant_for_daytime = small_hours and self.earliest is not None and self.earliest < 24 * HOUR
        over = _is_over(window, now) or (meant_for_daytime and self.latest is None and self.end is None)
        if over and self.days is None and (self.rolls or small_hours):
            window = self._on((today + timedelta(days=1),) * 2, now)
        if _is_over(window, now):
            raise UnclearTimeError(PAST)
        if window.earliest_start is None:
            return window
        start, latest, end = window.earliest_start, window.latest_start, window.latest_end
        if (latest and latest.timestamp() < start.timestamp()) or (end and end <= start):
            raise UnclearTimeError(CROSSED)
        return Window(max(start, now, key=datetime.timestamp), latest, end)

    def _on(self, days: tuple[date, date], now: datetime) -> Window:
        (first, last), zone = days, now.tzinfo
        end = None if self.end is None else at(last, self.end, zone)
        if self.in_minutes:
            return Window(elapse(now, self.in_minutes[0]), elapse(now, self.in_minutes[1]), end)
        earliest, latest = self.earliest, self.latest
        if self.days or first != cinema_date(now):
            earliest, latest = earliest or OPENS, latest or CLOSES
        opens, closes = at(first, earliest, zone) if earliest else None, at(last, latest, zone) if latest else None
        if opens and earliest and latest and first == last and time_of_day(opens) != earliest <= latest:
            # The clocks skipped the start, so "at 1:30" and "around 2" both begin at 02:00.
            opens = at(first, earliest - earliest % HOUR, zone)
            closes = max(at(last, latest, zone), elapse(opens, HOUR / 2))
        return Window(opens, closes, end)


def _is_over(window: Window, now: datetime) -> bool:
    return any(bound and bound.timestamp() <= now.timestamp() for bound in (window.latest_start, window.latest_end))
