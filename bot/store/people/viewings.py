"""What each person has seen and what they made of it: one row for each person and film."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime

from sqlalchemy import Column, Connection, Double, Table, Text, select

from bot.store.people.preferences import mark_taste_changed
from bot.store.sql.database import upsert
from bot.store.sql.schema import Id, Moment, metadata
from bot.store.sql.values import Value
from engine.domain.film import Film, FilmRef
from engine.domain.people import Viewing
from engine.identity.index import FilmIndex, new_film


@dataclass(frozen=True, slots=True)
class StoredViewing:
    film_id: str
    ref: FilmRef  # As it was given, so that a film unknown then can be matched later.
    rating: float | None = None
    criteria: dict[str, float] = field(default_factory=dict)
    context: dict[str, str] = field(default_factory=dict)
    at: datetime | None = None
    source: str = "chat"  # Or the service that it was imported from.

    def viewing(self, known: FilmIndex) -> Viewing:
        return Viewing(find_film(known, self.film_id, self.ref), self.rating, self.criteria, self.context, self.at)

    def precedence(self) -> tuple[bool, float]:
        """Of two rows that turn out to be of one film, the greater counts: the rated one, or else the later."""
        return self.rating is not None, self.at.timestamp() if self.at else 0


viewings = Table(
    "viewings",
    metadata,
    Column("user_id", Id, primary_key=True),
    Column("film_id", Text, primary_key=True, index=True),
    Column("ref", Value(FilmRef), nullable=False),
    Column("rating", Double),
    Column("criteria", Value(dict[str, float]), nullable=False),
    Column("context", Value(dict[str, str]), nullable=False),
    Column("at", Moment),
    Column("source", Text, nullable=False),
)

_FIELDS = [each.name for each in fields(StoredViewing)]


def find_film(known: FilmIndex, film_id: str, ref: FilmRef) -> Film:
    """The film of a stored row. One that is still unknown has only what its reference says."""
    return known.get(film_id) or known.resolve(ref) or replace(new_film(ref), id=film_id)


def seen_by(connection: Connection, user_id: int, film_id: str | None = None) -> list[StoredViewing]:
    theirs = select(viewings).where(viewings.c.user_id == user_id).order_by(viewings.c.film_id)
    rows = connection.execute(theirs if film_id is None else theirs.where(viewings.c.film_id == film_id))
    return [StoredViewing(*row[1:]) for row in rows]


def any_rating(connection: Connection) -> bool:
    return connection.scalar(select(viewings.c.rating).where(viewings.c.rating.is_not(None)).limit(1)) is not None


def all_viewings(connection: Connection, known: FilmIndex) -> list[tuple[str, Viewing]]:
    """Everyone's ratings, each with its user."""
    rated = select(viewings).where(viewings.c.rating.is_not(None)).order_by(viewings.c.user_id, viewings.c.film_id)
    return [(str(row[0]), StoredViewing(*row[1:]).viewing(known)) for row in connection.execute(rated)]


def record(connection: Connection, user_id: int, news: StoredViewing) -> None:
    """Add what was just said of a film to what was known."""
    for old in seen_by(connection, user_id, news.film_id):
        if news.rating is None:
            news = replace(news, rating=old.rating, at=old.at, source=old.source)
        news = replace(news, criteria=old.criteria | news.criteria, context=news.context or old.context)
    save_seen(connection, user_id, [news])


def save_seen(connection: Connection, user_id: int, rows: Sequence[StoredViewing]) -> None:
    if rows:
        upsert(connection, viewings, ({"user_id": user_id} | {n: getattr(row, n) for n in _FIELDS} for row in rows))
        mark_taste_changed(connection, user_id)


def unsee(connection: Connection, user_id: int, film_id: str) -> None:
    connection.execute(viewings.delete().filter_by(user_id=user_id, film_id=film_id))
    mark_taste_changed(connection, user_id)


def unsee_if_assumed(connection: Connection, user_id: int, film_id: str, starts: datetime) -> None:
    """Take back a viewing that rests only on a plan to go at that time."""
    if any(row.rating is None and row.at == starts for row in seen_by(connection, user_id, film_id)):
        unsee(connection, user_id, film_id)
