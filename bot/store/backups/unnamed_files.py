"""Working copies of the data. They have no name on disk, so the system frees them however the process ends."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

from sqlalchemy import Engine, StaticPool, create_engine

from bot.store.sql.engines import sqlite_url

_LOG_FLAGS_AT = 18  # Two bytes of SQLite's header: 1 for a database in one file, 2 for one with a write-ahead log.


@contextmanager
def unnamed_database(folder: Path, copy_of: Path | None = None) -> Iterator[tuple[IO[bytes], Engine]]:
    """A SQLite database, and the file that it lives in."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:  # Gone before any data is written.
        path = Path(scratch) / "copy.db"
        path.touch(mode=0o600)
        stream, driver = path.open("r+b"), sqlite3.connect(path, isolation_level=None)
        driver.executescript("PRAGMA journal_mode = MEMORY; PRAGMA temp_store = MEMORY")
    with stream, closing(driver):
        if copy_of:
            with copy_of.open("rb") as original:
                shutil.copyfileobj(original, stream)
            stream.seek(_LOG_FLAGS_AT)
            stream.write(b"\1\1")  # A log would be a file with a name.
            stream.flush()
        yield (
            stream,
            create_engine(sqlite_url(path), creator=lambda: driver, poolclass=StaticPool, hide_parameters=True),
        )


def has_log(header: bytes) -> bool:
    """Whether this is the header of a database in use, which a backup's never is."""
    return header[_LOG_FLAGS_AT : _LOG_FLAGS_AT + 1] == b"\2"


def replace_whole(target: Path, content: IO[bytes]) -> None:
    """`target` changes in one step. On Linux, the new file gets a name only once it is complete."""
    partial = target.with_name(f"{target.name}.partial-backup")
    partial.unlink(missing_ok=True)
    with ExitStack() as stack:
        stack.callback(partial.unlink, missing_ok=True)
        try:
            descriptor, unnamed = os.open(target.parent, os.O_TMPFILE | os.O_WRONLY, 0o600), True
        except (AttributeError, OSError):  # Another system, or a network's disk.
            descriptor, unnamed = os.open(partial, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600), False
        stream = stack.enter_context(os.fdopen(descriptor, "wb"))
        content.seek(0)
        shutil.copyfileobj(content, stream)
        stream.flush()
        os.fsync(descriptor)
        if unnamed:
            os.link(f"/proc/self/fd/{descriptor}", partial, src_dir_fd=descriptor)  # The keyword makes it follow links.
        partial.replace(target)


def remove_abandoned_copies(folder: Path) -> None:
    """Version 0.1.0 left these when it was killed in a backup or a restore, and /forget cannot reach them."""
    for copy in folder.glob(".matinee-*/copy.db"):
        shutil.rmtree(copy.parent, ignore_errors=True)
