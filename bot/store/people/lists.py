"""The films that each person wants to see, and those that they have turned down."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Boolean, Column, Connection, Table, Text, or_, select

from bot.store.people.preferences import mark_taste_changed
from bot.store.people.viewings import viewings
from bot.store.sql.database import upsert
from bot.store.sql.schema import Id, Moment, metadata
from bot.store.sql.values import Value
from engine.domain.film import FilmRef


class ListName(StrEnum):
    WATCHLIST = "watchlist"
    DECLINED = "declined"


@dataclass(frozen=True, slots=True)
class ListEntry:
    film_id: str
    ref: FilmRef
    told: bool = False  # They have had the one alert for it.
    at: datetime | None = None  # When it was listed.


lists = Table(
    "lists",
    metadata,
    Column("user_id", Id, primary_key=True),
    Column("film_id", Text, primary_key=True, index=True),
    Column("list", Text, nullable=False),
    Column("ref", Value(FilmRef), nullable=False),
    Column("told", Boolean, nullable=False),
    Column("at", Moment),
)

_LISTED = select(lists.c.film_id, lists.c.ref, lists.c.told, lists.c.at).order_by(lists.c.film_id)
_SEEN_SINCE = (
    select(viewings.c.film_id)
    .where(viewings.c.user_id == lists.c.user_id, viewings.c.film_id == lists.c.film_id)
    .where(or_(lists.c.at.is_(None), viewings.c.at >= lists.c.at))
    .exists()
)


def on_list(connection: Connection, user_id: int, name: ListName) -> list[ListEntry]:
    return [ListEntry(*row) for row in connection.execute(_LISTED.filter_by(user_id=user_id, list=name))]


def still_wanted(connection: Connection, user_id: int) -> list[ListEntry]:
    """The watchlist, without the films seen since. One that was listed after it was seen is wanted again."""
    theirs = _LISTED.filter_by(user_id=user_id, list=ListName.WATCHLIST).where(~_SEEN_SINCE)
    return [ListEntry(*row) for row in connection.execute(theirs)]


def put_on_list(connection: Connection, user_id: int, name: ListName, films: Sequence[ListEntry]) -> None:
    """A film is on one list at a time."""
    if films:
        theirs = {"user_id": user_id, "list": name}
        upsert(
            connection,
            lists,
            (theirs | {"film_id": f.film_id, "ref": f.ref, "told": f.told, "at": f.at} for f in films),
        )
        mark_taste_changed(connection, user_id)


def mark_told(connection: Connection, user_id: int, film_ids: Collection[str]) -> None:
    connection.execute(
        lists.update().where(lists.c.user_id == user_id, lists.c.film_id.in_(film_ids)).values(told=True)
    )


def take_off_list(connection: Connection, user_id: int, name: ListName, film_ids: Collection[str]) -> None:
    connection.execute(lists.delete().filter_by(user_id=user_id, list=name).where(lists.c.film_id.in_(film_ids)))
    mark_taste_changed(connection, user_id)


def clear_watchlist(connection: Connection, user_id: int) -> None:
    connection.execute(lists.delete().filter_by(user_id=user_id, list=ListName.WATCHLIST))
