"""What journey planners have in common: they are slow, rate-limited, and asked the same thing twice."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from cachetools import TTLCache

from engine.domain.journey import Journey, JourneyQuery
from engine.domain.place import Credit
from engine.ports import RateLimits
from providers.net.http import Http, Service
from providers.travel.limits import admit

TIMEOUT_SECONDS = 10.0  # Longer than anybody waits: an answer too late for the card is in time for "I'm going".
_CACHE_SECONDS = 180
_CACHED_QUERIES = 2000
_BURST_SHARE = 0.4  # Of a minute's calls. The rest are spread evenly, so no 60 seconds hold more than the limit.
_FURTHEST = timedelta(days=2)  # From the time asked about.


class HttpPlanner(ABC):
    """The `JourneyPlanner` port. A subclass asks one service, and reads its reply."""

    credits: tuple[Credit, ...]

    def __init__(self, http: Http, name: str, limits: RateLimits | None, per_minute: int | None) -> None:
        self.name, self.service = name, Service(name, TIMEOUT_SECONDS, retries=0)
        self._http, self._limits, self._per_minute = http, limits, per_minute
        # In memory only, since it holds where people are.
        self._asked: TTLCache[JourneyQuery, asyncio.Task[list[Journey]]] = TTLCache(_CACHED_QUERIES, _CACHE_SECONDS)

    async def journeys(self, query: JourneyQuery) -> list[Journey]:
        # About 100 m: enough for a route, and not a front door.
        query = replace(query, origin=query.origin.rounded(3), destination=query.destination.rounded(3))
        if (task := self._asked.get(query)) is None:
            task = self._asked[query] = asyncio.create_task(self._within_limit(query))
            task.add_done_callback(lambda done: (done.cancelled() or done.exception()) and self._asked.pop(query, None))
        return await asyncio.shield(task)

    @abstractmethod
    async def _fetch(self, query: JourneyQuery) -> list[Journey]: ...

    async def _within_limit(self, query: JourneyQuery) -> list[Journey]:
        if self._limits and (limit := self._per_minute):
            burst = int(_BURST_SHARE * limit)
            await admit(self._limits, self.service, per_second=(limit - burst) / 60, burst=burst)
        return await self._fetch(query)


def checked(journeys: Iterable[Journey], query: JourneyQuery) -> list[Journey]:
    """Raises `ValueError` for times that cannot answer the query."""
    listed = list(journeys)
    for one in listed:
        if not query.at - _FURTHEST < one.departs <= one.arrives < query.at + _FURTHEST:
            raise ValueError("not a likely journey")
        if not all(one.departs <= ride.departs <= one.arrives for ride in one.rides):
            raise ValueError("a ride outside its journey")
    return listed
