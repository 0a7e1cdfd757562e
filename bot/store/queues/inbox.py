"""Events that wait for their turn. A row is deleted by the transaction that applies it, so it is applied once."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import Boolean, Column, Connection, Double, Index, Integer, Table, Text, bindparam, exists, or_, select

from bot.messages.event import Event, Trigger
from bot.store.queues.leases import StoreTime, leases
from bot.store.sql.schema import Id, Moment, Serial, metadata
from engine.domain.place import Point

receipts = Table(
    "receipts",
    metadata,
    Column("key", Text, primary_key=True),  # Of an update already taken in, which Telegram may deliver again.
    Column("at", Moment, nullable=False),
)
inbox = Table(
    "inbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat_id", Id, nullable=False),
    Column("user_id", Id, nullable=False),
    Column("is_job", Boolean, nullable=False),
    Column("event", Text, nullable=False),
    Column("queued", Double, nullable=False),  # In `StoreTime`.
    Column("worker", Text),
    Column("claims", Integer, nullable=False),
    Index(None, "chat_id", "id"),
    Index(None, "is_job", "id"),
    sqlite_autoincrement=True,  # An id is never reused, so a late worker cannot finish a newer row.
)

SUSPECT_CLAIMS = 5

_earlier = inbox.alias("earlier")
_living_others = select(leases.c.holder).where(leases.c.until > StoreTime(), leases.c.holder != bindparam("me"))
_READY = (
    select(inbox)
    .where(
        ~exists().where(_earlier.c.chat_id == inbox.c.chat_id, _earlier.c.id < inbox.c.id),
        or_(inbox.c.worker.is_(None), inbox.c.worker.not_in(_living_others)),
        inbox.c.id.not_in(bindparam("in_hand", expanding=True)),
    )
    .order_by(inbox.c.is_job, inbox.c.id)
    .limit(bindparam("limit"))
)
_SUSPECT_IN_HAND = select(inbox.c.id).where(
    inbox.c.id.in_(bindparam("in_hand", expanding=True)), inbox.c.claims > SUSPECT_CLAIMS
)
_CLAIM = (
    inbox.update()
    .where(inbox.c.id.in_(bindparam("ids", expanding=True)))
    .values(worker=bindparam("me"), claims=inbox.c.claims + 1)
)
_ADD = inbox.insert().values(queued=StoreTime(), claims=0)
_FINISH = inbox.delete().where(inbox.c.id == bindparam("id")).returning(inbox.c.chat_id)
_SEEN = select(receipts.c.key).where(receipts.c.key == bindparam("key"))


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that is still on Telegram's servers."""

    file_id: str
    name: str
    size: int


@dataclass(frozen=True, slots=True)
class ClaimedEvent:
    id: int
    event: Event
    upload: Upload | None
    number: int  # Above 1, an earlier worker died with it in hand.


def acknowledge(connection: Connection, key: str, now: datetime) -> bool:
    """Note that an update arrived. False if it had before."""
    if connection.scalar(_SEEN, {"key": key}):
        return False
    connection.execute(receipts.insert(), {"key": key, "at": now})
    return True


def add(connection: Connection, event: Event, upload: Upload | None = None) -> None:
    body = json.dumps(asdict(event) | {"attachment": upload and asdict(upload)})
    row = {"chat_id": event.chat_id, "user_id": event.user_id, "is_job": event.trigger is Trigger.JOB, "event": body}
    connection.execute(_ADD, row)


def claim(connection: Connection, worker: str, in_hand: Collection[int], limit: int) -> list[ClaimedEvent]:
    """Take the first row of each chat, unless a living worker has it. People come before jobs.

    Rows that several workers have died with are taken one at a time, so that the blame falls on the right one.
    """
    ready = connection.execute(_READY, {"me": worker, "in_hand": list(in_hand), "limit": limit}).all()
    rows = [row for row in ready if row.claims < SUSPECT_CLAIMS]
    if len(rows) < len(ready) and not connection.scalar(_SUSPECT_IN_HAND, {"in_hand": list(in_hand)}):
        rows.append(next(row for row in ready if row.claims >= SUSPECT_CLAIMS))
    if rows:
        connection.execute(_CLAIM, {"me": worker, "ids": [row.id for row in rows]})
    return [ClaimedEvent(row.id, *_decode(row.event, row.chat_id), row.claims + 1) for row in rows]


def finish(connection: Connection, row_id: int) -> int | None:
    """Remove a row, and give its chat, which may have moved since. None if it was finished already."""
    chat_id: int | None = connection.scalar(_FINISH, {"id": row_id})
    return chat_id


def _decode(body: str, chat_id: int) -> tuple[Event, Upload | None]:
    fields = json.loads(body)
    upload = fields.pop("attachment")
    fields.update(
        trigger=Trigger(fields["trigger"]),
        chat_id=chat_id,
        point=fields["point"] and Point(**fields["point"]),
        votes=tuple(fields["votes"]),
    )
    return Event(**fields), upload and Upload(**upload)
