"""An operator's commands, on a small store and on one ten times the size."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figure import Figure
from benchmarks.recommend import add_crowd
from benchmarks.startup import seconds
from bot.settings import Settings
from bot.store.sql.database import open_database

FEW, MANY = 10_000, 100_000


def run() -> list[Figure]:
    few, many = _timed(FEW), _timed(MANY)
    return [
        Figure(
            f"`matinee {command}` with {MANY:,} users, who have rated five films each",
            f"{many[command]:.1f} s",
            f"a tenth of them: {few[command]:.1f} s",
            "at most 10 times",
            many[command] <= 10 * few[command],
        )
        for command in few
    ]


def _timed(users: int) -> dict[str, float]:
    with TemporaryDirectory() as home:
        with open_database(Settings(_env_file=None, home=Path(home))) as database:
            asyncio.run(database.transact(add_crowd, [], users))
        file = str(Path(home) / "backup")
        commands = (("backup", file), ("restore", file), ("stats",), ("evaluate", "--folds", "2"), ("train",))
        return {command[0]: seconds(home, *command, runs=1) for command in commands}
