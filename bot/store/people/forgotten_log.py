"""Who has been forgotten, as salted hashes: in a table, and again in a file that outlasts a lost database."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Column, Connection, Engine, Table, Text, select

from bot.store.sql.engines import read_transaction, transaction
from bot.store.sql.schema import Moment, metadata

FILE_NAME = "forgotten.log"

forgotten = Table(
    "forgotten",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("at", Moment, primary_key=True),
    Column("salt", Text, nullable=False),
)


class Erasure(NamedTuple):
    digest: str
    at: datetime
    salt: str


def erasures(connection: Connection) -> set[Erasure]:
    return {Erasure(*row) for row in connection.execute(select(forgotten))}


def synchronise_log(engine: Engine, file: Path) -> None:
    """Give the table and the file each what only the other has."""
    logged = _read(file)
    with read_transaction(engine) as connection:
        stored = erasures(connection)
    if unlogged := stored - logged:
        with open(file, "a", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
            # Each begins its own line, in case a crash cut the last one short.
            stream.writelines(f"\n{one.digest} {one.salt} {one.at.isoformat()}" for one in unlogged)
            stream.flush()
            os.fsync(stream.fileno())
    if logged - stored:
        with transaction(engine) as connection:
            for missing in logged - erasures(connection):
                connection.execute(forgotten.insert(), missing._asdict())


def _read(file: Path) -> set[Erasure]:
    logged = set()
    for line in file.read_text(errors="replace").splitlines() if file.exists() else ():
        with suppress(ValueError):
            digest, salt, at = line.split()
            if (moment := datetime.fromisoformat(at)).tzinfo is UTC:
                logged.add(Erasure(digest, moment, salt))
    return logged
