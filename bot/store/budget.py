"""The `Budget` port, in the database, so that every worker spends from the same purse."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime

from sqlalchemy import BigInteger, Column, Connection, Date, Table, Text, func, select

from bot.store.database import Database, upsert
from bot.store.schema import metadata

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

    async def spend(self, service: str, units: int, *, user: str = "") -> bool:
        return await self.database.transact(self._book, self.clock().astimezone(UTC).date(), service, units, user)

    def _book(self, connection: Connection, day: date, service: str, units: int, user: str) -> bool:
        cap = self.caps.get(service, math.inf)
        accounts = [(spending, {"day": day, "service": service}, cap)]
        if user and service in self.caps:
            accounts.append((user_spending, {"day": day, "service": service, "user_id": user}, cap * self.user_share))
        booked = []
        for table, key, limit in accounts:
            total = units + (connection.scalar(select(table.c.units).filter_by(**key)) or 0)
            if total > limit:
                return False
            booked.append((table, key | {"units": total}))
        for table, row in booked:
            upsert(connection, table, [row])
        return True


def spent_since(connection: Connection, day: date) -> dict[str, int]:
    """Units by service."""
    totals = select(spending.c.service, func.sum(spending.c.units)).where(spending.c.day >= day)
    return {service: int(units) for service, units in connection.execute(totals.group_by(spending.c.service))}
