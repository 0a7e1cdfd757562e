"""Saves and loads the store. A backup is a SQLite file, whichever database it came from or goes to."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, Engine, Table, TableClause, TypeDecorator, column, func, inspect, select, table

from bot.store import leases
from bot.store.cache import cache
from bot.store.engines import (
    StoreUnavailableError,
    build_engine,
    connected,
    empty_log,
    snapshot,
    sqlite_file,
    sqlite_url,
    transaction,
)
from bot.store.forgotten import digest, erase, forgotten, id_columns
from bot.store.migrations import migrate, stored_revision
from bot.store.models import models
from bot.store.schema import all_tables
from engine.errors import MatineeError

SQLITE_HEADER = b"SQLite format 3\0"
BATCH = 5000


@dataclass(frozen=True, slots=True)
class Restored:
    rows: int
    left_out: int  # People who have been forgotten since the backup was made.


def back_up(engine: Engine, target: Path) -> int:
    """Save one moment of the store, and say how many rows it has. `target` is replaced only by a whole backup."""
    if target.resolve() == sqlite_file(engine.url):
        raise MatineeError(f"{target} is the database itself: choose another file")
    if target.exists() and _header(target) not in (b"", SQLITE_HEADER):
        raise MatineeError(f"{target} exists and is not a backup: choose another file")
    if not target.parent.is_dir():
        raise MatineeError(f"there is no folder {target.parent}")
    with _scratch(target.parent) as (file, copy):
        migrate(copy)
        with connected(copy) as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = DELETE")  # So that the backup is one file.
        with snapshot(engine) as source, transaction(copy) as destination:
            rows = sum(_copy(source, destination, saved) for saved in _saved_tables())
        copy.dispose()
        file.replace(target)
    return rows


def restore(engine: Engine, backup: Path, scratch_folder: Path) -> Restored:
    """Replace everything in the store with a backup, in one transaction."""
    if _header(backup) != SQLITE_HEADER:
        raise MatineeError(f"{backup} is not a Matinee backup")
    with _scratch(scratch_folder) as (file, copy):
        shutil.copyfile(backup, file)
        _check(copy, backup)
        migrate(copy)
        if not set(inspect(copy).get_table_names()) >= {needed.name for needed in all_tables()}:
            raise MatineeError(f"{backup} is damaged: a table is missing")
        with transaction(copy) as source, transaction(engine) as destination:
            if not sqlite_file(engine.url) and leases.is_held(destination, leases.LEADER):
                raise MatineeError("`matinee run` is using this database: stop every worker, then restore")
            left_out = _forget_again(source, destination)
            for emptied in reversed(all_tables()):
                if emptied is not cache:
                    destination.execute(emptied.delete())
            rows = sum(_copy(source, destination, saved) for saved in _saved_tables())
            _restart_serials(destination)
    empty_log(engine)
    return Restored(rows, left_out)


def _header(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(len(SQLITE_HEADER))


@contextmanager
def _scratch(folder: Path) -> Iterator[tuple[Path, Engine]]:
    with tempfile.TemporaryDirectory(prefix=".matinee-", dir=folder) as scratch:
        file = Path(scratch) / "copy.db"
        file.touch(mode=0o600)
        engine = build_engine(sqlite_url(file))
        try:
            yield file, engine
        finally:
            engine.dispose()


def _check(copy: Engine, backup: Path) -> None:
    try:
        with snapshot(copy) as connection:
            sound = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
            revision = stored_revision(connection)
    except StoreUnavailableError:
        sound = False
    if not sound:
        raise MatineeError(f"{backup} is damaged or incomplete; nothing was changed")
    if not revision:
        raise MatineeError(f"{backup} is not a Matinee backup")


def _saved_tables() -> list[Table]:
    return [saved for saved in all_tables() if saved.info.get("backed_up", True)]


def _copy(source: Connection, destination: Connection, copied: Table) -> int:
    plain, names, total = _without_conversions(copied), copied.c.keys(), 0
    for rows in source.execute(select(plain).execution_options(yield_per=BATCH)).partitions():
        destination.execute(plain.insert(), [dict(zip(names, row, strict=True)) for row in rows])
        total += len(rows)
    return total


def _without_conversions(typed: Table) -> TableClause:
    """The table as the database sees it, so that a copy does not parse and rewrite every value."""
    kinds = {one.name: one.type.impl_instance if isinstance(one.type, TypeDecorator) else one.type for one in typed.c}
    return table(typed.name, *(column(name, kind) for name, kind in kinds.items()))


def _forget_again(backup: Connection, store: Connection) -> int:
    """Erase from the backup's copy everybody whom the store has forgotten since, and note there that it has."""
    known = set(backup.execute(select(forgotten)))
    since = [row for row in store.execute(select(forgotten)) if row not in known]
    if not since:
        return 0
    salts, digests = {row.salt for row in since}, {row.digest for row in since}
    columns = [ids for saved in _saved_tables() for ids in id_columns(saved)]
    everybody = {str(user_id) for ids in columns for user_id in backup.scalars(select(ids).distinct())}
    gone = [int(user_id) for user_id in everybody if any(digest(salt, user_id) in digests for salt in salts)]
    for user_id in gone:
        erase(backup, user_id, keep_new_messages=False)
    if gone:
        backup.execute(models.delete())  # It learnt from them. The starter model serves until the next training.
    backup.execute(forgotten.insert(), [row._asdict() for row in since])
    return len(gone)


def _restart_serials(connection: Connection) -> None:
    if connection.dialect.name != "postgresql":
        return
    for saved in _saved_tables():
        if (serial := saved.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(saved.name, serial.name)
            connection.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))
