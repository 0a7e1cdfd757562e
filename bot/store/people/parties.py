"""Group nights. A guest's place is kept until the evening that they joined for is over, and no longer."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, Connection, Integer, Table, Text, select

from bot.store.sql.database import upsert
from bot.store.sql.schema import NOT_BACKED_UP, Id, Moment, metadata
from bot.store.sql.values import Value
from engine.domain.request import Request, Wishes


@dataclass(frozen=True, slots=True)
class GroupNight:
    token: str  # Unguessable: whoever has it can join.
    chat_id: int
    expires: datetime
    request: Request  # The time and wishes given in the group. Needs have owners, and are in `group_needs`.
    poll: str = ""  # The tag of the open poll.
    options: tuple[str, ...] = ()  # Its showings.
    votes: tuple[int, ...] = ()  # Each option's total, if the poll is an anonymous one, as 0.1.0 sent them.


@dataclass(frozen=True, slots=True)
class Guest:
    request: Request  # Given in private.
    expires: datetime
    vote: int | None = None  # An option of the open poll.


nights = Table(
    "nights",
    metadata,
    Column("token", Text, primary_key=True),
    Column("chat_id", Id, nullable=False, index=True),
    Column("expires", Moment, nullable=False),
    Column("request", Value(Request), nullable=False),
    Column("poll", Text, nullable=False),
    Column("options", Value(tuple[str, ...]), nullable=False),
    Column("votes", Value(tuple[int, ...]), nullable=False),
    info=NOT_BACKED_UP,
)
guests = Table(
    "guests",
    metadata,
    Column("token", Text, primary_key=True),
    Column("user_id", Id, primary_key=True),
    Column("request", Value(Request), nullable=False),
    Column("expires", Moment, nullable=False),
    Column("vote", Integer),
    info=NOT_BACKED_UP,
)
# The age limits and access needs that each person has stated in the group, whether or not they have joined.
group_needs = Table(
    "group_needs",
    metadata,
    Column("token", Text, primary_key=True),
    Column("user_id", Id, primary_key=True),
    Column("needs", Value(Wishes), nullable=False),
    Column("expires", Moment, nullable=False),
    info=NOT_BACKED_UP,
)


def find_night(connection: Connection, now: datetime, /, **key: object) -> GroupNight | None:
    """By `token` or by `chat_id`."""
    row = connection.execute(select(nights).filter_by(**key).where(nights.c.expires > now)).first()
    return GroupNight(*row) if row else None


def nights_of(connection: Connection, user_id: int, now: datetime) -> list[GroupNight]:
    """Those that the user has joined."""
    joined = select(guests.c.token).where(guests.c.user_id == user_id, guests.c.expires > now)
    return [GroupNight(*row) for row in connection.execute(select(nights).where(nights.c.token.in_(joined)))]


def save_night(connection: Connection, night: GroupNight) -> None:
    """A group has one night at a time. Its votes start again, and an earlier end shortens every guest's stay."""
    others = (nights.c.chat_id == night.chat_id) & (nights.c.token != night.token)
    for table in (guests, group_needs):
        connection.execute(table.delete().where(table.c.token.in_(select(nights.c.token).where(others))))
    connection.execute(nights.delete().where(others))
    its_guests = guests.update().filter_by(token=night.token)
    connection.execute(its_guests.values(vote=None))
    connection.execute(its_guests.where(guests.c.expires > night.expires).values(expires=night.expires))
    connection.execute(group_needs.update().filter_by(token=night.token).values(expires=night.expires))
    upsert(connection, nights, [{name: getattr(night, name) for name in nights.c.keys()}])  # noqa: SIM118


def save_totals(connection: Connection, night: GroupNight) -> None:
    connection.execute(nights.update().filter_by(token=night.token, poll=night.poll).values(votes=night.votes))


def close_poll(connection: Connection, token: str) -> None:
    connection.execute(nights.update().filter_by(token=token).values(poll="", options=(), votes=()))


def guests_of(connection: Connection, token: str, now: datetime) -> dict[int, Guest]:
    rows = connection.execute(
        select(guests).filter_by(token=token).where(guests.c.expires > now).order_by(guests.c.user_id)
    )
    return {row.user_id: Guest(row.request, row.expires, row.vote) for row in rows}


def join(connection: Connection, user_id: int, night: GroupNight, request: Request) -> None:
    row = {"token": night.token, "user_id": user_id, "request": request, "expires": night.expires}
    upsert(connection, guests, [row])


def update_guest(connection: Connection, user_id: int, token: str, /, **fields: object) -> None:
    connection.execute(guests.update().filter_by(token=token, user_id=user_id).values(**fields))


def leave(connection: Connection, user_id: int, token: str) -> None:
    for table in (guests, group_needs):
        connection.execute(table.delete().filter_by(token=token, user_id=user_id))


def needs_of(connection: Connection, token: str) -> dict[int, Wishes]:
    return {row.user_id: row.needs for row in connection.execute(select(group_needs).filter_by(token=token))}


def save_needs(connection: Connection, user_id: int, night: GroupNight, needs: Wishes) -> None:
    connection.execute(group_needs.delete().filter_by(token=night.token, user_id=user_id))
    if needs != Wishes():
        row = {"token": night.token, "user_id": user_id, "needs": needs, "expires": night.expires}
        connection.execute(group_needs.insert().values(row))
