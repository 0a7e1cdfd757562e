"""The one file format of models, films and ratings: arrays and plain JSON in a checksummed zip, never a pickle."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.errors import MatineeError

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 2_000_000_000


def pack(fields: Mapping[str, Any]) -> bytes:
    """Store arrays as they are and every other field as JSON. The same fields always give the same bytes."""
    arrays = {name: value for name, value in fields.items() if isinstance(value, np.ndarray)}
    plain = {name: value for name, value in fields.items() if name not in arrays}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        header = json.dumps({"format_version": FORMAT_VERSION, **plain}, ensure_ascii=False, separators=(",", ":"))
        archive.writestr(zipfile.ZipInfo("fields.json"), header, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    return content.getvalue()


@contextmanager
def unpacked(content: bytes, name: str) -> Iterator[dict[str, Any]]:
    """Yield the fields. One that the caller finds missing or misshapen is reported as damage too."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise MatineeError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES / 1e9:g} GB")
            fields = json.loads(archive.read("fields.json"))
            if (version := fields.pop("format_version")) != FORMAT_VERSION:
                raise MatineeError(f"{name} has format version {version}, not {FORMAT_VERSION}; train it again")
            for member in archive.namelist():
                if member.endswith(".npy"):
                    fields[member.removesuffix(".npy")] = _array(archive.read(member))
        yield fields
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        ValueError,
        TypeError,
        AttributeError,
        RuntimeError,
    ) as error:
        raise MatineeError(f"{name} is damaged, or was not written by Matinee; train it again") from error


def _array(content: bytes) -> NDArray[Any]:
    array: NDArray[Any] = np.load(io.BytesIO(content), allow_pickle=False)
    return array
