"""The one thread that writes. Whatever is waiting shares a commit, so that one sync to disk serves many turns."""

import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from bot.store.sql.engines import StoreUnavailableError, empty_log, transaction

Result = TypeVar("Result")
Work = tuple[Callable[[Connection], Any], Future[Any]]

log = logging.getLogger(__name__)

MAX_BATCH = 32
GATHER_SECONDS = 0.02  # When several are writing, a pause after a commit makes the next one larger.
SCRUB_SECONDS = 2.0  # How long deleted text may stay in SQLite's log.


def scrub_on_commit(connection: Connection) -> None:
    """Have what this transaction deletes gone from the disk by the time that it is reported done."""
    connection.info["scrub"] = True


class Writer:
    def __init__(self, engine: Engine, after_erasing: Callable[[], None]) -> None:
        """`after_erasing` runs once a transaction that asked for a scrub is committed, before it is reported done."""
        self.last_outage = -math.inf
        self._engine, self._after_erasing = engine, after_erasing
        self._waiting: SimpleQueue[Work | None] = SimpleQueue()
        self._scrub_at = math.inf
        self._thread = Thread(target=self._serve, name="store-writer", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[Connection], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._waiting.put((work, future))
        return future

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()

    def _serve(self) -> None:
        while True:
            taken = self._take()
            if batch := [work for work in taken if work and work[1].set_running_or_notify_cancel()]:
                self._commit(batch)
            if len(batch) > 1 and self._waiting.qsize() < MAX_BATCH:
                time.sleep(GATHER_SECONDS)
            if None in taken or time.monotonic() >= self._scrub_at:
                self._scrub()
            if None in taken:
                return

    def _take(self) -> list[Work | None]:
        taken = []
        with suppress(Empty):
            taken.append(self._waiting.get(timeout=SCRUB_SECONDS))
            while len(taken) < MAX_BATCH:
                taken.append(self._waiting.get_nowait())
        return taken

    def _commit(self, batch: list[Work]) -> None:
        try:
            with transaction(self._engine) as connection:
                results = [work(connection) for work, _ in batch]
                urgent = connection.info.pop("scrub", False)
        except Exception as error:
            if outage := isinstance(error, StoreUnavailableError):
                self.last_outage = time.monotonic()
            if outage or len(batch) == 1:
                for _, future in batch:
                    future.set_exception(error)
            else:
                for work in batch:  # One of them is at fault, and the others must not fail with it.
                    self._commit([work])
            return
        self._scrub_at = min(self._scrub_at, time.monotonic() + SCRUB_SECONDS)
        if urgent:
            try:
                self._after_erasing()
            except (OSError, StoreUnavailableError, DBAPIError):  # The next pruning tries again.
                log.exception("could not note who has been forgotten")
            self._scrub()
        for (_, future), result in zip(batch, results, strict=True):
            future.set_result(result)

    def _scrub(self) -> None:
        self._scrub_at = time.monotonic() + SCRUB_SECONDS
        with suppress(StoreUnavailableError, DBAPIError):  # It is tried again soon, and this thread must live.
            if empty_log(self._engine):
                self._scrub_at = math.inf
