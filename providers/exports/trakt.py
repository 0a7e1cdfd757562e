"""Trakt's JSON files. An item's own fields say whether it was rated, watched or listed."""

import json
from contextlib import suppress
from datetime import datetime
from typing import Any

from engine.errors import MatineeError
from providers.exports.sheets import MAX_LINES, NotAnExportError
from providers.exports.tally import NO_TITLE, TV, UNREADABLE, Tally, film_ref
from providers.tables import decode

_TIMES = ("rated_at", "watched_at", "last_watched_at", "listed_at")
_MARKS = (*_TIMES, "rating", "plays")


def read_trakt(content: bytes, name: str, tally: Tally) -> None:
    try:
        items = json.loads(decode(content, name))
    except (ValueError, RecursionError):
        raise MatineeError(f"{name} is not whole, valid JSON; export it from Trakt again") from None
    if isinstance(items, list) and len(items) > MAX_LINES:
        raise MatineeError(f"{name} has more than {MAX_LINES:,} items")
    if not isinstance(items, list) or (items and not any(map(_is_item, items))):
        raise NotAnExportError(name, "it is not a list of rated, watched or listed films")
    tally.sources["Trakt"] = None
    for item in items:
        if _is_item(item) and isinstance(item.get("movie"), dict):
            _read_item(item, tally)
        else:
            tally.skipped[TV if _is_item(item) and "movie" not in item else UNREADABLE] += 1


def _is_item(item: object) -> bool:
    return isinstance(item, dict) and any(mark in item for mark in _MARKS)


def _read_item(item: dict[str, Any], tally: Tally) -> None:
    movie = item["movie"]
    ids = movie["ids"] if isinstance(movie.get("ids"), dict) else {}
    ref = film_ref(movie.get("title"), movie.get("year"), imdb=ids.get("imdb"), tmdb=ids.get("tmdb"))
    at = None
    with suppress(ValueError):
        at = datetime.fromisoformat(str(next((item[time] for time in _TIMES if time in item), "")))
    if ref is None:
        tally.skipped[NO_TITLE] += 1
    elif "listed_at" in item:
        tally.wants(ref, at)
    else:
        tally.saw(ref, tally.stars(str(item.get("rating")), out_of=10), at, diary="rating" not in item)
