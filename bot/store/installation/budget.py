"""The `Budget` port, in the database, so that every worker counts against the same caps."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime

from sqlalchemy import BigInteger, Column, Connection, Date, Table, Text, func, select

from bot.store.sql.database import Database, upsert
from bot.store.sql.schema import metadata

spending = Table(
    "spending",
    metadata,
    Column("day", Date, primary_key=True),
    Column("service", Text, primary_key=True),
    Column("units", BigInteger, nullable=False),
)
user_spending = Table(
    "user_spending",
    metadata,
    Column("day", Date, primary_key=True),
    Column("service", Text, primary_key=True),
    Column("user_id", Text, primary_key=True),  # The port's word for them: their id, as text.
    Column("units", BigInteger, nullable=False),
)


@dataclass(frozen=True)
class StoredBudget:
    database: Database
    clock: Callable[[], datetime]
    caps: Mapping[str, int]  # Units a day (UTC), by service. One with no cap is only counted.
    user_share: float  # The part of a cap that one user may spend.
    on_share_spent: Callable[[Connection, str, datetime], None] | None = None  # Called in the same transaction.

    async def spend(self, service: str, units: int, *, user: str = "") -> bool:
        return await self.database.transact(self._book, service, units, user, self.clock().astimezone(UTC))

    def _book(self, connection: Connection, service: str, units: int, user: str, now: datetime) -> bool:
        cap, account = self.caps.get(service, math.inf), {"day": now.date(), "service": service}
        total = units + _spent(connection, spending, account)
        if total > cap:
            return False
        if user and service in self.caps:
            theirs = units + _spent(connection, user_spending, account | {"user_id": user})
            if theirs > cap * self.user_share:
                if self.on_share_spent:
                    self.on_share_spent(connection, user, now)
                return False
            upsert(connection, user_spending, [account | {"user_id": user, "units": theirs}])
        upsert(connection, spending, [account | {"units": total}])
        return True


def _spent(connection: Connection, table: Table, account: Mapping[str, object]) -> int:
    return connection.scalar(select(table.c.units).filter_by(**account)) or 0


def spent_since(connection: Connection, day: date) -> dict[str, int]:
    """Units by service."""
    totals = select(spending.c.service, func.sum(spending.c.units)).where(spending.c.day >= day)
    return {service: int(units) for service, units in connection.execute(totals.group_by(spending.c.service))}
