"""Group nights. Each lasts until its evening is over, and takes its members' places with it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, Connection, Table, Text, select

from bot.store.database import upsert
from bot.store.schema import NOT_BACKED_UP, Id, Moment, metadata
from bot.store.values import Value
from engine.domain.request import Request


@dataclass(frozen=True, slots=True)
class Night:
    token: str  # Unguessable: whoever has it can join.
    chat_id: int
    expires: datetime
    request: Request  # The time and wishes given in the group.
    poll: str = ""  # The tag of the open poll.
    options: tuple[str, ...] = ()  # Its showings.
    votes: tuple[int, ...] = ()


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
    info=NOT_BACKED_UP,
)


def find_night(connection: Connection, now: datetime, /, **key: object) -> Night | None:
    """By `token` or by `chat_id`."""
    row = connection.execute(select(nights).filter_by(**key).where(nights.c.expires > now)).first()
    return Night(*row) if row else None


def save_night(connection: Connection, night: Night) -> None:
    """A group has one night at a time."""
    others = (nights.c.chat_id == night.chat_id) & (nights.c.token != night.token)
    connection.execute(guests.delete().where(guests.c.token.in_(select(nights.c.token).where(others))))
    connection.execute(nights.delete().where(others))
    connection.execute(guests.update().filter_by(token=night.token).values(expires=night.expires))
    upsert(connection, nights, [{name: getattr(night, name) for name in nights.c.keys()}])  # noqa: SIM118


def count_votes(connection: Connection, night: Night) -> None:
    connection.execute(nights.update().filter_by(token=night.token, poll=night.poll).values(votes=night.votes))


def close_poll(connection: Connection, token: str) -> None:
    connection.execute(nights.update().filter_by(token=token).values(poll="", options=(), votes=()))


def guests_of(connection: Connection, token: str) -> dict[int, Request]:
    rows = connection.execute(select(guests).filter_by(token=token).order_by(guests.c.user_id))
    return {row.user_id: row.request for row in rows}


def join(connection: Connection, night: Night, user_id: int, request: Request) -> None:
    row = {"token": night.token, "user_id": user_id, "request": request, "expires": night.expires}
    upsert(connection, guests, [row])


def leave(connection: Connection, token: str, user_id: int) -> None:
    connection.execute(guests.delete().filter_by(token=token, user_id=user_id))
