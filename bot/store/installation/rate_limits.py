"""The `RateLimits` port, in the database, so that all workers together stay inside a service's limit."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from bot.store.queues.leases import StoreTime, leases
from bot.store.sql.database import Database, upsert


@dataclass(frozen=True)
class StoredRateLimits:
    database: Database

    async def admit(self, service: str, *, per_second: float, burst: int) -> bool:
        return await self.database.transact(_admit, f"rate:{service}", 1 / per_second, burst)


def _admit(connection: Connection, name: str, seconds_apart: float, burst: int) -> bool:
    """A leaky bucket, kept as a lease that runs until the bucket is empty."""
    now = connection.execute(select(StoreTime())).scalar_one()
    empty_at = max(now, connection.scalar(select(leases.c.until).where(leases.c.name == name)) or now)
    if empty_at - now > (burst - 1) * seconds_apart:
        return False
    upsert(connection, leases, [{"name": name, "holder": "", "until": empty_at + seconds_apart}])
    return True
