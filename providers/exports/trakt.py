"""Trakt's JSON files. An item's own fields say whether it was rated, watched or listed."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, TextIO

from engine.errors import MatineeError
from providers.exports.entries import NO_TITLE, TV, UNREADABLE, ExportBuilder, film_ref
from providers.exports.sheets import NotAnExportError
from providers.files.tables import open_text

LONGEST_ITEM = 250_000  # Characters. A watched series lists all its episodes.

_NOT_A_LIST = "it is not a list of rated, watched or listed films"
_DECODER = json.JSONDecoder()
_OPENS = re.compile(r"\s*\[\s*(?P<end>\])?")
_FOLLOWS = re.compile(r"\s*(?:,\s*|(?P<end>\]))")
_TIMES = ("rated_at", "watched_at", "last_watched_at", "listed_at")
_MARKS = (*_TIMES, "rating", "plays")


def read_trakt(content: bytes, name: str, builder: ExportBuilder) -> None:
    recognised = strange = 0
    with open_text(content, name) as file:
        for item in _items(file, name):
            builder.count_rows(1)
            recognised, strange = recognised + _is_item(item), strange + (not _is_item(item))
            if _is_item(item) and isinstance(item.get("movie"), dict):
                _read_item(item, builder)
            elif _is_item(item):
                builder.skipped[UNREADABLE if "movie" in item else TV] += 1
    if strange and not recognised:
        raise NotAnExportError(name, _NOT_A_LIST)
    builder.sources["Trakt"] = None
    builder.skipped += Counter({UNREADABLE: strange})


def _items(file: TextIO, name: str) -> Iterator[Any]:
    """A JSON list's items, one at a time: parsed whole, a file can take 25 times its size and stall every thread."""
    text = file.read(2 * LONGEST_ITEM)
    if not (mark := _OPENS.match(text)):
        raise NotAnExportError(name, _NOT_A_LIST)
    try:
        while not mark["end"]:
            at = mark.end()
            if len(text) - at < LONGEST_ITEM:
                text, at = (text[at:] + file.read(2 * LONGEST_ITEM)).lstrip(), 0
            item, at = _DECODER.raw_decode(text, at)
            yield item
            if not (mark := _FOLLOWS.match(text, at)):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, at)
        if (text[mark.end() :] + file.read(LONGEST_ITEM)).strip():
            raise json.JSONDecodeError("Extra data", text, mark.end())
    except (ValueError, RecursionError):
        why = f"or has an item of over {LONGEST_ITEM:,} characters"
        raise MatineeError(f"{name} is not whole, valid JSON, {why}; export it from Trakt again") from None


def _is_item(item: object) -> bool:
    return isinstance(item, dict) and any(mark in item for mark in _MARKS)


def _read_item(item: dict[str, Any], builder: ExportBuilder) -> None:
    movie = item["movie"]
    ids = movie["ids"] if isinstance(movie.get("ids"), dict) else {}
    ref = film_ref(movie.get("title"), movie.get("year"), imdb=ids.get("imdb"), tmdb=ids.get("tmdb"))
    at = None
    with suppress(ValueError):
        at = datetime.fromisoformat(str(next((item[time] for time in _TIMES if time in item), "")))
    if ref is None:
        builder.skipped[NO_TITLE] += 1
    elif "listed_at" in item:
        builder.add_to_watchlist(ref, at)
    else:
        builder.add_watched(ref, builder.stars(str(item.get("rating")), out_of=10), at, diary="rating" not in item)
