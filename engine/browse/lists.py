"""Lists of what is on: a line for each film or event, with its likeliest showing."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import pairwise

import numpy as np

from engine.browse.browser import Browser
from engine.browse.events import RELAYED
from engine.browse.reach import Reach
from engine.browse.runs import Runs
from engine.domain.answer import RuledOut
from engine.domain.cinema_day import HOUR, cinema_date, cinema_day, time_of_day
from engine.domain.film import Film, Floats
from engine.domain.listing import Cinema
from engine.domain.party import Party
from engine.domain.programme import EventKind, Showing
from engine.domain.request import Request, Window, Wishes, bounds
from engine.language.change import Intent
from engine.stages import wishes
from engine.stages.filters import inside, on_sale, ruled_out
from engine.stages.scores import ideal_start
from engine.stages.showing_table import Mask, Rows, ShowingTable

PAGE = 8
WEEK_DAYS = 7
ACCLAIMED_FROM = 0.4
ALL_LISTED = timedelta(days=370)
MINUTES_PER_HOUR_OFF = 4  # How much further someone would go for a showing an hour nearer their time.
_EVENTS_OF = {
    Intent.LIVE_EVENTS: (*RELAYED, EventKind.COMEDY, EventKind.TALK, EventKind.QUIZ, EventKind.OTHER),
    Intent.MARATHONS: (EventKind.MARATHON,),
    Intent.DOUBLE_BILLS: (EventKind.DOUBLE_BILL,),
}
_BY_DATE = (Intent.OPENING_SOON, Intent.WATCHLIST, *_EVENTS_OF)
_RANKED = (Intent.NEW, Intent.OPENING_SOON, Intent.CLOSING, Intent.BEST_REVIEWED)


@dataclass(frozen=True, slots=True)
class Listed:
    films: tuple[Film, ...]  # More than one for a double bill.
    showing: Showing  # The one to offer: on the first day, near, and at a likely time.
    cinema: Cinema
    minutes: int | None  # The trip.
    showings: tuple[Showing, ...]  # All that fit, by start.
    event: EventKind | None = None
    opens: date | None = None
    closes: date | None = None
    seen: bool = False


@dataclass(frozen=True, slots=True)
class FilmList:
    window: Window | None  # None for all that is listed.
    entries: tuple[Listed, ...] = ()  # Of one page.
    page: int = 0
    total: int = 0
    instead_of: Window | None = None  # The window that was asked for, if it held nothing.
    within_limit: bool = False  # Only cinemas inside the travel limit are in it.
    further: int = 0  # How many more there are beyond that limit.
    kept_out: bool = False  # Some would fit, but for the party's limits and needs.
    ruled_out: tuple[RuledOut, ...] = ()
    listed_until: date | None = None  # If the list runs past the last day that most cinemas have listed in full.

    @property
    def pages(self) -> int:
        return -(-self.total // PAGE)


@dataclass(frozen=True, slots=True)
class _Source:
    """The films or the events, with the showings of them that belong on the list."""

    table: ShowingTable
    reach: Reach
    wanted: Mask
    kinds: Mapping[str, EventKind] = field(default_factory=dict)


def the_week(now: datetime, first: datetime | None = None) -> Window:
    """Seven cinema days, from now or from a later moment."""
    first = first if first and first > now else None
    if first is None and time_of_day(now) >= 24 * HOUR:  # Last night is not one of the seven.
        first = cinema_day(now + timedelta(days=1))[0]
    return Window(first, cinema_day((first or now) + timedelta(days=WEEK_DAYS - 1))[1])


def film_list(
    browser: Browser,
    kind: Intent,
    party: Party,
    now: datetime,
    page: int = 0,
    watchlist: Collection[str] = (),
    *,
    anywhere: bool = False,
) -> FilmList:
    """The party's wishes filter it. If nothing is in their window, it holds what comes after."""
    table, request = browser.table, party[0].request
    reach, runs = Reach.of(table, party, now), Runs(table, cinema_date(now))
    here = reach.around & (table.having("cinema", request.wishes.cinemas) if request.wishes.cinemas else True)
    opens = runs.opening_days(here) if kind in (Intent.NEW, Intent.OPENING_SOON) else {}
    if kind is Intent.OPENING_SOON and request.window.earliest_start:  # "Next month" is said of the opening.
        opens = {film: day for film, day in opens.items() if day >= cinema_date(request.window.earliest_start)}
    closes = runs.last_days(here) if kind is Intent.CLOSING else {}
    belongs = _belongs(table, kind, cinema_date(now), opens, closes, watchlist)
    sources = [_Source(table, reach, belongs & as_wished(table, request.wishes)), *_events(browser, kind, party, now)]

    def groups(window: Window | None, *, near: bool) -> list[tuple[_Source, Rows]]:
        return [(one, rows) for one in sources for rows in _by_bill(one.table, _kept(one, window, now, near=near))]

    window, instead = _usual_window(kind, request, now), None
    stated = request.within_minutes is not None and request.place is not None and not anywhere
    if not groups(window, near=stated) and window:
        later = Window(bounds(window, now)[0], now + ALL_LISTED)
        window, instead = (later, window) if groups(later, near=stated) else (window, None)
    if instead and _is_broad(kind, request.wishes):  # Tonight is over, so the next day will do.
        first = min(one.table.showings[rows[0]].starts for one, rows in groups(window, near=stated))
        window = Window(*cinema_day(first))
    near, around = groups(window, near=True), groups(window, near=False)
    limited = stated or (bool(near and request.place) and not anywhere and _is_broad(kind, request.wishes))
    found = near if limited else around

    found.sort(key=_order(browser, kind, party, now, opens, closes))
    page = min(max(page, 0), max(len(found) - 1, 0) // PAGE)
    entries = [_listed(one, rows, party, now, opens, closes) for one, rows in found[page * PAGE : (page + 1) * PAGE]]
    until = runs.listed_until(here & reach.near) or runs.listed_until(here)
    runs_past = until and (kind is Intent.CLOSING or not window or cinema_date(bounds(window, now)[1]) > until)
    barred = (one.wanted & one.reach.around & on_sale(one.table, now) & ~one.reach.possible for one in sources)
    return FilmList(
        window,
        tuple(entries),
        page,
        len(found),
        instead,
        limited,
        len(around) - len(found),
        kept_out=not found and any(mask.any() for mask in barred),
        ruled_out=tuple(one for one in ruled_out(table, party[0], request.wishes.titles) if one.limit),
        listed_until=until if runs_past else None,
    )


def as_wished(table: ShowingTable, wanted: Wishes) -> Mask:
    """A child's age is a limit, and does not also narrow a list to children's films."""
    return wishes.as_wished(table, wishes.matches(table, replace(wanted, youngest_age=None)))


def likeliest(table: ShowingTable, reach: Reach, rows: Rows, request: Request, now: datetime) -> int:
    """Of the first day's showings, the best for the trip and the time. Those within the travel limit come first."""
    rows = rows[reach.near[rows]] if reach.near[rows].any() else rows
    rows = rows[table.day[rows] == table.day[rows[0]]]
    if len(rows) == 1:
        return int(rows[0])
    day = Window(max(cinema_day(table.showings[rows[0]].starts)[0], bounds(request.window, now)[0]))
    hours_off = np.abs(table.starts[rows] - ideal_start(replace(request, window=day), now).timestamp()) / 3600
    trip = 0 if reach.minutes is None else reach.minutes[table.cinema[rows]]
    return int(rows[(trip + MINUTES_PER_HOUR_OFF * hours_off).argmin()])


def _is_broad(kind: Intent, wanted: Wishes) -> bool:
    """Such a list is long, so it keeps to the usual travel limit. For a rarer thing, people go further."""
    rare = wanted.titles or wanted.people or wanted.formats or wanted.languages or wanted.audiences
    return kind in (Intent.EVERYTHING, Intent.WHATS_ON, Intent.BEST_REVIEWED, Intent.NEW) and not rare


def _usual_window(kind: Intent, request: Request, now: datetime) -> Window | None:
    wanted = request.wishes
    if request.window != Window():
        return request.window
    if kind in _BY_DATE or kind is Intent.CLOSING or not _is_broad(kind, wanted):
        return None
    narrowed = wanted.genres or wanted.described or wanted.classic
    return Window() if kind in (Intent.EVERYTHING, Intent.WHATS_ON) and not narrowed else the_week(now)


def _belongs(
    table: ShowingTable,
    kind: Intent,
    today: date,
    opens: Mapping[int, date],
    closes: Mapping[int, date],
    watchlist: Collection[str],
) -> Mask:
    def is_recent(film: Film) -> bool:
        return film.year is not None and film.year >= today.year - 1

    tests: dict[Intent, Callable[[int, Film], bool]] = {
        Intent.NEW: lambda number, film: is_recent(film),
        Intent.OPENING_SOON: lambda number, film: is_recent(film) and opens.get(number, today) > today,
        Intent.CLOSING: lambda number, film: number in closes,
        Intent.BEST_REVIEWED: lambda number, film: table.acclaim[number] >= ACCLAIMED_FROM,
    }
    if kind in tests:
        belongs: Mask = np.array([tests[kind](*each) for each in enumerate(table.films)], dtype=bool)[table.film]
        return belongs
    if kind is Intent.WATCHLIST:
        return table.having("film", watchlist)
    if kind is Intent.DOUBLE_BILLS:
        return table.having("format", ["double bill"])
    return np.full(len(table.showings), kind not in _EVENTS_OF)


def _events(browser: Browser, kind: Intent, party: Party, now: datetime) -> Iterator[_Source]:
    """Besides their own lists, events are in a search for a name: "David Lynch" finds his marathon."""
    wanted = party[0].request.wishes
    by_name = kind in (Intent.EVERYTHING, Intent.WHERE) and bool(wanted.titles or wanted.people)
    if not (by_name or kind in _EVENTS_OF):
        return
    events = browser.events
    asked = events.asked_for(Wishes(titles=wanted.titles, people=wanted.people) if by_name else wanted)
    if asked is None:
        belongs = events.of_kind(_EVENTS_OF.get(kind, ()))
    else:  # "Short film nights" are not live, but were asked for.
        belongs = asked & events.of_kind(EventKind if by_name or kind is Intent.LIVE_EVENTS else _EVENTS_OF[kind])
    rest = Wishes(cinemas=wanted.cinemas, formats=wanted.formats, audiences=wanted.audiences)
    belongs &= as_wished(events.table, rest) & ~events.refused(wanted)
    kinds = {id: event.kind for id, event in events.by_id.items()}
    yield _Source(events.table, Reach.of(events.table, party, now), belongs, kinds)


def _kept(source: _Source, window: Window | None, now: datetime, *, near: bool) -> Rows:
    kept = source.wanted & source.reach.possible & (source.reach.near if near else source.reach.around)
    return np.flatnonzero(kept & inside(source.table, window, now) if window else kept)


def _by_bill(table: ShowingTable, rows: Rows) -> list[Rows]:
    rows = rows[np.argsort(table.bill[rows], kind="stable")]
    edges = np.flatnonzero(np.diff(table.bill[rows], prepend=-1, append=-1)).tolist()
    return [rows[start:end] for start, end in pairwise(edges)]


def _order(
    browser: Browser, kind: Intent, party: Party, now: datetime, opens: Mapping[int, date], closes: Mapping[int, date]
) -> Callable[[tuple[_Source, Rows]], tuple[float, ...]]:
    table, wanted, today = browser.table, party[0].request.wishes, cinema_date(now)
    by_appeal = kind in (Intent.EVERYTHING, Intent.WHATS_ON) and _is_broad(kind, wanted)
    appeal: Floats = browser.appeal(party[0], now) if by_appeal else np.zeros(len(table.showings))
    demand, by_date = table.demand(now), not by_appeal and kind not in _RANKED

    def key(group: tuple[_Source, Rows]) -> tuple[float, ...]:
        source, rows = group
        row = likeliest(source.table, source.reach, rows, party[0].request, now) if by_date else rows[0]
        if source.table is not table:
            in_the_room = kind is Intent.LIVE_EVENTS and source.kinds[source.table.showings[row].film_id] not in RELAYED
            return in_the_room, source.table.starts[row]
        film = int(table.film[row])
        match kind:
            case Intent.NEW:
                return opens.get(film) != today, -demand[film]
            case Intent.OPENING_SOON:
                return opens[film].toordinal(), -len(rows)
            case Intent.CLOSING:
                return closes[film].toordinal(), -demand[film]
            case Intent.BEST_REVIEWED:
                return -round(float(table.acclaim[film]), 1), -demand[film]
        return -appeal[rows].max(), table.starts[row]

    return key


def _listed(
    source: _Source, rows: Rows, party: Party, now: datetime, opens: Mapping[int, date], closes: Mapping[int, date]
) -> Listed:
    table = source.table
    row = likeliest(table, source.reach, rows, party[0].request, now)
    showing = table.showings[row]
    event = source.kinds.get(showing.film_id)
    number = -1 if event else int(table.film[row])
    return Listed(
        tuple(table.programme.films[id] for id in (showing.film_id, *showing.other_film_ids)),
        showing,
        table.cinemas[table.cinema[row]],
        source.reach.minutes_to(table.cinema[row]),
        tuple(table.showings[each] for each in rows),
        event,
        opens.get(number),
        closes.get(number),
        seen=any(viewing.film.id == showing.film_id for viewing in party[0].viewer.viewings),
    )
