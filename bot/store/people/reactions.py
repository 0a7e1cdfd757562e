"""One-line reactions to films, from people who agreed that theirs may be kept."""

from sqlalchemy import Column, Connection, Table, Text, select

from bot.store.sql.database import upsert
from bot.store.sql.schema import Id, Moment, metadata
from engine.fingerprint.reviews.counts import Review

reactions = Table(
    "reactions",
    metadata,
    Column("user_id", Id, primary_key=True),
    Column("film_id", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("at", Moment, nullable=False),
)


def save_reaction(connection: Connection, user_id: int, review: Review) -> None:
    row = {"user_id": user_id, "film_id": review.film_id, "text": review.text, "at": review.at}
    upsert(connection, reactions, [row])


def drop_reaction(connection: Connection, user_id: int, film_id: str) -> None:
    connection.execute(reactions.delete().filter_by(user_id=user_id, film_id=film_id))


def all_reactions(connection: Connection) -> list[Review]:
    return [Review(row.film_id, row.text, row.at) for row in connection.execute(select(reactions))]
