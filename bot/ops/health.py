"""/healthz and /metrics."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import Connection, func, select

from bot.ops import metrics
from bot.ops.stats import dollars
from bot.store.installation.budget import spent_since
from bot.store.queues.inbox import inbox
from bot.store.queues.leases import StoreTime
from bot.store.queues.outbox import outbox
from bot.store.sql.database import Database
from bot.store.sql.engines import StoreUnavailableError

STUCK_SECONDS = 300  # A queue's head may wait this long; more than any one turn can take.
SILENT_SECONDS = 120  # Since Telegram last answered the leader.
FIRST_LISTINGS_SECONDS = 900
STALE_LISTINGS = timedelta(hours=48)  # Sources publish daily, so one missed day is let pass.
STORE_SECONDS = 5
LAG_PROBE_SECONDS = 0.01


@dataclass
class Health:
    database: Database
    clock: Callable[[], datetime]
    listings_published_at: Callable[[], datetime | None]
    leading: Callable[[], bool]
    started: float = field(default_factory=time.monotonic)
    last_heard: float = field(default_factory=time.monotonic)

    def heard(self) -> None:
        self.last_heard = time.monotonic()

    async def problems(self) -> list[str]:
        found = []
        try:
            queues = await asyncio.wait_for(self.database.read(queue_states), STORE_SECONDS)
            found += [f"the {name} are stuck" for name in ("updates", "answers") if queues[name][1] > STUCK_SECONDS]
            if not self.database.writable:
                found.append("the database takes no writes")
        except (StoreUnavailableError, TimeoutError):
            found.append("the database does not answer")
        if self.leading() and time.monotonic() - self.last_heard > SILENT_SECONDS:
            found.append("updates are not arriving from Telegram")
        published = self.listings_published_at()
        if published is None and time.monotonic() - self.started > FIRST_LISTINGS_SECONDS:
            found.append("there are no listings")
        if published and self.clock() - published > STALE_LISTINGS:
            found.append("the listings are stale")
        return found

    def app(self) -> web.Application:
        app = web.Application()
        app.add_routes([web.get("/healthz", self._healthz), web.get("/metrics", self._metrics)])
        return app

    async def _healthz(self, _: web.Request) -> web.Response:
        problems = await self.problems()
        return web.json_response({"ok": not problems, "problems": problems}, status=503 if problems else 200)

    async def _metrics(self, _: web.Request) -> web.Response:
        published = self.listings_published_at()
        metrics.listings_age.set((self.clock() - published).total_seconds() if published else float("nan"))
        with suppress(StoreUnavailableError, TimeoutError):  # The other figures matter most at such a time.
            async with asyncio.timeout(STORE_SECONDS):
                await self._measure_store()
        return web.Response(body=generate_latest(metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _measure_store(self) -> None:
        for name, (depth, age) in (await self.database.read(queue_states)).items():
            metrics.queue_depth.labels(name).set(depth)
            metrics.queue_age.labels(name).set(age)
        spent = await self.database.read(spent_since, self.clock().date())
        metrics.spent_units.clear()
        metrics.spent_dollars.clear()
        for service, units in spent.items():
            metrics.spent_units.labels(service).set(units)
            if (cost := dollars(service, units)) is not None:
                metrics.spent_dollars.labels(service).set(cost)


def queue_states(connection: Connection) -> dict[str, tuple[int, float]]:
    """For each queue, its depth and how long its oldest row has waited, in seconds."""
    states = {}
    for name, table, rows in (
        ("updates", inbox, ~inbox.c.is_job),
        ("jobs", inbox, inbox.c.is_job),
        ("answers", outbox, ~outbox.c.alert),
        ("alerts", outbox, outbox.c.alert),
    ):
        depth, age = connection.execute(select(func.count(), StoreTime() - func.min(table.c.queued)).where(rows)).one()
        states[name] = depth, age or 0.0
    return states


async def watch_loop_lag() -> None:
    while True:
        due = time.monotonic() + LAG_PROBE_SECONDS
        await asyncio.sleep(LAG_PROBE_SECONDS)
        metrics.loop_lag.observe(time.monotonic() - due)
