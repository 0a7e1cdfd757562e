"""Ratings, diaries and watchlists that people bring from other services."""

from providers.exports.reader import MAX_BYTES, read_export
from providers.exports.sheets import Meaning, UnclearExportError

__all__ = ["MAX_BYTES", "Meaning", "UnclearExportError", "read_export"]
