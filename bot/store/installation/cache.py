"""The `Cache` port, in the database."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Column, Connection, LargeBinary, Table, Text, bindparam, select

from bot.store.sql.database import Database, upsert
from bot.store.sql.schema import NOT_BACKED_UP, Moment, metadata

cache = Table(
    "cache",
    metadata,
    Column("key", Text, primary_key=True),  # A hash, as a key may hold a typed place and be of any length.
    Column("until", Moment, nullable=False, index=True),
    Column("value", LargeBinary, nullable=False),
    info=NOT_BACKED_UP,
)

_FRESH = select(cache.c.value).where(cache.c.key == bindparam("key"), cache.c.until > bindparam("now"))


@dataclass(frozen=True)
class StoredCache:
    database: Database
    clock: Callable[[], datetime]

    async def get(self, key: str) -> bytes | None:
        return await self.database.read(_fresh, _hashed(key), self.clock())

    async def put(self, key: str, value: bytes, keep: timedelta) -> None:
        row = {"key": _hashed(key), "until": self.clock() + keep, "value": value}
        await self.database.transact(upsert, cache, [row])


def _fresh(connection: Connection, key: str, now: datetime) -> bytes | None:
    value: bytes | None = connection.scalar(_FRESH, {"key": key, "now": now})
    return value


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
