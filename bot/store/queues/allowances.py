"""How much each user has sent lately."""

from datetime import datetime, timedelta

from sqlalchemy import Column, Connection, Integer, Table, Text, bindparam, select

from bot.store.sql.database import upsert
from bot.store.sql.schema import NOT_BACKED_UP, Id, Moment, metadata

allowances = Table(
    "allowances",
    metadata,
    Column("user_id", Id, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("until", Moment, nullable=False),
    Column("used", Integer, nullable=False),
    info=NOT_BACKED_UP,
)

_CURRENT = select(allowances.c.until, allowances.c.used).where(
    allowances.c.user_id == bindparam("user_id"),
    allowances.c.kind == bindparam("kind"),
    allowances.c.until > bindparam("now"),
)


def use(connection: Connection, user_id: int, kind: str, period: timedelta, now: datetime) -> int:
    """Count one more, and give the total for the period, which starts at the first."""
    key = {"user_id": user_id, "kind": kind}
    until, used = connection.execute(_CURRENT, key | {"now": now}).first() or (now + period, 0)
    upsert(connection, allowances, [key | {"until": until, "used": used + 1}])
    return used + 1
