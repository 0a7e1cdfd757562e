"""A random id that a database shares with its backups, and with any database that is restored from one."""

import secrets

from sqlalchemy import Column, Connection, Table, Text, inspect, select

from bot.store.sql.schema import NOT_BACKED_UP, metadata

# A backup and a restore carry the id over themselves, as it is not among the rows that they count.
installation = Table("installation", metadata, Column("id", Text, primary_key=True), info=NOT_BACKED_UP)


def installation_id(connection: Connection) -> str | None:
    """None until the first backup, and in a backup of revision 0002."""
    return connection.scalar(select(installation)) if inspect(connection).has_table(installation.name) else None


def ensure_id(connection: Connection, chosen: str | None = None) -> str:
    if not (found := installation_id(connection)):
        found = chosen or secrets.token_hex(16)
        connection.execute(installation.insert(), {"id": found})
    return found
