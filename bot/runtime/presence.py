"""Tells the other workers that this one is alive, and leads when nobody else does."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from bot.store import leases
from bot.store.database import Database
from bot.store.engines import StoreUnavailableError

log = logging.getLogger(__name__)


@dataclass
class Presence:
    name: str
    database: Database
    seconds: float  # How long a lease outlives its last renewal.
    leading: bool = False

    async def keep(self, duties: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Renew the leases until cancelled, running `duties` whenever this process is the leader."""
        try:
            while True:
                if await self.renew():
                    await self._lead(duties)
                await asyncio.sleep(self.seconds / 5)
        finally:
            with suppress(StoreUnavailableError, TimeoutError):
                await asyncio.wait_for(self.database.transact(leases.release, self.name), 2)

    async def renew(self) -> bool:
        """Whether this process leads. In doubt it does not, and it knows so before its lease can have run out."""
        try:
            async with asyncio.timeout(self.seconds * 0.7):
                return await self.database.transact(self._hold)
        except (StoreUnavailableError, TimeoutError):
            return False

    async def _lead(self, duties: Callable[[], Coroutine[Any, Any, None]]) -> None:
        log.info("leading: this process fetches updates and sends replies")
        async with asyncio.TaskGroup() as group:
            task = group.create_task(duties())
            while True:
                self.leading = True
                await asyncio.sleep(self.seconds / 5)
                if not await self.renew():
                    break
            self.leading = False
            task.cancel()
        log.warning("no longer leading: the database did not renew the lease")

    def _hold(self, connection: Connection) -> bool:
        leases.hold(connection, f"worker:{self.name}", self.name, self.seconds)
        return leases.hold(connection, leases.LEADER, self.name, self.seconds)
