"""Looks showings up without scoring them. Travel times here are estimates, so nothing waits for a router."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import numpy as np

from engine.domain.answer import RuledOut
from engine.domain.cinema_day import cinema_day
from engine.domain.party import Member, Party
from engine.domain.people import Context
from engine.domain.place import Point
from engine.domain.programme import Showing
from engine.domain.request import Window, Wishes
from engine.stages import filters, wishes
from engine.stages.context import context_of
from engine.stages.showing_table import Mask, ShowingTable
from engine.stages.trips import Trips


@dataclass(frozen=True, slots=True)
class Showtimes:
    """The answer to "where is it on?" or "what is on there?"."""

    window: Window
    showings: tuple[Showing, ...] = ()  # The nearest cinema first.
    minutes_to: dict[str, int] = field(default_factory=dict)  # By cinema id. Empty if no place is known.
    instead_of: Window | None = None  # The window that was asked for, if it held nothing.
    any_on_sale: bool = True
    ruled_out: tuple[RuledOut, ...] = ()


@dataclass(frozen=True)
class Browser:
    table: ShowingTable

    def local_time(self, point: Point | None, now: datetime) -> datetime:
        return filters.local_time(self.table, point, now)

    def showing(self, showing_id: str) -> Showing | None:
        row = self.table.row_of.get(showing_id)
        return None if row is None else self.table.showings[row]

    def end_of(self, showing: Showing) -> datetime | None:
        return self.table.end_of(self.table.row_of[showing.id])

    def context(self, member: Member, showing: Showing) -> Context:
        """That of a viewing, without the weather."""
        return context_of(member.request, showing.starts, self.table.programme.cinemas[showing.cinema_id].point, None)

    def showtimes(self, member: Member, subject: Wishes, now: datetime) -> Showtimes:
        """Those in the member's window; failing that, those of the first later day that has any."""
        return self._showtimes(member, wishes.as_wished(self.table, wishes.matches(self.table, subject)), subject, now)

    def other_times(self, member: Member, showing: Showing, now: datetime) -> Showtimes:
        others = self.table.having("film", [showing.film_id])
        others[self.table.row_of[showing.id]] = others.sum() == 1
        title = self.table.programme.films[showing.film_id].title
        return self._showtimes(member, others, Wishes(titles=frozenset({title})), now)

    def open_to_all(self, party: Party, showing_ids: Iterable[str], now: datetime) -> list[Showing]:
        """Those that are on sale and break nobody's limits, in the order given."""
        table = self.table
        kept = np.logical_and.reduce([filters.on_sale(table, now), *(filters.allowed(table, one) for one in party)])
        rows = (table.row_of[id] for id in showing_ids if id in table.row_of)
        return [table.showings[row] for row in rows if kept[row]]

    def has_cinema_in_reach(self, member: Member, now: datetime) -> bool:
        trips = Trips(self.table, [member], now)
        return bool(np.isfinite(trips.longest(trips.estimate)).any())

    def first_showings(self, film_ids: Collection[str], members: Iterable[Member], now: datetime) -> dict[str, Showing]:
        """Each film's first showing that any one of the members can go to."""
        table, listed = self.table, self.table.programme.films.keys() & film_ids
        near = np.zeros(len(table.showings), dtype=bool)
        for member in members if listed else ():
            trips = Trips(table, [member], now)
            near |= trips.keep_reachable(filters.apply_filters(table, [member], trips, now).time, trips.estimate)
        of_film = {id: near & table.having("film", [id]) for id in listed}
        return {id: table.showings[rows.argmax()] for id, rows in of_film.items() if rows.any()}

    def _showtimes(self, member: Member, wanted: Mask, subject: Wishes, now: datetime) -> Showtimes:
        table, window = self.table, member.request.window
        on = wanted & filters.on_sale(table, now)
        possible = on & filters.allowed(table, member)
        minutes = None
        if member.request.place:
            trips, rows = Trips(table, [member], now), np.flatnonzero(possible)
            minutes = np.ceil(trips.estimate[0]).clip(1)
            possible[rows] = minutes[table.cinema[rows]] <= trips.spare_minutes(rows)
        if not possible.any():
            causes = tuple(filters.ruled_out(table, member, subject.titles))
            return Showtimes(window, any_on_sale=bool(on.any()), ruled_out=causes)
        found, instead = possible & filters.inside(table, window, now), None
        if not found.any():
            later = possible & filters.inside(table, Window(window.earliest_start, now + timedelta(days=365)), now)
            instead = window
            window = Window(*cinema_day(table.showings[(later if later.any() else possible).argmax()].starts))
            found = possible & filters.inside(table, window, now)
        rows = np.flatnonzero(found)
        if minutes is not None:
            rows = rows[np.argsort(minutes[table.cinema[rows]], kind="stable")]
        minutes_to = {} if minutes is None else {c.id: int(m) for c, m in zip(table.cinemas, minutes, strict=True)}
        return Showtimes(window, tuple(table.showings[row] for row in rows), minutes_to, instead)
