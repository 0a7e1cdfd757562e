"""When nothing is left: why, and the smallest changes that help. An age limit or access need is never touched."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache, reduce

import numpy as np

from engine.domain.answer import Obstacle, Offer
from engine.domain.cinema_day import cinema_day
from engine.domain.party import Member, Party
from engine.domain.place import Mode
from engine.domain.request import Request, Window, Wishes, bounds
from engine.stages.filters import Filtered, allowed, inside, on_sale, unseen
from engine.stages.showing_table import Mask, ShowingTable
from engine.stages.trips import Trips
from engine.stages.wishes import near_enough

MOST_OFFERS = 3
_QUICKER = {
    Mode.WALK: {Mode.CYCLE: "By bike", Mode.TRANSIT: "By public transport"},
    Mode.CYCLE: {Mode.TRANSIT: "By public transport"},
    Mode.TRANSIT: {Mode.DRIVE: "By car"},
    Mode.DRIVE: {},
}
Option = tuple[str, Request]


def obstacle(table: ShowingTable, party: Party, trips: Trips, filtered: Filtered, now: datetime) -> Obstacle:
    request = party[0].request
    if not trips.around.any():
        return Obstacle.NO_CINEMA
    if not filtered.programme.any():
        return Obstacle.NO_LISTINGS
    if request.passed:
        return Obstacle.ALL_OFFERED
    if filtered.travel.any() and not (filtered.travel & near_enough(table, request.wishes)).any():
        return Obstacle.NO_MATCH
    in_time = filtered.programme & inside(table, request.window, now)
    if not in_time.any():
        return Obstacle.TIME
    return (
        Obstacle.LIMITS
        if trips.keep_reachable(in_time, trips.estimate).any() and not filtered.travel.any()
        else Obstacle.TRAVEL
    )


def offers(table: ShowingTable, party: Party, wanted: Mask, now: datetime, more_than: int = 0) -> tuple[Offer, ...]:
    """Changes that bring more wanted films within reach. `now` is local.

    A party is offered only other times, which betray nobody.
    """
    first = party[0]

    def asking(request: Request) -> Party:
        return [replace(first, request=request), *party[1:]]

    # A change touches one of these three at most.
    @cache
    def possible(wishes: Wishes) -> Mask:
        changed = asking(replace(first.request, wishes=wishes))
        return reduce(np.logical_and, (allowed(table, member) for member in changed), wanted & on_sale(table, now))

    @cache
    def new(include_seen: bool, passed: frozenset[str]) -> Mask:
        wishes = replace(first.request.wishes, include_seen=include_seen)
        changed = asking(replace(first.request, wishes=wishes, passed=passed))
        return reduce(np.logical_and, (unseen(table, member) for member in changed))

    @cache
    def in_reach(mode: Mode | None, within_minutes: int | None, ready_now: bool) -> Mask:
        changed = asking(replace(first.request, mode=mode, within_minutes=within_minutes, ready_now=ready_now))
        trips = Trips(table, changed, now)
        return trips.keep_reachable(wanted & trips.around[table.cinema], trips.estimate)

    def reachable(request: Request) -> Mask:
        suitable = possible(request.wishes) & new(request.wishes.include_seen, request.passed)
        near = in_reach(request.mode, request.within_minutes, request.ready_now)
        return suitable & near & inside(table, request.window, now)

    def first_that_helps(options: Iterator[Option]) -> Offer | None:
        tried = (Offer(label, request, table.count_films(reachable(request))) for label, request in options)
        return next((offer for offer in tried if offer.films > more_than), None)

    def other_times(request: Request) -> Iterator[Option]:
        any_day = reachable(replace(request, window=Window(now, now + timedelta(days=365))))
        return _other_times(table, request, any_day, now)

    if first.request.passed:
        again = first_that_helps(iter([("From the top", replace(first.request, passed=frozenset()))]))
        kinds = [_other_ways(first), _further(first), other_times(first.request)]
        return tuple(filter(None, [again, *map(first_that_helps, kinds)]))[:MOST_OFFERS]
    at_once = iter([("If you leave now", replace(first.request, ready_now=True))])
    alone = [at_once, _other_ways(first), _further(first)] if len(party) == 1 else []
    fewer_limits = [_fewer_limits(first.request)] if len(party) == 1 else []
    found = tuple(filter(None, map(first_that_helps, [*alone, other_times(first.request), *fewer_limits])))
    if found or len(party) > 1:
        return found[:MOST_OFFERS]
    both = (
        (f"{when}, {far.lower()}", changed) for far, wider in _further(first) for when, changed in other_times(wider)
    )
    return tuple(filter(None, [first_that_helps(both)]))


def _other_ways(member: Member) -> Iterator[Option]:
    for mode, label in _QUICKER[member.mode].items():
        yield label, replace(member.request, mode=mode)


def _further(member: Member) -> Iterator[Option]:
    for minutes in (15, 20, 30, 45, 60, 90):
        if minutes > member.within_minutes:
            yield f"Up to {minutes} min away", replace(member.request, within_minutes=minutes)


def _other_times(table: ShowingTable, request: Request, possible: Mask, now: datetime) -> Iterator[Option]:
    """The rest of the day that was asked for; then the next day with a possible showing; then any earlier one."""
    asked = cinema_day(bounds(request.window, now)[0])[0]
    starts = [table.showings[row].starts for row in np.flatnonzero(possible & (table.starts >= asked.timestamp()))[:1]]
    after = cinema_day(asked)[1].timestamp()
    starts += [table.showings[row].starts for row in np.flatnonzero(possible & (table.starts > after))[:1]]
    starts += [table.showings[row].starts for row in np.flatnonzero(possible)[:1]]
    for start, end in dict.fromkeys(map(cinema_day, starts)):
        days = (start.date() - cinema_day(now)[0].date()).days
        name = {0: "today", 1: "tomorrow"}.get(days, f"{start:%A} {start.day} {start:%b}")
        label = f"Any time {name}" if start == asked or days == 0 else name[0].upper() + name[1:]
        if bounds(request.window, now) != (max(start, now), end) or request.window.latest_end:
            yield label, replace(request, window=Window(max(start, now), end))


def _fewer_limits(request: Request) -> Iterator[Option]:
    wishes, none = request.wishes, frozenset[str]()
    options = {
        "Any length": replace(wishes, max_minutes=None),
        "Any kind of film": replace(wishes, no_genres=none, no_described=none),
        "Any cinema": replace(wishes, no_cinemas=none),
        "Any language or format": replace(wishes, no_languages=none, no_formats=none),
        "Films I have seen too": replace(wishes, include_seen=True),
    }
    for label, fewer in options.items():
        if fewer != wishes:
            yield label, replace(request, wishes=fewer)
