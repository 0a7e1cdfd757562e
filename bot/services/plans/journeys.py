"""The real journeys for one showing, as far as the planner gives them while somebody waits."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import TypeVar

import numpy as np

from bot.services.answering import own_member
from bot.services.turn import Turn
from engine import journeys
from engine.domain.listing import Access
from engine.domain.party import Member
from engine.domain.place import Mode, Point
from engine.domain.programme import Showing
from engine.errors import ProviderError
from engine.journeys import MARGIN, RoundTrip, WayHome, WayThere
from engine.ports import JourneyPlanner
from engine.travel import estimate_minutes

T = TypeVar("T")

TIMEOUT_SECONDS = 2.4
SHORT_WALK_KM = 0.6  # Not worth a call.
FURTHEST_KM = 100

log = logging.getLogger(__name__)


async def round_trip(turn: Turn, showing: Showing, *, step_free: bool = False) -> RoundTrip:
    """A journey names the stops nearest to somebody, so none is planned where others would read it."""
    planner = turn.services.planner
    if planner is None or turn.event.in_group:
        return RoundTrip()
    member, cinema = await own_member(turn), turn.snapshot.programme.cinemas[showing.cinema_id].point
    ends = turn.snapshot.browser.end_of(showing)
    step_free = step_free or any(
        Access.WHEELCHAIR in wishes.access for wishes in (member.request.wishes, *member.limits)
    )

    async def there() -> WayThere | None:
        if member.mode is not Mode.TRANSIT or not member.request.place or not _worth_planning(member.origin, cinema):
            return None
        asked = journeys.way_there(planner, member.origin, cinema, showing.starts, turn.now, step_free=step_free)
        return await _in_time(asked) or WayThere(None, answered=False)

    way_there, way_home = await asyncio.gather(there(), _way_home(turn, planner, member, showing, step_free))
    missed = way_there.journey if way_there and way_there.misses(showing.starts) else None
    later = turn.snapshot.browser.next_showing(member, showing, missed.arrives + MARGIN, turn.now) if missed else None
    return RoundTrip(planner.name, planner.credits, step_free, ends, way_there, way_home, later)


async def _way_home(
    turn: Turn, planner: JourneyPlanner, member: Member, showing: Showing, step_free: bool
) -> WayHome | None:
    home, ends = turn.preferences.places.get("home"), turn.snapshot.browser.end_of(showing)
    cinema = turn.snapshot.programme.cinemas[showing.cinema_id].point
    if not (home and ends and _worth_planning(cinema, home.point)):
        return None
    # Whoever rides or drives there, or walks there from home, goes back the same way.
    place = member.request.place or home
    if member.mode is not Mode.TRANSIT and (member.mode is not Mode.WALK or place.point == home.point):
        return None
    first, last = await asyncio.gather(
        _in_time(journeys.ways_home(planner, cinema, home.point, ends, step_free=step_free)),
        _in_time(journeys.last_train(planner, cinema, home.point, ends, step_free=step_free)),
    )
    estimate = round(float(estimate_minutes(np.array(cinema.km_to(home.point)), Mode.TRANSIT)))
    return WayHome(ends, estimate, first[0] if first else None, last, answered=first is not None)


def _worth_planning(start: Point, end: Point) -> bool:
    return SHORT_WALK_KM < start.km_to(end) <= FURTHEST_KM


async def _in_time(asked: Awaitable[T]) -> T | None:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await asked
    except (ProviderError, TimeoutError) as error:
        log.info("a journey is left to the estimate: %s", str(error) or "the planner is slow")
        return None
