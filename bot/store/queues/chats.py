"""What Telegram has told us about chats: who blocked the bot, where each poll is, and which groups moved."""

from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import Column, Connection, Table, Text, bindparam, select

from bot.store.sql.database import upsert
from bot.store.sql.schema import Id, Moment, all_tables, metadata

blocked_chats = Table(
    "blocked_chats",
    metadata,
    Column("chat_id", Id, primary_key=True, autoincrement=False),
    Column("at", Moment, nullable=False),
)
sent_polls = Table(
    "sent_polls",
    metadata,
    Column("poll_id", Text, primary_key=True),
    Column("chat_id", Id, nullable=False),
    Column("message_id", Id, nullable=False),
    Column("tag", Text, nullable=False),
    Column("at", Moment, nullable=False),
)

_UNBLOCK = blocked_chats.delete().where(blocked_chats.c.chat_id == bindparam("chat"))


@dataclass(frozen=True, slots=True)
class SentPoll:
    poll_id: str
    chat_id: int
    message_id: int
    tag: str
    at: datetime


def block(connection: Connection, chat_id: int, now: datetime) -> None:
    upsert(connection, blocked_chats, [{"chat_id": chat_id, "at": now}])


def unblock(connection: Connection, chat_id: int) -> None:
    connection.execute(_UNBLOCK, {"chat": chat_id})


def remember_poll(connection: Connection, poll: SentPoll) -> None:
    upsert(connection, sent_polls, [asdict(poll)])


def find_poll(connection: Connection, poll_id: str) -> SentPoll | None:
    row = connection.execute(select(sent_polls).where(sent_polls.c.poll_id == poll_id)).first()
    return SentPoll(*row) if row else None


def move_chat(connection: Connection, old: int, new: int) -> None:
    """Follow a group that became a supergroup. Where both have rows under a key, the old group's are kept."""
    for table in all_tables():
        if "chat_id" not in table.c:
            continue
        if table.c.chat_id.primary_key and connection.execute(select(table).where(table.c.chat_id == old)).first():
            connection.execute(table.delete().where(table.c.chat_id == new))
        connection.execute(table.update().where(table.c.chat_id == old).values(chat_id=new))
