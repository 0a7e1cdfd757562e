"""The fault test at full size. The PostgreSQL row needs TEST_POSTGRES_URL, which `.ci/postgres start` prints."""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figure import Figure
from tests.support.databases import empty_database
from tests.support.faults import survive_faults

CONVERSATIONS, KILLS = 200, 20


def run() -> list[Figure]:
    return [_survive("sqlite", "SQLite", workers=1), _survive("postgres", "PostgreSQL, three workers", workers=3)]


def _survive(kind: str, name: str, workers: int) -> Figure:
    work = f"{CONVERSATIONS} conversations through {KILLS} kills and failing services ({name})"
    if kind == "postgres" and "TEST_POSTGRES_URL" not in os.environ:
        return Figure(work, "not run: TEST_POSTGRES_URL is not set")
    with TemporaryDirectory() as folder, empty_database(kind, folder) as url:
        faults = survive_faults(url, Path(folder), conversations=CONVERSATIONS, kills=KILLS, workers=workers, seed=1)
        report = asyncio.run(faults)
    found = f"{len(report.problems)} problems; the first: {report.problems[0]}" if report.problems else "nothing lost"
    ours = f"{found}; {report.repeated} of {report.replies} replies were repeats"
    return Figure(work, ours, target="nothing lost or applied twice", met=not report.problems)
