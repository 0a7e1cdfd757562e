"""Tells the other workers that this one is alive, and leads when nobody else does."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from bot.store.queues import leases
from bot.store.sql.database import Database
from bot.store.sql.engines import StoreUnavailableError

log = logging.getLogger(__name__)

Duties = Callable[[], Coroutine[Any, Any, None]]


@dataclass
class Heartbeat:
    name: str
    database: Database
    seconds: float  # How long a lease outlives its last renewal.
    _leads_until: float = 0.0

    def leading(self) -> bool:
        """By this process's own clock, so that one that wakes from a freeze knows at once that it has lost the lead."""
        return time.monotonic() < self._leads_until

    async def keep(self, duties: Duties) -> None:
        """Renew the leases until cancelled, running `duties` whenever this process is the leader."""
        try:
            while True:
                if self.leading():
                    await self._lead(duties)
                await self._renew_soon()
        finally:
            with suppress(StoreUnavailableError, TimeoutError):
                await asyncio.wait_for(self.database.transact(leases.release, self.name), 2)

    async def renew(self) -> None:
        """If the database does not answer, the lead lasts for what is left of its lease."""
        asked = time.monotonic()
        with suppress(StoreUnavailableError, TimeoutError):
            async with asyncio.timeout(self.seconds * 0.8):
                self._leads_until = asked + self.seconds if await self.database.transact(self._hold) else 0.0

    async def _renew_soon(self) -> None:
        await asyncio.sleep(self.seconds / 5)
        await self.renew()

    async def _lead(self, duties: Duties) -> None:
        log.info("leading: this process fetches updates and sends replies")
        async with asyncio.TaskGroup() as group:
            task = group.create_task(duties())
            while self.leading():
                await self._renew_soon()
            task.cancel()
        log.warning("no longer leading: the lease was not renewed in time")

    def _hold(self, connection: Connection) -> bool:
        leases.hold(connection, f"worker:{self.name}", self.name, self.seconds)
        return leases.hold(connection, leases.LEADER, self.name, self.seconds)
