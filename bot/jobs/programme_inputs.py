"""All that a programme is worked out from."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from engine.domain.film import Film
from engine.domain.listing import Feed


@dataclass(frozen=True, slots=True)
class ProgrammeInputs:
    """Equal inputs give the same programme."""

    feed: Feed
    stored: Mapping[str, Film]
    today: date
    country: str
    films_file: tuple[str, int, int] | None  # From `file_stamp`.


def file_stamp(path: Path | None) -> tuple[str, int, int] | None:
    if path:
        with suppress(OSError):  # Whoever reads the file says what is wrong with it.
            status = path.stat()
            return str(path.resolve()), status.st_size, status.st_mtime_ns
    return None
