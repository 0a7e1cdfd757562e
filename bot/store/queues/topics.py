"""In a group with topics, the topic of the bot's latest buttons. What no message there asked for goes to it."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Column, Connection, Table, select

from bot.messages.reply import Reply
from bot.store.sql.database import upsert
from bot.store.sql.schema import NOT_BACKED_UP, Id, metadata

topics = Table(
    "topics",
    metadata,
    Column("chat_id", Id, primary_key=True, autoincrement=False),
    Column("topic", Id, nullable=False),
    info=NOT_BACKED_UP,
)


def assign_topics(connection: Connection, replies: Sequence[Reply], chat_id: int, asked_in: int | None) -> list[Reply]:
    """`chat_id` and `asked_in` are the event's chat and topic."""
    assigned = []
    for reply in replies:
        to = chat_id if reply.chat_id is None else reply.chat_id
        if to == chat_id and asked_in is not None:
            topic = asked_in
            if to < 0 and (reply.poll or any(button.data for row in reply.buttons for button in row)):
                _remember(connection, to, topic)
        else:
            topic = (to < 0 and connection.scalar(select(topics.c.topic).filter_by(chat_id=to))) or 0
        assigned.append(replace(reply, topic=topic))
    return assigned


def _remember(connection: Connection, chat_id: int, topic: int) -> None:
    if topic:
        upsert(connection, topics, [{"chat_id": chat_id, "topic": topic}])
    else:
        connection.execute(topics.delete().filter_by(chat_id=chat_id))
