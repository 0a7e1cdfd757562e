"""Keeps a SQLite file to one `matinee run`, or one restore, at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout

from bot.settings.serving import ServingSettings
from bot.store.sql.engines import database_url, sqlite_file
from engine.errors import MatineeError


@contextmanager
def exclusive_lock(settings: ServingSettings, refusal: str) -> Iterator[None]:
    """The system frees the lock if the process dies. PostgreSQL needs none."""
    with ExitStack() as stack:
        if file := sqlite_file(database_url(settings)):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                stack.enter_context(FileLock(f"{file}.lock", timeout=0, mode=0o600))
            except Timeout:
                raise MatineeError(f"`matinee run` is already running on {file}: {refusal}") from None
        yield
