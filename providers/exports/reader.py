"""Any export, told apart by its content."""

from contextlib import suppress

from engine.errors import MatineeError
from engine.identity.history import Export
from providers.exports.archive import is_zip, members
from providers.exports.sheets import Meaning, NotAnExportError, read_sheet
from providers.exports.tally import Tally
from providers.exports.trakt import read_trakt

MAX_BYTES = 20_000_000  # The most that Telegram lets a bot download.
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # Byte order marks and blanks.


def read_export(content: bytes, name: str, meaning: Meaning | None = None) -> Export:
    """Read an export from IMDb, Letterboxd, Trakt or Matinee, zipped or not.

    Raises `UnclearExportError` for a bare list of films whose name does not say what it is, unless `meaning` does.
    """
    if len(content) > MAX_BYTES:
        raise MatineeError(f"{name} is larger than the limit of {MAX_BYTES / 1e6:g} MB")
    tally = Tally()
    if is_zip(content):
        for path, member in members(content, name):
            with suppress(NotAnExportError):
                _read_file(member, path, meaning, tally)
    else:
        _read_file(content, name, meaning, tally)
    if not tally.sources:
        raise NotAnExportError(name, "it holds no CSV or JSON file of films")
    return tally.export()


def _read_file(content: bytes, name: str, meaning: Meaning | None, tally: Tally) -> None:
    if content.lstrip(_BEFORE_TEXT).startswith((b"[", b"{")):
        read_trakt(content, name, tally)
    else:
        read_sheet(content, name, meaning, tally)
