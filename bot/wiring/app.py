"""The conversations and the background work, joined to their services."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from functools import partial

from bot.jobs.area_map import update_map
from bot.jobs.facts import look_up_facts
from bot.jobs.retrain import retrain
from bot.ops.memory import release_freed_memory
from bot.runtime import router
from bot.runtime.app import App, PeriodicTask
from bot.settings import Settings
from bot.store.installation import models
from bot.store.people.viewings import any_rating
from bot.store.sql.database import Database
from bot.wiring.services import wire

CHECK_LISTINGS_EVERY = timedelta(seconds=20)
LOOK_UP_FACTS_EVERY = timedelta(hours=1)
CHECK_MAP_EVERY = timedelta(hours=1)
RETRAIN_EVERY = timedelta(days=1)


@asynccontextmanager
async def open_app(
    settings: Settings, database: Database, clock: Callable[[], datetime], *, serving: bool
) -> AsyncIterator[App]:
    async with wire(settings, database, clock, serving=serving) as wired:
        refresher = wired.refresher

        async def refresh() -> None:
            await refresher.refresh_if_due()
            await asyncio.to_thread(release_freed_memory)

        async def learn() -> None:
            # A stored model is looked at even with no ratings left, as it may remember somebody since forgotten.
            stored = await database.read(models.current_version)
            if stored or await database.read(any_rating):
                await retrain(settings, database)

        def published_at() -> datetime | None:
            snapshot = refresher.snapshot
            return snapshot.programme.published_at if snapshot and not snapshot.problem else None

        periodic_tasks = (
            PeriodicTask("listings", CHECK_LISTINGS_EVERY, refresh, exclusive=False),
            PeriodicTask("facts", LOOK_UP_FACTS_EVERY, partial(look_up_facts, refresher, wired.facts)),
            PeriodicTask("map", CHECK_MAP_EVERY, partial(update_map, refresher, wired.overpass)),
            PeriodicTask("retraining", RETRAIN_EVERY, learn),
        )
        yield App(
            partial(router.respond, services=wired.services),
            router.MENU,
            periodic_tasks,
            published_at,
            router.GROUP_MENU,
        )
