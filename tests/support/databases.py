"""An empty database of either kind. PostgreSQL's are made on the server that TEST_POSTGRES_URL names."""

import os
import resource
import uuid
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest
from sqlalchemy import func, select

from bot.store.migrations import migrate
from bot.store.sql.database import open_database
from bot.store.sql.engines import build_engine, database_url, sqlite_file, sqlite_url

KINDS = ("sqlite", "postgres")


@contextmanager
def empty_database(kind, folder):
    """Its URL."""
    name = f"matinee_{uuid.uuid4().hex}"
    if kind == "sqlite":
        yield f"sqlite:///{folder}/{name}.db"
        return
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("no PostgreSQL server: export TEST_POSTGRES_URL=$(.ci/postgres start)")
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server.rpartition('/')[0]}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def open_quickly(settings):
    """As `open_database`, but a new SQLite file starts as a copy of one that has been migrated."""
    if (file := sqlite_file(database_url(settings))) and not file.exists():
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_bytes(_migrated())
    with open_database(settings) as database:
        yield database


@cache
def _migrated():
    with TemporaryDirectory() as folder:
        file = Path(folder, "empty.db")
        engine = build_engine(sqlite_url(file))
        migrate(engine)
        engine.dispose()
        return file.read_bytes()


def count_rows(connection, table):
    return connection.scalar(select(func.count()).select_from(table))


@contextmanager
def postgres_away(url):
    """Cut every connection to the database, and refuse new ones."""
    name = url.rpartition("/")[2]
    with psycopg.connect(os.environ["TEST_POSTGRES_URL"], autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name])
        yield
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


@contextmanager
def disk_full(pid):
    """Fail every write that one process makes to a file."""
    soft, hard = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (soft, hard))
