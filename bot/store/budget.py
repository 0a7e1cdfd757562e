"""The `Budget` port, in the database, so that every worker spends from the same purse."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from sqlalchemy import BigInteger, Column, Connection, Date, Table, Text, func, select

from bot.runtime.event import FIRST_LOCAL_ID, LOCAL_USER
from bot.runtime.reply import Reply
from bot.store import allowances, outbox
from bot.store.database import Database, upsert
from bot.store.schema import metadata

SHARE_SPENT = (
    "You have used your share of today's paid look-ups. I'll still answer, but until tomorrow "
    "travel times may be rougher."
)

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
        return await self.database.transact(self._book, service, units, user, self.clock().astimezone(UTC))

    def _book(self, connection: Connection, service: str, units: int, user: str, now: datetime) -> bool:
        cap, account = self.caps.get(service, math.inf), {"day": now.date(), "service": service}
        total = units + _spent(connection, spending, account)
        if total > cap:
            return False
        if user and service in self.caps:
            theirs = units + _spent(connection, user_spending, account | {"user_id": user})
            if theirs > cap * self.user_share:
                _tell_once(connection, user, now)
                return False
            upsert(connection, user_spending, [account | {"user_id": user, "units": theirs}])
        upsert(connection, spending, [account | {"units": total}])
        return True


def _spent(connection: Connection, table: Table, account: Mapping[str, object]) -> int:
    return connection.scalar(select(table.c.units).filter_by(**account)) or 0


def _tell_once(connection: Connection, user: str, now: datetime) -> None:
    on_telegram = user.isdecimal() and LOCAL_USER < int(user) < FIRST_LOCAL_ID
    if on_telegram and allowances.use(connection, int(user), "paid calls", timedelta(days=1), now) == 1:
        outbox.add(connection, [Reply(SHARE_SPENT, alert=True)], chat_id=int(user))


def spent_since(connection: Connection, day: date) -> dict[str, int]:
    """Units by service."""
    totals = select(spending.c.service, func.sum(spending.c.units)).where(spending.c.day >= day)
    return {service: int(units) for service, units in connection.execute(totals.group_by(spending.c.service))}
