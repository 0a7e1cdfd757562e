"""The zip that /export sends."""

import csv
from collections.abc import Iterable, Mapping
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic_core import to_json

from engine.domain.people import Viewing

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def personal_archive(rows: Mapping[str, object], viewings: Iterable[Viewing]) -> bytes:
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED) as files:
        files.writestr("ratings.csv", _for_letterboxd(viewings))
        files.writestr("everything.json", to_json(rows, indent=2))
    return archive.getvalue()


def _for_letterboxd(viewings: Iterable[Viewing]) -> str:
    table = csv.writer(output := StringIO())
    table.writerow(("imdbID", "Title", "Year", "Rating", "WatchedDate"))
    for viewing in viewings:
        film = viewing.film
        imdb = next((alias.removeprefix("imdb:") for alias in film.aliases if alias.startswith("imdb:tt")), None)
        title = f"'{film.title}" if film.title.startswith(_STARTS_A_FORMULA) else film.title
        table.writerow((imdb, title, film.year, viewing.rating, viewing.at and viewing.at.date()))
    return output.getvalue()
