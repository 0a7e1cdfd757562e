"""What each person has asked the bot to remember."""

import secrets
from dataclasses import dataclass, field

from sqlalchemy import Column, Connection, Table, Text, bindparam, select

from bot.store.sql.database import upsert
from bot.store.sql.schema import Id, metadata
from bot.store.sql.values import Value
from engine.domain.listing import Access
from engine.domain.place import Mode, Place


@dataclass(frozen=True, slots=True)
class Preferences:
    places: dict[str, Place] = field(default_factory=dict)  # By lower-case name, such as "home".
    mode: Mode | None = None
    within_minutes: int | None = None
    favourite_cinemas: frozenset[str] = frozenset()
    excluded_cinemas: frozenset[str] = frozenset()
    age_limit: int | None = None
    languages: frozenset[str] = frozenset()  # Only films in these are offered. Empty means any.
    access: frozenset[Access] = frozenset()
    avoided_themes: frozenset[str] = frozenset()  # Keys of themes.
    avoided_words: frozenset[str] = frozenset()  # Other subjects, as typed.
    leaning_to_match: int = 0  # Times that they chose to match a low mood, less the times that they chose to lift it.
    accounts: dict[str, str] = field(default_factory=dict)  # Handles, by network.
    cares_about: frozenset[str] = frozenset()  # Of CRITERIA.
    follow_ups: bool = True
    watch_alerts: bool | None = None  # None until they have chosen.
    answered: bool = False  # They have had a first answer, and with it the offer of a taste round.


@dataclass(frozen=True, slots=True)
class Person:
    preferences: Preferences = Preferences()
    taste_version: str = ""  # Changes whenever their viewings, lists or associations do.


people = Table(
    "people",
    metadata,
    Column("user_id", Id, primary_key=True, autoincrement=False),
    Column("preferences", Value(Preferences)),
    Column("taste_version", Text),
)

_ONE = select(people).where(people.c.user_id == bindparam("user"))


def load_person(connection: Connection, user_id: int) -> Person:
    row = connection.execute(_ONE, {"user": user_id}).first()
    return Person(row.preferences or Preferences(), row.taste_version or "") if row else Person()


def save_preferences(connection: Connection, user_id: int, preferences: Preferences) -> None:
    upsert(connection, people, [{"user_id": user_id, "preferences": preferences}])


def mark_taste_changed(connection: Connection, user_id: int) -> None:
    upsert(connection, people, [{"user_id": user_id, "taste_version": secrets.token_hex(8)}])
