"""Saves and loads the store. A backup is a SQLite file, whichever database it came from or goes to."""

from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, Engine, Table, TableClause, TypeDecorator, column, func, inspect, select, table

from bot.store.backups.installation_id import ensure_id, installation_id
from bot.store.backups.target import SQLITE_HEADER, check_target, is_matinee_data, read_header
from bot.store.backups.unnamed_files import remove_abandoned_copies, replace_whole, unnamed_database
from bot.store.installation.cache import cache
from bot.store.installation.models import models
from bot.store.migrations import migrate
from bot.store.people.forgotten import erase, forgotten_among, id_columns
from bot.store.people.forgotten_log import erasures, forgotten
from bot.store.queues import leases
from bot.store.sql.engines import StoreUnavailableError, empty_log, read_transaction, sqlite_file, transaction
from bot.store.sql.schema import all_tables
from engine.errors import MatineeError

BATCH = 5000


@dataclass(frozen=True, slots=True)
class Restored:
    rows: int
    left_out: int  # People who have been forgotten since the backup was made.


def back_up(engine: Engine, target: Path) -> int:
    """Save one moment of the store, and say how many rows it has. `target` is replaced only by a whole backup."""
    target = target.resolve()
    check_target(engine, target)
    remove_abandoned_copies(target.parent)
    with read_transaction(engine) as source:
        identity = installation_id(source)
    if not identity:  # Only then, so that a database on a full disk can still be saved elsewhere.
        with transaction(engine) as source:
            identity = ensure_id(source)
    with unnamed_database(target.parent) as (content, copy):
        migrate(copy, write_ahead_log=False)
        with read_transaction(engine) as source, transaction(copy) as destination:
            rows = sum(_copy(source, destination, saved) for saved in _saved_tables())
            ensure_id(destination, identity)
        replace_whole(target, content)
    return rows


def restore(engine: Engine, backup: Path, scratch_folder: Path) -> Restored:
    """Replace everything in the store with a backup, in one transaction."""
    if not read_header(backup).startswith(SQLITE_HEADER):
        raise MatineeError(f"{backup} is not a Matinee backup")
    with unnamed_database(scratch_folder, copy_of=backup) as (_, copy):
        _check(copy, backup)
        migrate(copy, write_ahead_log=False)
        if not set(inspect(copy).get_table_names()) >= {needed.name for needed in all_tables()}:
            raise MatineeError(f"{backup} is damaged: a table is missing")
        with transaction(copy) as source, transaction(engine) as destination:
            if not sqlite_file(engine.url) and leases.is_held(destination, leases.LEADER):
                raise MatineeError("`matinee run` is using this database: stop every worker, then restore")
            left_out = _forget_again(source, destination)
            identity = installation_id(source) or installation_id(destination)
            for emptied in reversed(all_tables()):
                if emptied is not cache:
                    destination.execute(emptied.delete())
            rows = sum(_copy(source, destination, saved) for saved in _saved_tables())
            ensure_id(destination, identity)
            _restart_serials(destination)
    empty_log(engine)
    return Restored(rows, left_out)


def _check(copy: Engine, backup: Path) -> None:
    try:
        with read_transaction(copy) as connection:
            sound = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
            ours = is_matinee_data(connection)
    except StoreUnavailableError:
        sound = False
    if not sound:
        raise MatineeError(f"{backup} is damaged or incomplete; nothing was changed")
    if not ours:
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
    since = erasures(store) - erasures(backup)
    if not since:
        return 0
    columns = [ids for saved in _saved_tables() for ids in id_columns(saved)]
    everybody = {str(user_id) for ids in columns for user_id in backup.scalars(select(ids).distinct())}
    gone = forgotten_among(everybody, since)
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
