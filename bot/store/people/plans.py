"""The showings that people said they are going to. A plan holds no place of theirs, and no travel time."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Column, Connection, Table, Text, select

from bot.store.sql.database import upsert
from bot.store.sql.schema import Id, Moment, metadata
from bot.store.sql.values import Value
from engine.domain.film import FilmRef
from engine.domain.listing import Access, Cinema
from engine.domain.programme import Audience

KEPT_AFTER_START = timedelta(days=14)  # Long enough for a late answer to "how was it?".


@dataclass(frozen=True, slots=True)
class Plan:
    showing_id: str
    film_id: str
    ref: FilmRef
    cinema: Cinema
    starts: datetime
    ends: datetime  # Approximate.
    context: dict[str, str]
    listed_by: dict[str, datetime] = field(default_factory=dict)  # The cinema's sources, with their listings' dates.
    sold_out: bool = False  # And they know it.
    # The showing's own terms, which another time offered in its place should match.
    minimum_age: int | None = None
    audience: Audience | None = None
    access: frozenset[Access] = frozenset()
    step_free: bool = False  # The way there has to be, though the request that said so may be gone by the day.

    @property
    def local_start(self) -> datetime:
        return self.starts.astimezone(ZoneInfo(self.cinema.zone))


plans = Table(
    "plans",
    metadata,
    Column("user_id", Id, primary_key=True),
    Column("showing_id", Text, primary_key=True),
    Column("plan", Value(Plan), nullable=False),
    Column("expires", Moment, nullable=False, index=True),
)


def load_plan(connection: Connection, user_id: int, showing_id: str) -> Plan | None:
    plan: Plan | None = connection.scalar(select(plans.c.plan).filter_by(user_id=user_id, showing_id=showing_id))
    return plan


def plans_of(connection: Connection, user_id: int) -> list[Plan]:
    return list(connection.scalars(select(plans.c.plan).filter_by(user_id=user_id)))


def upcoming_plans(connection: Connection, now: datetime) -> list[tuple[int, Plan]]:
    """Everyone's, with their owners."""
    rows = connection.execute(select(plans.c.user_id, plans.c.plan).where(plans.c.expires > now + KEPT_AFTER_START))
    return [(row.user_id, row.plan) for row in rows]


def save_plan(connection: Connection, user_id: int, plan: Plan) -> None:
    row = {"user_id": user_id, "showing_id": plan.showing_id, "plan": plan, "expires": plan.starts + KEPT_AFTER_START}
    upsert(connection, plans, [row])


def drop_plan(connection: Connection, user_id: int, showing_id: str) -> None:
    connection.execute(plans.delete().filter_by(user_id=user_id, showing_id=showing_id))
