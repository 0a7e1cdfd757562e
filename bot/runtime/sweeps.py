"""Runs the sweeps on APScheduler. It only wakes them: whose turn it is, and when, is a lease in the database."""

import asyncio
import logging
import time
import uuid
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.runtime.app import Sweep
from bot.store import leases
from bot.store.database import Database
from bot.store.engines import StoreUnavailableError

log = logging.getLogger(__name__)

RUNNING_SECONDS = 60  # The lease of a sweep in progress, so that a dead worker's sweep is soon run again.
RETRY_SECONDS = 600


@asynccontextmanager
async def sweeping(sweeps: Iterable[Sweep], database: Database) -> AsyncIterator[None]:
    """Each sweep runs at once, unless it is exclusive and ran lately; then every period. None overlaps itself."""
    running: dict[str, asyncio.Task[object]] = {}

    async def wake(sweep: Sweep) -> None:
        if sweep.name not in running or running[sweep.name].done():
            running[sweep.name] = asyncio.create_task(_in_turn(sweep, database) if sweep.exclusive else _attempt(sweep))

    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    for sweep in sweeps:
        period = sweep.every.total_seconds()
        seconds = min(period / 10, RUNNING_SECONDS) if sweep.exclusive else period
        scheduler.add_job(wake, "interval", [sweep], seconds=seconds, next_run_time=datetime.now(UTC))
    scheduler.start()
    try:
        yield
    finally:
        scheduler.pause()
        await asyncio.sleep(0)  # Lets a wake that is under way start its task.
        scheduler.shutdown()
        for task in running.values():
            task.cancel()
        await asyncio.gather(*running.values(), return_exceptions=True)


async def _in_turn(sweep: Sweep, database: Database) -> None:
    holder, started, period = uuid.uuid4().hex, time.monotonic(), sweep.every.total_seconds()

    async def hold(seconds: float) -> bool:
        with suppress(StoreUnavailableError):
            return await database.transact(leases.hold, f"sweep:{sweep.name}", holder, seconds)
        return False

    if not await hold(RUNNING_SECONDS):
        return
    async with asyncio.TaskGroup() as group:
        attempt = group.create_task(_attempt(sweep))
        while not (await asyncio.wait([attempt], timeout=RUNNING_SECONDS / 3))[0]:
            await hold(RUNNING_SECONDS)
    await hold(started + period - time.monotonic() if attempt.result() else min(period, RETRY_SECONDS))


async def _attempt(sweep: Sweep) -> bool:
    try:
        await sweep.run()
    except StoreUnavailableError as error:
        log.debug("the %s sweep is put off: %s", sweep.name, error)
    except Exception:
        log.exception("the %s sweep failed", sweep.name)
    else:
        return True
    return False
