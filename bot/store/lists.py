"""The films that each person wants to see, and those that they have turned down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Boolean, Column, Connection, Table, Text, select

from bot.store.database import upsert
from bot.store.people import mark_taste_changed
from bot.store.schema import Id, metadata
from bot.store.values import Value
from engine.domain.film import FilmRef


class ListName(StrEnum):
    WATCHLIST = "watchlist"
    DECLINED = "declined"


@dataclass(frozen=True, slots=True)
class Listed:
    film_id: str
    ref: FilmRef
    told: bool = False  # They have had the one alert for it.


lists = Table(
    "lists",
    metadata,
    Column("user_id", Id, primary_key=True),
    Column("film_id", Text, primary_key=True, index=True),
    Column("list", Text, nullable=False),
    Column("ref", Value(FilmRef), nullable=False),
    Column("told", Boolean, nullable=False),
)


def on_list(connection: Connection, user_id: int, name: ListName) -> list[Listed]:
    theirs = select(lists).where(lists.c.user_id == user_id, lists.c.list == name).order_by(lists.c.film_id)
    return [Listed(row.film_id, row.ref, row.told) for row in connection.execute(theirs)]


def put_on_list(connection: Connection, user_id: int, name: ListName, films: Sequence[Listed]) -> None:
    """A film is on one list at a time."""
    if films:
        rows = ({"user_id": user_id, "film_id": f.film_id, "list": name, "ref": f.ref, "told": f.told} for f in films)
        upsert(connection, lists, rows)
        mark_taste_changed(connection, user_id)


def take_off_lists(connection: Connection, user_id: int, film_ids: Iterable[str]) -> None:
    connection.execute(lists.delete().where(lists.c.user_id == user_id, lists.c.film_id.in_(film_ids)))
    mark_taste_changed(connection, user_id)
