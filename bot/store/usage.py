"""How often picks are offered, taken and liked."""

from datetime import UTC, datetime
from enum import StrEnum

from sqlalchemy import Connection

from bot.store import tallies


class Use(StrEnum):
    OFFERED = "answers with picks"
    TAKEN = "picks taken"
    RATED = "picks rated"
    LIKED = "picks liked"


def count_use(connection: Connection, use: Use, now: datetime) -> None:
    tallies.count(connection, use, now.astimezone(UTC).date())


def usage_since(connection: Connection, since: datetime) -> dict[Use, int]:
    counted = tallies.counted_since(connection, since.astimezone(UTC).date())
    return {use: counted.get(use, 0) for use in Use}
