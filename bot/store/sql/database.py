"""The store as async code sees it: reads and transactions, off the event loop."""

import asyncio
import importlib
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, Insert, Table

from bot.settings.serving import ServingSettings
from bot.store.backups.unnamed_files import remove_abandoned_copies
from bot.store.migrations import migrate
from bot.store.people.forgotten_log import FILE_NAME, synchronise_log
from bot.store.sql.engines import build_engine, database_url, read_transaction, sqlite_file
from bot.store.sql.writer import Writer

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

READERS = 3
OUTAGE_SECONDS = 10


class Database:
    """An outage raises `StoreUnavailableError`. A change may be run twice, but is committed once."""

    def __init__(self, engine: Engine, forgotten_log: Path) -> None:
        self.engine = engine
        self._readers = ThreadPoolExecutor(READERS, "store-reader")
        self._writer = Writer(engine, partial(synchronise_log, engine, forgotten_log))

    @property
    def writable(self) -> bool:
        """False if a write has lately found the database away or full."""
        return time.monotonic() - self._writer.last_outage > OUTAGE_SECONDS

    async def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        def run() -> Result:
            with read_transaction(self.engine) as connection:
                return query(connection, *args, **kwargs)

        return await asyncio.wrap_future(self._readers.submit(run))

    async def write(self, *changes: Callable[[Connection], object]) -> None:
        """Apply all the changes, or none."""
        if changes:
            await self.transact(lambda connection: [change(connection) for change in changes])

    async def transact(
        self,
        work: Callable[Concatenate[Connection, Arguments], Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Like `write`, for one function whose result is wanted."""
        return await asyncio.wrap_future(self._writer.submit(lambda connection: work(connection, *args, **kwargs)))

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.close()


@contextmanager
def open_database(settings: ServingSettings) -> Iterator[Database]:
    url = database_url(settings)
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if (file := sqlite_file(url)) and not file.exists():
        file.touch(mode=0o600)  # SQLite gives its log the same mode.
    engine = build_engine(url)
    try:
        migrate(engine)
        remove_abandoned_copies(settings.home)
        synchronise_log(engine, settings.home / FILE_NAME)
        with closing(Database(engine, settings.home / FILE_NAME)) as database:
            yield database
    finally:
        engine.dispose()


def upsert(connection: Connection, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    """Insert the rows, which all name the same columns. Where the primary key exists, update those columns."""
    if listed := [dict(row) for row in rows]:
        connection.execute(_upsert(connection.dialect.name, table, tuple(listed[0])), listed)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Insert:
    insert = importlib.import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    key = table.primary_key.columns.keys()
    updated = {name: insert.excluded[name] for name in columns if name not in key}
    statement: Insert = (
        insert.on_conflict_do_update(index_elements=key, set_=updated) if updated else insert.on_conflict_do_nothing()
    )
    return statement
