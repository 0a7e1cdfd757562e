"""Things to do later. A job that falls due comes back to its feature as an event."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, Connection, Table, Text, bindparam, func, or_, select

from bot.messages.event import FIRST_LOCAL_ID, LOCAL_USER, Event, Trigger
from bot.store.queues.chats import blocked_chats
from bot.store.sql.database import upsert
from bot.store.sql.schema import Id, Moment, metadata

jobs = Table(
    "jobs",
    metadata,
    Column("key", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("chat_id", Id, nullable=False),
    Column("user_id", Id, nullable=False, index=True),
    Column("due", Moment, nullable=False, index=True),
    Column("payload", Text, nullable=False),
)

BATCH = 200
_LOCAL = or_(jobs.c.chat_id == LOCAL_USER, func.abs(jobs.c.chat_id) >= FIRST_LOCAL_ID)
_DUE = (
    select(jobs)
    .where(jobs.c.due <= bindparam("now"), jobs.c.chat_id.not_in(select(blocked_chats.c.chat_id)))
    .order_by(jobs.c.due, jobs.c.key)
    .limit(BATCH)
)


@dataclass(frozen=True, slots=True)
class DueJob:
    key: str
    event: Event


def schedule(
    connection: Connection, *, key: str, kind: str, chat_id: int, user_id: int, due: datetime, payload: str = ""
) -> None:
    """Set a job, in place of any with the same key."""
    row = {"key": key, "kind": kind, "chat_id": chat_id, "user_id": user_id, "due": due, "payload": payload}
    upsert(connection, jobs, [row])


def cancel(connection: Connection, key: str) -> None:
    connection.execute(jobs.delete().where(jobs.c.key == key))


def due_jobs(connection: Connection, now: datetime, *, local: bool) -> list[DueJob]:
    """The terminal's jobs or Telegram's, oldest first. Those of a chat that has blocked the bot wait."""
    return [
        DueJob(row.key, Event(Trigger.JOB, row.chat_id, row.user_id, row.kind, row.payload, in_group=row.chat_id < 0))
        for row in connection.execute(_DUE.where(_LOCAL if local else ~_LOCAL), {"now": now})
    ]
