"""When each film's run opens and closes, as far as the listings can tell.

Most cinemas list a week in full, and after that only advance sales. So a film's last listed day says nothing, unless
its cinemas have listed the following days in full.
"""

from calendar import FRIDAY, SATURDAY, THURSDAY, WEDNESDAY
from datetime import date, timedelta

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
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
        self._by_cinema = self._count(table.cinema, len(table.cinemas), np.ones(len(table.day), dtype=bool))
        week = self._by_cinema[:, 1:8]
        usual = np.array([np.median(days[days > 0]) if days.any() else np.inf for days in week])
        full = self._by_cinema[:, 1:] >= FULL_DAY_SHARE * usual[:, None]
        # One quiet day between two full ones is a day off. Today may be nearly over.
        covered = full[:, :-1] | full[:, 1:]
        covered[:, 0] = True
        self._listed_to: Counts = np.append(covered, np.zeros((len(full), 1), dtype=bool), axis=1).argmin(axis=1)

    def listed_until(self, showings: Mask) -> date | None:
        """The last day that most of these showings' cinemas have listed in full."""
        cinemas = np.unique(self._table.cinema[showings])
        return self._date(np.sort(self._listed_to[cinemas])[(len(cinemas) - 1) // 2]) if len(cinemas) else None

    def opening_days(self, showings: Mask) -> dict[int, date]:
        """By film number, the first of `RUN_DAYS` busy days in a row, for a film that was not on before today.

        A small run that starts today may only be back after a gap. So it must be wide, and yesterday listed.
        """
        showings = showings & ~self._table.having("reserved")  # A children's club shows films long after they opened.
        counts, days = self._count(self._table.film, len(self._table.films), showings), {}
        for film in np.flatnonzero((counts.sum(axis=1) >= RUN_SHOWINGS) & (counts[:, 0] == 0)):
            busy = counts[film] >= BUSY_SHARE * counts[film].max()
            if len(starts := np.flatnonzero(sliding_window_view(busy, RUN_DAYS).all(axis=1))) == 0:
                continue
            if self._date(starts[0]).weekday() not in OPENING_WEEKDAYS:
                continue
            wide = counts[film, 1] >= BUSY_SHARE * counts[:, 1].max()
            if starts[0] > 1 or (wide and self._by_cinema[self._cinemas(film, showings), 0].any()):
                days[int(film)] = self._date(starts[0])
        return days

    def last_days(self, showings: Mask) -> dict[int, date]:
        """By film number, for the runs that are under way and are known to end."""
        counts, days = self._count(self._table.film, len(self._table.films), showings), {}
        is_run = (counts.sum(axis=1) >= RUN_SHOWINGS) & ((counts > 0).sum(axis=1) >= RUN_DAYS)
        for film in np.flatnonzero(is_run & counts[:, :2].any(axis=1)):
            last = int(np.flatnonzero(counts[film])[-1])
            at_weekend = self._date(last).weekday() >= SATURDAY
            needed = last + (DAYS_OFF_AFTER_A_WEEKEND if at_weekend else DAYS_OFF_TO_CLOSE)
            if np.mean(self._listed_to[self._cinemas(film, showings)] >= needed) >= MOST_CINEMAS:
                days[int(film)] = self._date(last)
        return days

    def _count(self, things: Counts, how_many: int, showings: Mask) -> Counts:
        counts = np.zeros((how_many, DAYS_AHEAD + 1), dtype=np.intp)
        np.add.at(counts, (things[showings], self._day[showings]), 1)
        return counts

    def _cinemas(self, film: np.intp, showings: Mask) -> Counts:
        return np.unique(self._table.cinema[showings & (self._table.film == film)])

    def _date(self, column: int | np.intp) -> date:
        return self._yesterday + timedelta(days=int(column))
