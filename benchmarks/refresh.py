"""A refresh of Clusterflick's listings over loopback HTTP, with the reference venues repeated up to 400."""

import asyncio
import time
from collections.abc import Awaitable
from datetime import timedelta
from itertools import cycle, islice
from typing import TypeVar

from benchmarks.figure import SHARED, Figure
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from providers.memory import MemoryCache
from providers.net.http import Http
from providers.showtimes.cached_source import CachedSource
from providers.showtimes.clusterflick import Clusterflick
from tests.support.clusterflick import ClusterflickMock

T = TypeVar("T")

LONDON = SHARED / "data/london-2025-01"
FEW, MANY = 100, 400
TICK_SECONDS = 0.005


def run() -> list[Figure]:
    if not LONDON.is_dir():
        return [Figure("Refresh of listings", "not run: the reference data is missing")]
    asyncio.run(_refresh(1))  # Imports and first-call costs would flatter the larger run.
    few, many = asyncio.run(_refresh(FEW)), asyncio.run(_refresh(MANY))
    return [
        Figure(
            f"Refresh of {MANY} venues: {step}",
            f"{seconds * 1000:,.0f} ms; event loop held for at most {stall * 1000:.0f} ms",
            f"{FEW} venues: {few[step][0] * 1000:,.0f} ms",
        )
        for step, (seconds, stall) in many.items()
    ]


async def _refresh(venues: int) -> dict[str, tuple[float, float]]:
    site, london = ClusterflickMock(), ClusterflickMock.of_folder(LONDON)
    for number, key in enumerate(islice(cycle(london.venues), venues)):
        copy = f"{key}-{number}"
        site.add(copy, london.files[key], **london.venues[key] | {"data": f"/datasets/venues/{copy}.json"})
    now, cache, steps = london.published, MemoryCache(), {}
    async with site, Http() as http:
        showtimes = CachedSource(Clusterflick(http, site.url), cache)
        feed, steps["a new release"] = await _timed(showtimes.feed(now))
        _, steps["finding the films"] = await _timed(asyncio.to_thread(understand, feed, FilmIndex(), "GB"))
        _, steps["no new release"] = await _timed(showtimes.feed(now + timedelta(hours=1)))
        _, steps["a restart"] = await _timed(
            CachedSource(Clusterflick(http, site.url), cache).feed(now + timedelta(hours=1))
        )
    if len(feed.cinemas) != venues:
        raise RuntimeError(f"only {len(feed.cinemas)} of {venues} venues were read")
    return steps


async def _timed(work: Awaitable[T]) -> tuple[T, tuple[float, float]]:
    """The result, its seconds, and the longest that any other task had to wait meanwhile."""
    started, stall = time.perf_counter(), 0.0
    task = asyncio.ensure_future(work)
    while not task.done():
        before = time.perf_counter()
        await asyncio.wait([task], timeout=TICK_SECONDS)
        stall = max(stall, time.perf_counter() - before - TICK_SECONDS)
    return task.result(), (time.perf_counter() - started, stall)
