"""The facts that remove showings. Predictions never do."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np

from engine.domain.party import Member, Party
from engine.domain.people import Company
from engine.domain.place import Point
from engine.domain.programme import Audience
from engine.domain.request import Window, Wishes
from engine.language.days import cinema_day
from engine.stages.board import Board, Mask
from engine.stages.trips import Trips

OLDEST_TODDLER = 4


@dataclass(frozen=True, slots=True)
class Sieved:
    """What is left after each stage that can remove a showing."""

    programme: Mask
    mood: Mask
    time: Mask
    travel: Mask


def sieve(board: Board, party: Party, trips: Trips, now: datetime) -> Sieved:
    """Apply everyone's limits. Travel is judged hopefully, as a router may know a quicker way."""
    programme = on_sale(board, now) & trips.around[board.cinema]
    mood = programme & np.logical_and.reduce([allowed(board, member) & unseen(board, member) for member in party])
    time = mood & inside(board, party[0].request.window, local_time(board, party[0].origin, now))
    return Sieved(programme, mood, time, trips.keep_reachable(time, trips.hopeful))


def local_time(board: Board, point: Point | None, now: datetime) -> datetime:
    """The time at the nearest cinema, whose zone decides what "tonight" means."""
    if not board.cinemas:
        return now
    nearest = int(board.km_from(point).argmin()) if point else 0
    return now.astimezone(ZoneInfo(board.cinemas[nearest].zone))


def on_sale(board: Board, now: datetime) -> Mask:
    bookable: Mask = (board.starts > now.timestamp()) & ~board.sold_out
    return bookable


def allowed(board: Board, member: Member) -> Mask:
    """The showings that break none of the member's exclusions, limits and needs."""
    wishes = member.request.wishes
    kept = ~board.having("reserved") | board.having("audience", _audiences(wishes))
    for limits in (wishes, *member.limits):
        kept &= _within_limits(board, limits)
    return kept


def _audiences(wishes: Wishes) -> set[Audience]:
    """Those that were asked for, and those that the party's children belong to."""
    audiences = set(wishes.audiences)
    if wishes.company is Company.CHILDREN:
        toddler = wishes.youngest_age is not None and wishes.youngest_age <= OLDEST_TODDLER
        audiences |= {Audience.CHILDREN, Audience.TODDLERS} if toddler else {Audience.CHILDREN}
    return audiences


def _within_limits(board: Board, wishes: Wishes) -> Mask:
    kept = np.ones(len(board.showings), dtype=bool)
    exclusions = {
        "possible genre": wishes.no_genres,
        "title": wishes.no_titles,
        "person": wishes.no_people,
        "cinema": wishes.no_cinemas,
        "format": wishes.no_formats,
        "language": wishes.no_languages,
        "classic": [""] if wishes.no_classics else [],
    }
    for kind, values in exclusions.items():
        if values:
            kept &= ~board.having(kind, values)
    if wishes.only_languages:
        kept &= board.having("language", wishes.only_languages)
    for need in wishes.access:
        kept &= board.having("access", [need])
    if wishes.max_minutes is not None:
        kept &= board.runtime <= wishes.max_minutes
    if wishes.youngest_age is not None:
        kept &= board.minimum_age <= wishes.youngest_age
    return kept


def unseen(board: Board, member: Member) -> Mask:
    """The showings of films that are new to the member, or that they ask for by name."""
    request, viewer = member.request, member.viewer
    known = set(viewer.declined)
    if not request.wishes.include_seen:
        known.update(viewing.film.id for viewing in viewer.viewings)
    if member.like:
        known.add(member.like.id)
    fresh = ~board.having("film", known & board.programme.films.keys()) | board.having("title", request.wishes.titles)
    return fresh & ~board.having("film", request.passed)


def bounds(window: Window, now: datetime) -> tuple[datetime, datetime]:
    """The earliest and latest start, with the defaults filled in. `now` is local."""
    earliest = max(window.earliest_start or now, now).astimezone(now.tzinfo)
    latest = window.latest_start or cinema_day(earliest)[1]
    return earliest, latest.astimezone(now.tzinfo)


def inside(board: Board, window: Window, now: datetime) -> Mask:
    earliest, latest = bounds(window, now)
    kept = (board.starts >= earliest.timestamp()) & (board.starts <= latest.timestamp())
    return kept & (board.ends <= window.latest_end.timestamp()) if window.latest_end else kept
