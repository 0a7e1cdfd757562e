"""Daily counts for `matinee stats`, which name nobody."""

from datetime import date
from enum import StrEnum

from sqlalchemy import BigInteger, Column, Connection, Date, Table, Text, bindparam, func, select

from bot.store.sql.schema import metadata

tallies = Table(
    "tallies",
    metadata,
    Column("day", Date, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("total", BigInteger, nullable=False),
)

_ADD_ONE = (
    tallies.update()
    .where(tallies.c.day == bindparam("on"), tallies.c.name == bindparam("of"))
    .values(total=tallies.c.total + 1)
)


class Incident(StrEnum):
    SET_ASIDE = "updates set aside"
    TURNED_AWAY = "updates turned away"
    UNDELIVERABLE = "replies undeliverable"


def count(connection: Connection, name: str, day: date) -> None:
    if not connection.execute(_ADD_ONE, {"on": day, "of": name}).rowcount:
        connection.execute(tallies.insert(), {"day": day, "name": name, "total": 1})


def counted_since(connection: Connection, day: date) -> dict[str, int]:
    totals = select(tallies.c.name, func.sum(tallies.c.total)).where(tallies.c.day >= day).group_by(tallies.c.name)
    return {name: int(total) for name, total in connection.execute(totals)}
