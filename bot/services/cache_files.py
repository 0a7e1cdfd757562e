"""Files under MATINEE_HOME that only save time."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, TypeVar

from engine.archive import pack, unpacked
from engine.errors import MatineeError

Cached = TypeVar("Cached")


def load_cache(cache: Path, read: Callable[[Mapping[str, Any]], Cached]) -> Cached | None:
    """A cache that is missing or damaged is simply made again."""
    with suppress(FileNotFoundError, MatineeError), unpacked(cache.read_bytes(), cache.name) as fields:
        return read(fields)
    return None


def save_cache(cache: Path, fields: Mapping[str, Any]) -> None:
    """Another process sees the old cache or the new, never a part."""
    cache.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=cache.parent, delete=False) as file:
        file.write(pack(fields))
    Path(file.name).replace(cache)
