"""The way to one showing and the way home after it, from a journey planner."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import numpy as np

from engine.domain.cinema_day import HOUR, at, cinema_date, time_of_day
from engine.domain.journey import Journey, JourneyQuery
from engine.domain.place import Credit, Mode, Point
from engine.domain.programme import Showing
from engine.ports import JourneyPlanner
from engine.stages.trips import MARGIN_MINUTES
from engine.travel import estimate_minutes

MARGIN = timedelta(minutes=MARGIN_MINUTES)
RIDE_PENALTY = timedelta(minutes=4)  # What people will give up to avoid a change.
CLOSE_CALL = 2  # With less than this many times the estimate left, the real journey may have gone.
LONGEST_WAIT = timedelta(hours=1)  # A way home that leaves later than this is the next morning's.
LATE_FROM = 21 * HOUR + 30  # For a film that ends earlier, nobody asks about the last train.
NIGHT_ENDS = 28 * HOUR  # After the last train has arrived, and before the first.
EVENING_FROM = 17 * HOUR
ALL_NIGHT_FROM = 26 * HOUR  # Where a train leaves this late, they do not stop.


@dataclass(frozen=True, slots=True)
class WayThere:
    journey: Journey | None  # None if the planner knows of none.
    answered: bool = True

    def misses(self, starts: datetime) -> bool:
        return self.journey is not None and self.journey.arrives > starts


@dataclass(frozen=True, slots=True)
class WayHome:
    ends: datetime  # The film's, approximately.
    estimated_minutes: int
    first: Journey | None  # However long the wait for it.
    last_train: Journey | None
    answered: bool = True

    @property
    def journey(self) -> Journey | None:
        """The first, if it is that night's."""
        return self.first if self.first and self.first.departs - self.ends <= LONGEST_WAIT else None

    @property
    def after_last_train(self) -> bool:
        return bool(self.last_train and self.last_train.departs < self.ends + MARGIN) and not (
            self.journey and self.journey.by_rail
        )


@dataclass(frozen=True, slots=True)
class RoundTrip:
    """A part is None if the planner was not asked about it."""

    planner: str = ""
    credits: tuple[Credit, ...] = ()
    step_free: bool = False
    ends: datetime | None = None  # The film's.
    there: WayThere | None = None
    home: WayHome | None = None
    next_showing: Showing | None = None  # In place of one that cannot be made.

    @property
    def journey_there(self) -> Journey | None:
        return self.there.journey if self.there else None


async def way_there(
    planner: JourneyPlanner, origin: Point, cinema: Point, starts: datetime, now: datetime, *, step_free: bool
) -> WayThere:
    """The latest journey that arrives with a margin, or if that has gone, the first to arrive."""
    query = JourneyQuery(origin, cinema, starts.astimezone(UTC) - MARGIN, arrive_by=True, step_free=step_free)
    minute = now.astimezone(UTC).replace(second=0, microsecond=0)
    from_now = replace(query, at=minute, arrive_by=False)
    estimate = timedelta(minutes=float(estimate_minutes(np.array(origin.km_to(cinema)), Mode.TRANSIT)))
    # There is seldom time for two calls in turn, so where the second may be needed it is made at once.
    early = asyncio.ensure_future(planner.journeys(from_now)) if query.at - minute < CLOSE_CALL * estimate else None
    try:
        found = await planner.journeys(query)
        latest = _latest(one for one in found if minute <= one.departs and one.arrives <= query.at)
        if latest or not found:
            return WayThere(latest)
        soonest = [one for one in await (early or planner.journeys(from_now)) if one.departs >= minute]
    finally:
        if early and not early.cancel() and not early.cancelled():
            early.exception()  # Otherwise asyncio logs a failure that was not needed.
    return WayThere(_earliest(one for one in soonest if one.arrives <= starts) or _earliest(soonest))


async def ways_home(
    planner: JourneyPlanner, cinema: Point, home: Point, ends: datetime, *, step_free: bool
) -> list[Journey]:
    """The journeys after the film, the best first."""
    query = JourneyQuery(cinema, home, ends.astimezone(UTC) + MARGIN, step_free=step_free)
    return sorted((one for one in await planner.journeys(query) if one.departs >= query.at), key=_arrival)


async def last_train(
    planner: JourneyPlanner, cinema: Point, home: Point, ends: datetime, *, step_free: bool
) -> Journey | None:
    """The night's last journey by rail. None if it is not known, does not matter yet, or trains run all night."""
    if time_of_day(ends) < LATE_FROM:
        return None
    day, zone = cinema_date(ends), ends.tzinfo
    query = JourneyQuery(
        cinema, home, at(day, NIGHT_ENDS, zone).astimezone(UTC), arrive_by=True, step_free=step_free, rail_only=True
    )
    found = [one for one in await planner.journeys(query) if one.by_rail and one.arrives <= query.at]
    last = max(found, key=lambda one: one.departs, default=None)
    that_evening = last and at(day, EVENING_FROM, zone) <= last.departs < at(day, ALL_NIGHT_FROM, zone)
    return last if that_evening else None


def _latest(journeys: Iterable[Journey]) -> Journey | None:
    return max(journeys, key=lambda one: one.departs - len(one.rides) * RIDE_PENALTY, default=None)


def _earliest(journeys: Iterable[Journey]) -> Journey | None:
    return min(journeys, key=_arrival, default=None)


def _arrival(journey: Journey) -> datetime:
    return journey.arrives + len(journey.rides) * RIDE_PENALTY
