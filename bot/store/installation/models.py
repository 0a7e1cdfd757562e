"""The rating model in use, kept where every worker can pick it up."""

import time

from sqlalchemy import BigInteger, Column, Connection, LargeBinary, Table, select

from bot.store.sql.schema import metadata

models = Table(
    "models",
    metadata,
    Column("version", BigInteger, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
)


def publish(connection: Connection, content: bytes) -> int:
    """Replace the model. Versions follow the time, so that one is not reused after a restore."""
    version = max(int(time.time()), (current_version(connection) or 0) + 1)
    connection.execute(models.delete())
    connection.execute(models.insert(), {"version": version, "content": content})
    return version


def current_version(connection: Connection) -> int | None:
    version: int | None = connection.scalar(select(models.c.version))
    return version


def current_content(connection: Connection) -> bytes | None:
    content: bytes | None = connection.scalar(select(models.c.content))
    return content
