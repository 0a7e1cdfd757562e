"""Replies that wait to be sent. A row is deleted once Telegram has it, so a crash can repeat it but not lose it."""

import json
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, replace

from sqlalchemy import Boolean, Column, Connection, Double, Index, LargeBinary, Table, Text, bindparam, select

from bot.messages.reply import Button, File, Reply
from bot.store.queues.chats import blocked_chats
from bot.store.queues.leases import StoreTime
from bot.store.sql.schema import Id, Serial, metadata

outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat_id", Id, nullable=False),
    Column("alert", Boolean, nullable=False),
    Column("reply", Text, nullable=False),
    Column("file", LargeBinary),
    Column("queued", Double, nullable=False),  # In `StoreTime`.
    Index(None, "alert", "id"),
    sqlite_autoincrement=True,
)

_ADD = outbox.insert().values(queued=StoreTime())
_REMOVE = outbox.delete().where(outbox.c.id == bindparam("id"))
_NEXT = (
    select(outbox, outbox.c.chat_id.in_(select(blocked_chats.c.chat_id)).label("blocked"))
    .where(outbox.c.chat_id.not_in(bindparam("busy", expanding=True)))
    .order_by(outbox.c.alert, outbox.c.id)
    .limit(bindparam("limit"))
)


@dataclass(frozen=True, slots=True)
class QueuedReply:
    id: int
    chat_id: int
    reply: Reply
    blocked: bool


def add(connection: Connection, replies: Iterable[Reply], *, chat_id: int) -> None:
    rows = [
        {
            "chat_id": chat_id if reply.chat_id is None else reply.chat_id,
            "alert": reply.alert,
            "reply": json.dumps(asdict(replace(reply, chat_id=None)) | {"file": reply.file and reply.file.name}),
            "file": reply.file and reply.file.content,
        }
        for reply in replies
    ]
    if rows:
        connection.execute(_ADD, rows)


def next_replies(connection: Connection, busy_chats: Collection[int], limit: int) -> list[QueuedReply]:
    """The next reply of each other chat: answers before alerts, then oldest first."""
    replies: dict[int, QueuedReply] = {}
    for row in connection.execute(_NEXT, {"busy": list(busy_chats), "limit": limit}).all():
        if row.chat_id not in replies:
            replies[row.chat_id] = QueuedReply(row.id, row.chat_id, _decode(row.reply, row.file), row.blocked)
    return list(replies.values())


def has_answers(connection: Connection) -> bool:
    return connection.scalar(select(outbox.c.id).where(~outbox.c.alert).limit(1)) is not None


def remove(connection: Connection, row_id: int) -> None:
    connection.execute(_REMOVE, {"id": row_id})


def _decode(body: str, content: bytes | None) -> Reply:
    fields = json.loads(body)
    fields.update(
        buttons=tuple(tuple(Button(**button) for button in row) for row in fields["buttons"]),
        file=None if content is None else File(fields["file"], content),
        poll=tuple(fields["poll"]),
    )
    return Reply(**fields)
