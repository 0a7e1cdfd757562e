"""Every row about one person: the same rows that forgetting them deletes."""

from typing import Any

from sqlalchemy import Connection, String, or_, select

from bot.store.people.forgotten import id_columns
from bot.store.sql.schema import all_tables

_IN_TRANSIT = ("inbox", "outbox")  # These hold only the messages now being handled.


def rows_about(connection: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for table in all_tables():
        theirs = [
            column == (str(user_id) if isinstance(column.type, String) else user_id) for column in id_columns(table)
        ]
        if theirs and table.name not in _IN_TRANSIT:
            names = [str(column.name) for column in table.c]  # SQLAlchemy's own kind of string is slow to serialise.
            found[table.name] = [
                dict(zip(names, row, strict=True)) for row in connection.execute(select(table).where(or_(*theirs)))
            ]
    return {name: rows for name, rows in found.items() if rows}
