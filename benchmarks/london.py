"""The London evening, served by the real wiring from a temporary home."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figure import SHARED
from bot.clock import Clock
from bot.settings import Settings
from bot.store.sql.database import open_database
from bot.wiring.services import Components, wire
from engine.domain.place import Point
from engine.domain.programme import Programme

FRIDAY = datetime(2025, 1, 24, 17, tzinfo=UTC)
LISTINGS = SHARED / "data/london-2025-01"
REPLAY = {
    "offline": True,
    "now": FRIDAY,
    "showtimes": "clusterflick",
    "clusterflick_url": str(LISTINGS),
    "films_file": LISTINGS / "films.csv",
}
MESSAGES = (
    "long day, something funny after 8",
    "anything good tonight?",
    "feeling a bit low, no horror please",
    "just got promoted!! something exciting, under two hours",
    "with my 9 year old tomorrow afternoon",
    "so bored. a thriller, out by 11",
    "date night, something romantic around 8",
    "stressed about work, something like Arrival",
    "a classic, late show",
    "I need captions, saturday evening",
)


@asynccontextmanager
async def london(**settings: object) -> AsyncIterator[Components]:
    with TemporaryDirectory() as home:
        chosen = Settings(_env_file=None, home=Path(home), **(REPLAY | settings))
        with open_database(chosen) as database:
            async with wire(chosen, database, Clock(FRIDAY), serving=True) as wired:
                await wired.refresher.current()
                await wired.refresher.refresh_if_due()  # The second snapshot has read the synopses.
                yield wired


def somewhere(programme: Programme, chance: random.Random) -> Point:
    """People live where the cinemas are: about a kilometre and a half from one of them."""
    cinema = chance.choice(list(programme.cinemas.values()))
    return Point(cinema.point.lat + chance.gauss(0, 0.011), cinema.point.lon + chance.gauss(0, 0.018))
