"""The programme, as the bot may look things up in it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property

import numpy as np

from engine.browse.events import EventTable
from engine.browse.reach import Reach
from engine.domain.answer import RuledOut
from engine.domain.cinema_day import cinema_date, cinema_day
from engine.domain.film import Film, Floats
from engine.domain.party import Member, Party
from engine.domain.people import Context
from engine.domain.place import Mode, Point
from engine.domain.programme import Showing
from engine.domain.request import Window, Wishes
from engine.stages import filters, wishes
from engine.stages.context import context_of
from engine.stages.scores import Models, ideal_start, member_scores, showing_terms, total
from engine.stages.showing_table import Mask, ShowingTable
from engine.stages.trips import Trips, leave_by
from engine.travel import estimate_minutes

FAIR_WITHIN_MINUTES = 10  # Of the fairest trip that two people could make.
ESTIMATE_ALLOWANCE = 1.3  # For a cinema that a journey planner was not asked about.
SEEN_STARS = 100  # Enough to put a film last.


@dataclass(frozen=True, slots=True)
class FilmTimes:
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
    models: Models

    @cached_property
    def events(self) -> EventTable:
        return EventTable(self.table.programme, self.table.country)

    def local_time(self, point: Point | None, now: datetime) -> datetime:
        return filters.local_time(self.table, point, now)

    def showing(self, showing_id: str) -> Showing | None:
        row = self.table.row_of.get(showing_id)
        return None if row is None else self.table.showings[row]

    def film_or_event(self, showing: Showing) -> Film:
        return self._table_of(showing.film_id).programme.films[showing.film_id]

    def leave_by(self, member: Member, showing: Showing, now: datetime) -> datetime:
        km = member.origin.km_to(self.table.programme.cinemas[showing.cinema_id].point)
        return leave_by(showing.starts, int(np.ceil(estimate_minutes(np.array(km), member.mode))), now)

    def end_of(self, showing: Showing) -> datetime | None:
        table = self._table_of(showing.film_id)
        return table.end_of(table.row_of[showing.id])

    def context(self, member: Member, showing: Showing) -> Context:
        """That of a viewing, without the weather."""
        return context_of(member.request, showing.starts, self.table.programme.cinemas[showing.cinema_id].point, None)

    def appeal(self, member: Member, now: datetime) -> Floats:
        """For each showing, its film's score as a pick. What the member has seen or declined comes last."""
        table, starts = self.table, ideal_start(member.request, now)
        if not table.showings:
            return np.zeros(0)
        point = member.request.place.point if member.request.place else table.cinemas[0].point
        scores = member_scores(member, self.models, context_of(member.request, starts, point, None))
        wished = wishes.matches(table, member.request.wishes)
        terms = showing_terms(table, np.arange(len(table.showings)), [member], [scores], wished, now)
        del terms["waiting"]
        return total(terms) - SEEN_STARS * ~filters.unseen(table, member)

    def party_of(self, member: Member, now: datetime) -> Party:
        """The member, and whoever comes from their other place.

        Unless they give a limit, neither trip is much longer than the longer one to the fairest cinema.
        """
        request = member.request
        if not (request.place and request.other_place and self.table.cinemas):
            return [member]
        party = [member, replace(member, request=replace(request, place=request.other_place), usual_mode=Mode.TRANSIT)]
        reach = Reach.of(self.table, party, now)
        usable = reach.possible & filters.inside(self.table, request.window, now)
        wanted = usable & wishes.as_wished(self.table, wishes.matches(self.table, request.wishes))
        cinemas = self.table.cinema[wanted if wanted.any() else usable]
        if reach.minutes is None or not len(cinemas):
            return party
        return [replace(one, usual_minutes=int(reach.minutes[cinemas].min()) + FAIR_WITHIN_MINUTES) for one in party]

    def is_on(self, wanted: Wishes, window: Window, now: datetime) -> bool:
        table = self.table
        return bool((wishes.as_wished(table, wishes.matches(table, wanted)) & filters.inside(table, window, now)).any())

    def showtimes(self, member: Member, subject: Wishes, now: datetime) -> FilmTimes:
        """Those in the member's window; failing that, those of the first later day that has any."""
        wanted = wishes.as_wished(self.table, wishes.matches(self.table, subject))
        return _showtimes(self.table, member, wanted, subject, now)

    def event_times(self, member: Member, event_id: str, now: datetime) -> FilmTimes:
        table, all_listed = self.events.table, Window(now, now + timedelta(days=365))
        member = replace(member, request=replace(member.request, window=all_listed))
        return _showtimes(table, member, table.having("film", [event_id]), Wishes(), now)

    def other_times(self, member: Member, showing: Showing, now: datetime) -> FilmTimes:
        others = self.table.having("film", [showing.film_id])
        others[self.table.row_of[showing.id]] = others.sum() == 1
        title = self.table.programme.films[showing.film_id].title
        return _showtimes(self.table, member, others, Wishes(titles=frozenset({title})), now)

    def next_showing(self, member: Member, missed: Showing, arrival: datetime, now: datetime) -> Showing | None:
        """The film's next that they can get to: on the same day if there is one, and then at the same cinema."""
        table = self._table_of(missed.film_id)
        trips, cinema = Trips(table, [member], now), table.cinema[table.row_of[missed.id]]
        possible = table.having("film", [missed.film_id]) & filters.on_sale(table, now) & filters.allowed(table, member)
        here = (table.cinema == cinema) & (table.starts >= arrival.timestamp())
        elsewhere = (table.cinema != cinema) & trips.keep_reachable(possible, ESTIMATE_ALLOWANCE * trips.estimate)
        return min(
            (table.showings[row] for row in np.flatnonzero(possible & (here | elsewhere))),
            key=lambda one: (cinema_date(one.starts), one.cinema_id != missed.cinema_id, one.starts),
            default=None,
        )

    def usable(self, member: Member, film_id: str, window: Window | None, now: datetime) -> list[Showing]:
        """The film's showings that are on sale, suit the member's age limit and needs, and are not too soon."""
        table = self._table_of(film_id)
        kept = table.having("film", [film_id]) & Reach.of(table, [member], now).possible
        rows = np.flatnonzero(kept & filters.inside(table, window, now) if window else kept)
        return [table.showings[row] for row in rows]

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

    def _table_of(self, film_id: str) -> ShowingTable:
        return self.table if film_id in self.table.programme.films else self.events.table


def _showtimes(table: ShowingTable, member: Member, wanted: Mask, subject: Wishes, now: datetime) -> FilmTimes:
    window, reach = member.request.window, Reach.of(table, [member], now)
    possible = wanted & reach.possible
    if not possible.any():
        causes = tuple(filters.ruled_out(table, member, subject.titles))
        return FilmTimes(window, any_on_sale=bool((wanted & filters.on_sale(table, now)).any()), ruled_out=causes)
    found, instead = possible & filters.inside(table, window, now), None
    if not found.any():
        later = possible & filters.inside(table, Window(window.earliest_start, now + timedelta(days=365)), now)
        instead = window
        window = Window(*cinema_day(table.showings[(later if later.any() else possible).argmax()].starts))
        found = possible & filters.inside(table, window, now)
    rows, minutes = np.flatnonzero(found), reach.minutes
    if minutes is not None:
        rows = rows[np.argsort(minutes[table.cinema[rows]], kind="stable")]
    minutes_to = {} if minutes is None else {c.id: int(m) for c, m in zip(table.cinemas, minutes, strict=True)}
    return FilmTimes(window, tuple(table.showings[row] for row in rows), minutes_to, instead)
