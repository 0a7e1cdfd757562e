"""Any export, told apart by its content."""

import re
from contextlib import suppress

from engine.identity.history import Export
from providers.exports.archive import check_size, is_zip, members
from providers.exports.entries import ExportBuilder
from providers.exports.sheets import Meaning, NotAnExportError, read_sheet
from providers.exports.trakt import read_trakt

_JSON = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*+[\[{]")  # After byte order marks and blanks.


def read_export(content: bytes, name: str, meaning: Meaning | None = None) -> Export:
    """Read an export from IMDb, Letterboxd, Trakt or Matinee, zipped or not.

    Raises `UnclearExportError` for a bare list of films whose name does not say what it is, unless `meaning` does.
    """
    check_size(len(content), name)
    builder = ExportBuilder()
    if is_zip(content):
        for path, member in members(content, name):
            with suppress(NotAnExportError):
                _read_file(member, path, meaning, builder)
    else:
        _read_file(content, name, meaning, builder)
    if not builder.sources:
        raise NotAnExportError(name, "it holds no CSV or JSON file of films")
    return builder.export()


def _read_file(content: bytes, name: str, meaning: Meaning | None, builder: ExportBuilder) -> None:
    if _JSON.match(content):
        read_trakt(content, name, builder)
    else:
        read_sheet(content, name, meaning, builder)
