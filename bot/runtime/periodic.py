"""Runs the periodic tasks on APScheduler. It only wakes them: a lease in the database says whose turn it is."""

import asyncio
import logging
import time
import uuid
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.runtime.app import PeriodicTask
from bot.store.queues import leases
from bot.store.sql.database import Database
from bot.store.sql.engines import StoreUnavailableError

log = logging.getLogger(__name__)

RUNNING_SECONDS = (
    60  # The lease of a periodic task in progress, so that a dead worker's periodic task is soon run again.
)
RETRY_SECONDS = 600


@asynccontextmanager
async def running_periodically(periodic_tasks: Iterable[PeriodicTask], database: Database) -> AsyncIterator[None]:
    """Each runs at once, unless it is exclusive and ran lately; then every period. None overlaps itself."""
    running: dict[str, asyncio.Task[object]] = {}

    async def wake(periodic_task: PeriodicTask) -> None:
        if periodic_task.name not in running or running[periodic_task.name].done():
            running[periodic_task.name] = asyncio.create_task(
                _in_turn(periodic_task, database) if periodic_task.exclusive else _attempt(periodic_task)
            )

    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    for periodic_task in periodic_tasks:
        period = periodic_task.every.total_seconds()
        seconds = min(period / 10, RUNNING_SECONDS) if periodic_task.exclusive else period
        scheduler.add_job(wake, "interval", [periodic_task], seconds=seconds, next_run_time=datetime.now(UTC))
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


async def _in_turn(periodic_task: PeriodicTask, database: Database) -> None:
    holder, started, period = uuid.uuid4().hex, time.monotonic(), periodic_task.every.total_seconds()

    async def hold(seconds: float) -> bool:
        with suppress(StoreUnavailableError):
            return await database.transact(leases.hold, f"sweep:{periodic_task.name}", holder, seconds)
        return False

    if not await hold(RUNNING_SECONDS):
        return
    async with asyncio.TaskGroup() as group:
        attempt = group.create_task(_attempt(periodic_task))
        while not (await asyncio.wait([attempt], timeout=RUNNING_SECONDS / 3))[0]:
            await hold(RUNNING_SECONDS)
    await hold(started + period - time.monotonic() if attempt.result() else min(period, RETRY_SECONDS))


async def _attempt(periodic_task: PeriodicTask) -> bool:
    try:
        await periodic_task.run()
    except StoreUnavailableError as error:
        log.debug("the %s task is put off: %s", periodic_task.name, error)
    except Exception:
        log.exception("the %s task failed", periodic_task.name)
    else:
        return True
    return False
