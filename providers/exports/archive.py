"""The members of a zipped export that hold films, unpacked in memory and within limits."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from engine.errors import MatineeError

MAX_BYTES = 20_000_000  # Of a file, zipped or not: the most that Telegram lets a bot download.
MAX_UNPACKED_BYTES = 64_000_000
MAX_MEMBERS = 5000

_DIRECTORY_ENTRY = b"PK\x01\x02"
_SPREADSHEETS = frozenset({"xl/workbook.xml", "content.xml", "Index/Document.iwa"})
# Letterboxd's deleted entries, lists and personal data are never opened.
_LEFT_ALONE = re.compile(r"(?:^|/)(?:(?:deleted|orphaned|lists)/[^/]*|likes/(?:reviews|lists)\.csv|profile\.csv)$")
_TRAKT_FILMS = re.compile(r"(?!.*(?:show|season|episode|hidden|lists?-list-)).*(?:rating|watched|history|watchlist)")


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise MatineeError(f"{name} is larger than the limit of {MAX_BYTES / 1e6:g} MB")


def members(content: bytes, name: str) -> Iterator[tuple[str, bytes]]:
    # Counted before it is opened, since opening a zip reads its whole directory.
    if content.count(_DIRECTORY_ENTRY) > MAX_MEMBERS:
        raise MatineeError(f"{name} holds more than {MAX_MEMBERS:,} files")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check(archive.infolist(), name)
            files = {path: member for member in archive.infolist() if (path := _path(member))}
            for path, member in sorted(files.items()):
                if len(files) == 1 or _holds_films(path.lower()):
                    check_size(member.file_size, path)
                    with archive.open(member) as file:
                        yield path, file.read(member.file_size)  # No more than it owned up to.
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError):
        raise MatineeError(f"{name} is a damaged zip; download it again") from None


def _check(listed: list[zipfile.ZipInfo], name: str) -> None:
    if sum(member.file_size for member in listed) > MAX_UNPACKED_BYTES:
        raise MatineeError(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB")
    if any(member.filename in _SPREADSHEETS for member in listed):
        raise MatineeError(f"{name} is a spreadsheet; save it as CSV")
    if any(member.flag_bits & 1 for member in listed):
        raise MatineeError(f"{name} has a password; zip it without one")
    # Python puts no bound on what the other methods unpack in one step.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in listed):
        raise MatineeError(f"{name} uses an unusual kind of compression; send the zip as it was downloaded")


def _path(member: zipfile.ZipInfo) -> str | None:
    """None for a folder, an empty or hidden file, or one that is neither CSV nor JSON."""
    path = PurePosixPath(member.filename.replace("\\", "/"))
    wanted = member.file_size and path.suffix.lower() in {".csv", ".tsv", ".json"} and not path.name.startswith(".")
    return str(path) if wanted and (path.suffix == ".json" or not _LEFT_ALONE.search(str(path).lower())) else None


def _holds_films(path: str) -> bool:
    return not path.endswith(".json") or bool(_TRAKT_FILMS.match(path.rpartition("/")[2]))
