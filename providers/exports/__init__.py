"""Ratings, diaries and watchlists that people bring from other services."""

from providers.exports.archive import MAX_BYTES
from providers.exports.reader import read_export
from providers.exports.sheets import Meaning, UnclearExportError

__all__ = ["MAX_BYTES", "Meaning", "UnclearExportError", "read_export"]
