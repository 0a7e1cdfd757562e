"""How often picks are offered, taken and liked."""

from datetime import UTC, datetime
from enum import StrEnum

from sqlalchemy import Connection

from bot.store.installation import incidents


class Use(StrEnum):
    OFFERED = "answers with picks"
    TAKEN = "picks taken"
    RATED = "picks rated"
    LIKED = "picks liked"


def count_use(connection: Connection, use: Use, now: datetime) -> None:
    incidents.count(connection, use, now.astimezone(UTC).date())


def usage_since(connection: Connection, since: datetime) -> dict[Use, int]:
    counted = incidents.counted_since(connection, since.astimezone(UTC).date())
    return {use: counted.get(use, 0) for use in Use}
