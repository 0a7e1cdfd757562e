"""Erases a person, and keeps just enough to erase them again from an older backup."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Column, Connection, String, Table, func, or_, select

from bot.store.people.forgotten_log import Erasure, forgotten
from bot.store.sql.database import upsert
from bot.store.sql.schema import all_tables
from bot.store.sql.writer import scrub_on_commit


def forget(connection: Connection, user_id: int, now: datetime) -> None:
    """A turn's replies are queued after its changes, so its goodbye is still sent."""
    erase(connection, user_id, keep_new_messages=True)
    salt = connection.scalar(select(forgotten.c.salt).limit(1)) or secrets.token_hex(16)
    upsert(connection, forgotten, [{"digest": digest(salt, user_id), "at": now, "salt": salt}])


def erase(connection: Connection, user_id: int, *, keep_new_messages: bool) -> None:
    """Delete every row with their `user_id`, or with their private chat's `chat_id`, which is the same number."""
    for table in reversed(all_tables()):
        theirs = [
            column == (str(user_id) if isinstance(column.type, String) else user_id) for column in id_columns(table)
        ]
        if theirs:
            delete = table.delete().where(or_(*theirs))
            # What they have sent since asking is a fresh start, and is owed its answer.
            connection.execute(delete.where(table.c.is_job) if keep_new_messages and table.name == "inbox" else delete)
    scrub_on_commit(connection)


def id_columns(table: Table) -> list[Column[object]]:
    return [column for column in table.c if column.name in ("user_id", "chat_id")]


def digest(salt: str, user_id: int | str) -> str:
    return hashlib.sha256(f"{salt}:{user_id}".encode()).hexdigest()


def forgotten_among(user_ids: Collection[int | str], erased: Collection[Erasure]) -> set[int]:
    salts, digests = {one.salt for one in erased}, {one.digest for one in erased}
    return {int(user_id) for user_id in user_ids if any(digest(salt, user_id) in digests for salt in salts)}


def last_forgotten_at(connection: Connection) -> datetime | None:
    last: datetime | None = connection.scalar(select(func.max(forgotten.c.at)))
    return last
