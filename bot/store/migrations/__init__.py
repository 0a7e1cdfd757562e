"""Brings a database up to date. A revision is a file in `versions/` named for its number, as in 0001_runtime.py."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect

from bot.store.sql.engines import connected, read_transaction, sqlite_file, transaction
from engine.errors import MatineeError

FOLDER = Path(__file__).parent


def known_revisions() -> list[str]:
    return sorted(file.name[:4] for file in FOLDER.glob("versions/[0-9][0-9][0-9][0-9]*.py"))


def stored_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def migrate(engine: Engine, *, write_ahead_log: bool = True) -> None:
    known = known_revisions()
    with read_transaction(engine) as connection:
        stored = stored_revision(connection)
    if stored == known[-1]:
        return
    if stored and stored not in known:
        raise MatineeError(f"the data is from a newer Matinee (revision {stored}), and is untouched: upgrade Matinee")

    # Imported here, as nearly every start finds the database current.
    from alembic import command, config
    from tenacity import Retrying, stop_after_attempt, wait_random

    if write_ahead_log and sqlite_file(engine.url):
        # SQLite does not wait its turn for this, should two processes start together.
        for attempt in Retrying(stop=stop_after_attempt(10), wait=wait_random(0, 0.1), reraise=True):
            with attempt, connected(engine) as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with transaction(engine) as connection:
        alembic = config.Config(attributes={"connection": connection})
        alembic.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(alembic, "head")
