"""Two films in one day, with time to get from the first to the second."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from engine.browse.browser import Browser
from engine.browse.lists import as_wished
from engine.browse.reach import Reach
from engine.domain.answer import RuledOut
from engine.domain.cinema_day import HOUR, cinema_day, elapse, time_of_day
from engine.domain.film import Floats
from engine.domain.party import Party
from engine.domain.place import Mode
from engine.domain.programme import Showing
from engine.domain.request import Window, Wishes, bounds
from engine.stages.filters import inside, ruled_out, unseen
from engine.stages.scores import travel_term
from engine.stages.showing_table import Mask, Rows, ShowingTable
from engine.travel import estimate_minutes, mode_taken

PAIRS = 3
SHORTEST_BREAK, EASY_BREAK, LONGEST_BREAK = 10, 40, 150  # Minutes to spare, besides the trip between.
LONGEST_TRIP_BETWEEN = 40
STARS_PER_IDLE_MINUTE, STARS_PER_MINUTE_BETWEEN, STARS_PER_DAY = 0.006, 0.012, 0.1
STARS_PER_LATE_HOUR, LATE_FROM = 0.5, 21.5 * HOUR
FILMS_TRIED, SHOWINGS_TRIED = 16, 40  # For each half of a pair, and for each of its films.
DAYS_TRIED = 8


@dataclass(frozen=True, slots=True)
class FilmPair:
    first: Showing
    second: Showing
    first_ends: datetime
    second_ends: datetime | None
    minutes_to_first: int
    minutes_between: int  # 0 at the same cinema.
    mode_between: Mode

    @property
    def spare_minutes(self) -> int:
        return round((self.second.starts.timestamp() - self.first_ends.timestamp()) / 60) - self.minutes_between


@dataclass(frozen=True, slots=True)
class FilmPairs:
    window: Window
    pairs: tuple[FilmPair, ...] = ()
    ruled_out: tuple[RuledOut, ...] = ()
    is_later: bool = False  # The day that was asked for has no pair.


def find_pairs(browser: Browser, party: Party, now: datetime, planned: Sequence[str] = ()) -> FilmPairs:
    """The best pairs in the party's window, or else on the first later day that has any.

    A showing in `planned` is one of the two, if it is in the window and no other film is named.
    """
    table, request, reach = browser.table, party[0].request, Reach.of(browser.table, party, now)
    named = table.having("title", request.wishes.titles)
    in_reach = reach.near if request.within_minutes else reach.near | (named & reach.around)
    usable = reach.possible & in_reach & unseen(table, party[0]) & ~table.having("format", ["double bill"])
    one, other = (usable & half for half in _halves(table, request.wishes))
    plans = np.zeros_like(usable)
    plans[[table.row_of[id] for id in planned if id in table.row_of]] = len(request.wishes.titles) < 2
    plans &= (table.ends > now.timestamp()) & (named if request.wishes.titles else True)
    stars = browser.appeal(party[0], now) + (
        0 if reach.minutes is None else travel_term(reach.minutes)[table.cinema] / 2
    )

    window = request.window
    if window == Window() and (plans & named).any():
        window = Window(*cinema_day(table.showings[plans.argmax()].starts))
    for days_on in range(DAYS_TRIED):
        within = inside(table, window, now)
        # "Starting by 3" is said of the first film. "Out by 11" holds for both.
        day_ends = cinema_day(bounds(window, now)[1])[1]
        after = inside(table, replace(window, latest_start=day_ends, days=()), now)
        halves = (plans, other & ~np.isin(table.film, table.film[plans])) if (plans & within).any() else (one, other)
        firsts, seconds = (_leading(table, half & after, stars) for half in halves)
        both_orders = np.append(np.repeat(firsts, len(seconds)), np.tile(seconds, len(firsts))).astype(np.intp)
        starts, follows = both_orders, np.roll(both_orders, len(both_orders) // 2)
        if pairs := _best(table, reach, party, starts[within[starts]], follows[within[starts]], stars):
            return FilmPairs(window, tuple(pairs), is_later=days_on > 0)
        window = Window(*cinema_day(elapse(day_ends, HOUR)))
    return FilmPairs(request.window, ruled_out=tuple(ruled_out(table, party[0], request.wishes.titles)))


def _halves(table: ShowingTable, wanted: Wishes) -> tuple[Mask, Mask]:
    """Two titles or two genres are one film each. One title goes with any film that meets the other wishes."""
    rest = replace(wanted, titles=frozenset())
    if len(titles := sorted(wanted.titles)) > 1:
        where = as_wished(table, Wishes(cinemas=wanted.cinemas))
        return where & table.having("title", titles), where & table.having("title", titles)
    if titles:
        return as_wished(table, Wishes(titles=wanted.titles, cinemas=wanted.cinemas)), as_wished(table, rest)
    plain = replace(rest, genres=frozenset(), described=frozenset())
    by_genre = [replace(plain, genres=frozenset({genre})) for genre in sorted(wanted.genres)]
    by_words = [replace(plain, described=frozenset({words})) for words in sorted(wanted.described)]
    if kinds := next((each for each in (by_genre, by_words) if len(each) == 2), None):
        return as_wished(table, kinds[0]), as_wished(table, kinds[1])
    return as_wished(table, rest), as_wished(table, rest)


def _leading(table: ShowingTable, showings: Mask, stars: Floats) -> Rows:
    """The best films' best showings, so that the pairs to weigh are few however large the city."""
    rows = np.flatnonzero(showings)
    rows = rows[np.argsort(STARS_PER_DAY * table.day[rows] - stars[rows], kind="stable")]
    films = list(dict.fromkeys(table.film[rows].tolist()))[:FILMS_TRIED]
    return np.concatenate([rows[:0], *(rows[table.film[rows] == film][:SHOWINGS_TRIED] for film in films)])


def _hours_late(table: ShowingTable, rows: Rows, window: Window) -> Floats:
    """Past the usual last start, or past the time at which a second film could follow a late first one."""
    late_from = max(LATE_FROM, time_of_day(window.earliest_start) + 3 * HOUR if window.earliest_start else 0)
    distinct, at = np.unique(rows, return_inverse=True)
    minutes = np.array([time_of_day(table.showings[row].starts) for row in distinct], dtype=float)[at]
    hours: Floats = np.maximum(minutes - late_from, 0) / HOUR
    return hours


def _best(table: ShowingTable, reach: Reach, party: Party, first: Rows, second: Rows, stars: Floats) -> list[FilmPair]:
    gap = (table.starts[second] - table.ends[first]) / 60  # NaN, which passes no test, if the length is unknown.
    kept = (gap >= SHORTEST_BREAK) & (table.day[first] == table.day[second]) & (table.film[first] != table.film[second])
    first, second, gap, mode = first[kept], second[kept], gap[kept], party[0].mode
    km = np.array([table.km_from(cinema.point) for cinema in table.cinemas])[table.cinema[first], table.cinema[second]]
    between = np.where(table.cinema[first] == table.cinema[second], 0, np.ceil(estimate_minutes(km, mode)).clip(1))
    spare = gap - between
    score = stars[first] + stars[second] - STARS_PER_DAY * table.day[first]
    score -= STARS_PER_MINUTE_BETWEEN * between + STARS_PER_IDLE_MINUTE * np.maximum(spare - EASY_BREAK, 0)
    score -= STARS_PER_LATE_HOUR * _hours_late(table, second, party[0].request.window)
    left = (spare >= SHORTEST_BREAK) & (spare <= LONGEST_BREAK) & (between <= LONGEST_TRIP_BETWEEN)

    pairs: list[FilmPair] = []
    used = np.zeros(len(table.films))
    while left.any() and len(pairs) < PAIRS:
        repeats = used[table.film[first]] + used[table.film[second]]
        at = np.where(left & (repeats == repeats[left].min()), score, -np.inf).argmax()
        one, other = first[at], second[at]
        ends = table.end_of(one) or table.showings[one].starts
        way = mode_taken(mode, float(km[at]), between[at])
        to_first = reach.minutes_to(table.cinema[one]) or 0
        pairs.append(
            FilmPair(
                table.showings[one], table.showings[other], ends, table.end_of(other), to_first, int(between[at]), way
            )
        )
        used[table.film[[one, other]]] += 1
        same_films = (table.film[first] == table.film[one]) & (table.film[second] == table.film[other])
        left &= ~(same_films & (table.cinema[first] == table.cinema[one]))
    return pairs
