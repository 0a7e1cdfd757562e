"""Names that one process holds for a while: being alive, leading, running a periodic task."""

from sqlalchemy import Column, Connection, Double, Table, Text, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

from bot.store.sql.database import upsert
from bot.store.sql.schema import NOT_BACKED_UP, metadata

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("holder", Text, nullable=False),
    Column("until", Double, nullable=False),  # In `StoreTime`.
    info=NOT_BACKED_UP,
)

LEADER = "leader"  # Held by the one process that polls and sends.


class StoreTime(FunctionElement[float]):
    """Unix time by the database's clock, on which workers agree whatever their own clocks and MATINEE_NOW say."""

    type = Double()
    inherit_cache = True


@compiles(StoreTime, "sqlite")
def _sqlite_time(*_: object, **__: object) -> str:
    return "((julianday('now') - 2440587.5) * 86400)"


@compiles(StoreTime, "postgresql")
def _postgres_time(*_: object, **__: object) -> str:
    return "date_part('epoch', statement_timestamp())"


def hold(connection: Connection, name: str, holder: str, seconds: float) -> bool:
    """Take or renew a lease. False if somebody else has it."""
    now = connection.execute(select(StoreTime())).scalar_one()
    if connection.scalar(select(leases.c.holder).where(leases.c.name == name, leases.c.until > now)) in (None, holder):
        upsert(connection, leases, [{"name": name, "holder": holder, "until": now + seconds}])
        return True
    return False


def is_held(connection: Connection, name: str) -> bool:
    return (
        connection.scalar(select(leases.c.holder).where(leases.c.name == name, leases.c.until > StoreTime()))
        is not None
    )


def release(connection: Connection, holder: str) -> None:
    connection.execute(leases.delete().where(leases.c.holder == holder))
