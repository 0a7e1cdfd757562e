"""What every table shares. Each module of the store declares its own tables on `metadata`."""

import importlib
import pkgutil
from datetime import UTC, datetime

from sqlalchemy import BigInteger, DateTime, Dialect, Integer, MetaData, Table, TypeDecorator

import bot.store

metadata = MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s"})

Id = BigInteger()  # Telegram's ids need 64 bits.
Serial = BigInteger().with_variant(Integer(), "sqlite")  # A primary key that counts up by itself.
NOT_BACKED_UP = {"backed_up": False}  # The `info` of a table whose rows can be made again.


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as UTC. SQLite has no time zones, so neither database is given one."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value and value.tzinfo is None:
            raise ValueError("a stored time needs a time zone")
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def all_tables() -> list[Table]:
    """Every table of the store, each after those that it refers to."""
    for found in pkgutil.walk_packages(bot.store.__path__, "bot.store."):
        if ".migrations." not in found.name:  # Those run only under Alembic.
            importlib.import_module(found.name)
    return metadata.sorted_tables
