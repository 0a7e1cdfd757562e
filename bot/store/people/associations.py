"""Which films people chose in which mood."""

from collections.abc import Iterable

from sqlalchemy import Column, Connection, Table, Text, select

from bot.store.people.preferences import mark_taste_changed
from bot.store.sql.database import upsert
from bot.store.sql.schema import Id, metadata
from bot.store.sql.values import Value
from engine.domain.mood import Association

PICK = "pick"  # The source of an association made in the bot. Any other is a network's name.

associations = Table(
    "associations",
    metadata,
    Column("user_id", Id, primary_key=True),
    Column("source", Text, primary_key=True),
    Column("film_id", Text, primary_key=True),
    Column("emotions", Value(tuple[float, ...]), nullable=False),
)


def associations_of(connection: Connection, user_id: int) -> list[Association]:
    rows = connection.execute(select(associations).where(associations.c.user_id == user_id))
    return [Association(str(row.user_id), row.film_id, row.emotions) for row in rows]


def shared_associations(connection: Connection) -> list[Association]:
    """Only picks. Anyone can link any account, so what comes from one shapes nobody else's answers."""
    rows = connection.execute(select(associations).where(associations.c.source == PICK))
    return [Association(str(row.user_id), row.film_id, row.emotions) for row in rows]


def associate(connection: Connection, user_id: int, source: str, found: Iterable[Association]) -> None:
    latest = {each.film_id: each.emotions for each in found}
    rows = ({"user_id": user_id, "source": source, "film_id": id, "emotions": mood} for id, mood in latest.items())
    upsert(connection, associations, rows)
    mark_taste_changed(connection, user_id)


def dissociate(connection: Connection, user_id: int, source: str, film_id: str | None = None) -> None:
    theirs = associations.delete().where(associations.c.user_id == user_id, associations.c.source == source)
    connection.execute(theirs if film_id is None else theirs.where(associations.c.film_id == film_id))
    mark_taste_changed(connection, user_id)
