"""When each film's run opens and closes, as far as the listings can tell.

Most cinemas list a week in full, and after that only advance sales. So a film's last listed day says nothing, unless
its cinemas have listed the following days in full.
"""

from calendar import FRIDAY, SATURDAY, THURSDAY, WEDNESDAY
from datetime import date, timedelta
from statistics import median

import numpy as np
from numpy.typing import NDArray

from engine.stages.showing_table import Mask, ShowingTable

DAYS_AHEAD = 370
RUN_SHOWINGS, RUN_DAYS = 4, 3  # Fewer are single screenings, which neither open nor close.
BUSY_SHARE = 0.15  # Of a film's busiest day, or of the busiest film's day.
FULL_DAY_SHARE = 0.6  # Of a cinema's usual day. A day with fewer showings is not fully listed.
DAYS_OFF_TO_CLOSE = 3
DAYS_OFF_AFTER_A_WEEKEND = 7  # A film that stops on a Sunday may be back on Saturday.
MOST_CINEMAS = 0.8
OPENING_WEEKDAYS = (WEDNESDAY, THURSDAY, FRIDAY)  # A run that starts on another day is an older film's return.

Counts = NDArray[np.intp]


class Runs:
    """Days are columns: 0 is yesterday and all before it, and 1 is today."""

    def __init__(self, table: ShowingTable, today: date) -> None:
        self._table, self._yesterday = table, today - timedelta(days=1)
        self._day = (table.day - self._yesterday.toordinal()).clip(0, DAYS_AHEAD)
        self._by_cinema = _by_day(table.cinema, self._day, len(table.cinemas))
        week = self._by_cinema[:, 1:8]
        usual = np.array([median(filter(None, days)) if any(days) else np.inf for days in week.tolist()])
        full = self._by_cinema[:, 1:] >= FULL_DAY_SHARE * usual[:, None]
        # One quiet day between two full ones is a day off. Today may be nearly over.
        covered = full[:, :-1] | full[:, 1:]
        covered[:, 0] = True
        self._listed_to: Counts = np.append(covered, np.zeros((len(full), 1), dtype=bool), axis=1).argmin(axis=1)

    def listed_until(self, showings: Mask) -> date | None:
        """The last day that most of these showings' cinemas have listed in full."""
        cinemas = np.flatnonzero(np.bincount(self._table.cinema[showings]))
        return self._date(np.sort(self._listed_to[cinemas])[(len(cinemas) - 1) // 2]) if len(cinemas) else None

    def opening_days(self, showings: Mask) -> dict[int, date]:
        """By film number, the first of `RUN_DAYS` busy days in a row, for a film that was not on before today.

        A small run that starts today may only be back after a gap. So it must be wide, and yesterday listed.
        """
        showings = showings & ~self._table.having("reserved")  # A children's club shows films long after they opened.
        films, counts = self._runs(showings)
        busy = counts >= BUSY_SHARE * counts.max(axis=1, keepdims=True)
        opens = np.logical_and.reduce([busy[:, day : day + DAYS_AHEAD + 2 - RUN_DAYS] for day in range(RUN_DAYS)])
        starts = opens.argmax(axis=1)
        wide = counts[:, 1] >= BUSY_SHARE * np.bincount(self._table.film[showings & (self._day == 1)]).max(initial=0)
        yesterday_listed = self._cinemas(showings)[films] @ (self._by_cinema[:, 0] > 0)
        new = (counts[:, 0] == 0) & opens.any(axis=1) & ((starts > 1) | (wide & yesterday_listed))
        days = dict(zip(films[new].tolist(), map(self._date, starts[new]), strict=True))
        return {film: day for film, day in days.items() if day.weekday() in OPENING_WEEKDAYS}

    def last_days(self, showings: Mask) -> dict[int, date]:
        """By film number, for the runs that are under way and are known to end."""
        (films, counts), cinemas, days = self._runs(showings), self._cinemas(showings), {}
        under_way = ((counts > 0).sum(axis=1) >= RUN_DAYS) & counts[:, :2].any(axis=1)
        for film, by_day in zip(films[under_way].tolist(), counts[under_way], strict=True):
            last = int(np.flatnonzero(by_day)[-1])
            at_weekend = self._date(last).weekday() >= SATURDAY
            needed = last + (DAYS_OFF_AFTER_A_WEEKEND if at_weekend else DAYS_OFF_TO_CLOSE)
            if np.mean(self._listed_to[cinemas[film]] >= needed) >= MOST_CINEMAS:
                days[film] = self._date(last)
        return days

    def _runs(self, showings: Mask) -> tuple[Counts, Counts]:
        """The numbers of the films that have enough showings for a run, and their counts by day."""
        film = self._table.film
        is_run = np.bincount(film[showings], minlength=len(self._table.films)) >= RUN_SHOWINGS
        kept = showings & is_run[film]
        return np.flatnonzero(is_run), _by_day((is_run.cumsum() - 1)[film[kept]], self._day[kept], int(is_run.sum()))

    def _cinemas(self, showings: Mask) -> Mask:
        """(films, cinemas): where each film is on."""
        on = np.zeros((len(self._table.films), len(self._table.cinemas)), dtype=bool)
        on[self._table.film[showings], self._table.cinema[showings]] = True
        return on

    def _date(self, column: int | np.intp) -> date:
        return self._yesterday + timedelta(days=int(column))


def _by_day(things: Counts, days: Counts, how_many: int) -> Counts:
    """(things, days): the number of showings."""
    return np.bincount(things * (DAYS_AHEAD + 1) + days, minlength=how_many * (DAYS_AHEAD + 1)).reshape(
        how_many, DAYS_AHEAD + 1
    )
