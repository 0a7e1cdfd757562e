"""Makes SQLite and PostgreSQL behave alike: one writer at a time, and readers that never wait for it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from bot.settings.serving import ServingSettings
from engine.errors import MatineeError

BUSY_MILLISECONDS = 30_000
WRITER_LOCK = 0x4D41_5449  # Any number would do, so long as every worker uses it.
SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY: "another process holds it",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "its file cannot be opened",
    sqlite3.SQLITE_READONLY: "its file is read-only",
    sqlite3.SQLITE_CORRUPT: "its file is damaged",
    sqlite3.SQLITE_NOTADB: "its file is not a database",
}
POSTGRES_OPTIONS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 20_000,
    "client_encoding": "utf8",
}


class StoreUnavailableError(MatineeError):
    """The database is away or full. The work itself is sound, and can be tried again."""


def database_url(settings: ServingSettings) -> URL:
    if settings.database_url is None:
        return sqlite_url(settings.home / "matinee.db")
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return sqlite_url(Path(str(url.database)).expanduser())
    raise MatineeError("MATINEE_DATABASE_URL: give postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE")


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.resolve()))


def sqlite_file(url: URL) -> Path | None:
    return Path(str(url.database)) if url.drivername == "sqlite" else None


def build_engine(url: URL) -> Engine:
    if not sqlite_file(url):
        return create_engine(url, hide_parameters=True, pool_size=8, connect_args=POSTGRES_OPTIONS)
    engine = create_engine(url, hide_parameters=True, pool_size=8)

    @event.listens_for(engine, "connect")
    def configure(driver: sqlite3.Connection, _: object) -> None:
        driver.isolation_level = None  # Transactions are begun below, not by the driver.
        driver.executescript(
            f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}; PRAGMA synchronous = FULL;"
            "PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY"
        )

    return engine


@contextmanager
def connected(engine: Engine) -> Iterator[Connection]:
    """A connection whose outages raise `StoreUnavailableError`."""
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        if cause := _outage(error):
            raise StoreUnavailableError(f"the database is unavailable: {cause}") from error
        raise


@contextmanager
def read_transaction(engine: Engine) -> Iterator[Connection]:
    """A view of the store at one moment."""
    with connected(engine) as connection:
        if sqlite_file(engine.url):
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


@contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    """Writers take turns on PostgreSQL too, so that a change may read and then write with no race or deadlock."""
    with connected(engine) as connection:
        if sqlite_file(engine.url):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            # The timeout frees the lock if its holder freezes or loses the network.
            connection.exec_driver_sql(
                "SELECT set_config('idle_in_transaction_session_timeout', '30s', true),"
                f" pg_advisory_xact_lock({WRITER_LOCK})"
            )
        yield connection
        connection.commit()


def empty_log(engine: Engine) -> bool:
    """Truncate SQLite's write-ahead log, which still holds deleted rows. False if a long reader is in the way."""
    if not sqlite_file(engine.url):
        return True
    with connected(engine) as connection:
        connection.exec_driver_sql("PRAGMA busy_timeout = 50")
        try:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")


def _outage(error: DBAPIError) -> str | None:
    """The cause, in our words: a driver's own can quote a row or a password."""
    if isinstance(error.orig, sqlite3.Error):
        return SQLITE_OUTAGES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF)
    state = getattr(error.orig, "sqlstate", None) or ""
    if state == "53100":
        return "the disk is full"
    if state == "25006":
        return "the server is read-only"
    # Class 54 is a value too large to store, which no wait will mend.
    if error.connection_invalidated or (isinstance(error, OperationalError) and not state.startswith("54")):
        return "PostgreSQL does not answer, or refuses the name or password in MATINEE_DATABASE_URL"
    return None
