"""The zip that /export sends."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic_core import to_json

from engine.domain.film import Film
from engine.domain.people import Viewing
from engine.identity.years import stated_year

_FILM_COLUMNS = ("imdbID", "tmdbID", "Title", "Year", "Directors")  # As Letterboxd's importer names them.
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True, slots=True)
class PersonalData:
    rows: Mapping[str, object]  # Everything, by table.
    viewings: Sequence[Viewing]
    watchlist: Sequence[Film]
    mentioned: Sequence[Film]  # Those that a row names only by our id.


def personal_archive(held: PersonalData) -> bytes:
    ratings = ((*_cells(each.film), each.rating, each.at and each.at.date()) for each in held.viewings)
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED) as files:
        files.writestr("ratings.csv", _sheet((*_FILM_COLUMNS, "Rating", "WatchedDate"), ratings))
        files.writestr("watchlist.csv", _sheet(_FILM_COLUMNS, map(_cells, held.watchlist)))
        titles = {film.id: film.title for film in held.mentioned}
        files.writestr("everything.json", to_json({**held.rows, "titles": titles}, indent=2))
    return archive.getvalue()


def _cells(film: Film) -> tuple[object, ...]:
    def id_at(scheme: str) -> str | None:
        return next((alias.removeprefix(scheme) for alias in film.aliases if alias.startswith(scheme)), None)

    year = stated_year(film) if film.directors else film.year  # With nothing else to go by, a guess is worth having.
    return id_at("imdb:"), id_at("tmdb:"), film.title, year, ", ".join(film.directors)


def _sheet(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    table = csv.writer(output := StringIO())
    table.writerow(header)
    for row in rows:
        table.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_STARTS_A_FORMULA) else cell for cell in row
        )
    return output.getvalue()
