"""The CSV files of IMDb and Letterboxd, and Matinee's own, which is in Letterboxd's import format."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from engine.domain.film import FilmRef
from engine.errors import MatineeError
from engine.identity.titles import title_key
from providers.exports.entries import MAX_ROWS, NO_TITLE, TV, UNREADABLE, ExportBuilder, FilmPage, film_ref
from providers.files.cells import is_blank, read_dates, whole_number
from providers.files.tables import Table, read_table

Meaning = Literal["watched", "watchlist"]

MAX_TABLE_MEMORY = 50_000_000  # Bytes. IMDb's file of 50,000 films takes four fifths of it.
LONGEST_PAGE = 60
SHORTEST_FEATURE_MINUTES = 70
COLUMNS = {
    "title": ("name", "film"),
    "original title": (),
    "year": (),
    "const": (),
    "imdb id": (),
    "tmdb id": (),
    "url": (),
    "letterboxd uri": (),
    "title type": (),
    "directors": (),
    "runtime": ("runtime mins",),
    "your rating": ("you rated", "rating10"),
    "rating": (),
    "position": (),
    "created": ("date", "date added"),
    "date rated": (),
    "watched date": (),
    "release date": (),
}
# IMDb writes a title's type in the account's language.
_NOT_A_FILM = re.compile("seri|episod|odcinek|aflevering|game|spiel|gioco|juego|jeu|jogo|podcast|music|clip")
_A_FILM = re.compile("^$|film|movie|pelicula|documenta|video|short|corto|court|curta|special|spezial")
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")


class UnclearExportError(MatineeError):
    """Nothing says whether the films were watched or are to be. Ask, and read the file again with a `meaning`."""


class NotAnExportError(MatineeError):
    def __init__(self, name: str, why: str) -> None:
        super().__init__(f"{name} does not look like an export from IMDb, Letterboxd or Trakt: {why}")


def read_sheet(content: bytes, name: str, meaning: Meaning | None, builder: ExportBuilder) -> None:
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_ROWS:
        raise MatineeError(f"{name} has more than {MAX_ROWS:,} lines")
    if b"letterboxd list export" in content[:100].lower():
        raise MatineeError(f"{name} is a Letterboxd list; send ratings.csv, diary.csv, watchlist.csv or the whole zip")
    table = read_table(content, name, {}, COLUMNS, skip_overlong=True, max_memory=MAX_TABLE_MEMORY)
    builder.count_rows(len(table) + len(table.overlong))
    names_films = "title" in table and any(column in table for column in ("year", "letterboxd uri", "title type"))
    if not names_films and "const" not in table and "imdb id" not in table:
        raise NotAnExportError(name, "it needs a Name or Title column with a Year, or a column of IMDb ids")
    builder.sources[_source(table)] = None
    if table.overlong:
        builder.skipped[UNREADABLE] += len(table.overlong)

    column, out_of = ("your rating", 10) if "your rating" in table else ("rating", 10 if "const" in table else 5)
    ratings = table[column]
    to_watch = _is_watchlist(table, name, meaning, ratings)
    added, rated, watched = (_dates(table, column) for column in ("created", "date rated", "watched date"))
    diary = "watched date" in table
    pages = [""] * len(table) if diary else table["letterboxd uri"]  # A diary's are those of its entries.
    for row, ref in _films(table, builder):
        page = FilmPage(name, pages[row][-LONGEST_PAGE:]) if pages[row] else None
        stars = builder.stars(ratings[row], out_of=out_of)
        if to_watch:
            builder.add_to_watchlist(ref, added[row], page)
        if stars or not to_watch:
            builder.add_watched(ref, stars, watched[row] or rated[row] or added[row], diary=diary, page=page)


def _source(table: Table) -> str:
    if "const" in table or "title type" in table:
        return "IMDb"
    return "Matinee" if "imdb id" in table and "letterboxd uri" not in table else "Letterboxd"


def _is_watchlist(table: Table, name: str, meaning: Meaning | None, ratings: list[str]) -> bool:
    words = title_key(name)
    to_watch, seen = re.search("watch ?list|to watch", words), re.search("watched|seen|diary|ratings|likes", words)
    if to_watch and seen:  # A folder may be called anything, so the file's own name decides.
        words = title_key(name.rpartition("/")[2])
        to_watch, seen = re.search("watch ?list", words), re.search("watched", words)
    named: Meaning | None = None if bool(to_watch) == bool(seen) else "watchlist" if to_watch else "watched"
    if _source(table) == "IMDb" and "position" in table:
        # Until 2017, ratings were exported as a list too: one in which every title is rated.
        old_ratings = "date rated" not in table and not any(map(is_blank, ratings))
        return (meaning or named or ("watched" if old_ratings else "watchlist")) == "watchlist"
    if any(column in table for column in ("rating", "your rating", "date rated", "watched date")) or not table:
        return named == "watchlist" and "watched date" not in table and all(map(is_blank, ratings))
    if not (named or meaning):
        raise UnclearExportError(f"{name} could be films that you have watched, or your watchlist")
    return (named or meaning) == "watchlist"


def _dates(table: Table, column: str) -> list[datetime | None]:
    """Dates whose day and month could be either way round are unknown; their ratings are kept."""
    if column not in table:
        return [None] * len(table)
    others = ("created", "date rated", "watched date", "release date")
    return read_dates(table[column], evidence={cell for other in others for cell in table[other]}).values


def _films(table: Table, builder: ExportBuilder) -> Iterator[tuple[int, FilmRef]]:
    columns = ("title", "original title", "year", "const", "imdb id", "url", "tmdb id", "directors", "title type")
    for row, cells in enumerate(zip(*(table[column] for column in (*columns, "runtime")), strict=True)):
        title, original, year, const, imdb, url, tmdb, directors, kind, runtime = cells
        title = _FORMULA_GUARD.sub("", title or original)
        ref = film_ref(
            title,
            whole_number(year),
            imdb=const or imdb or url,
            tmdb=tmdb,
            directors=directors,
            original_title=original,
        )
        if ref is None:
            builder.skipped[NO_TITLE] += 1
        elif _is_film(kind, directors, runtime):
            yield row, ref
        else:
            builder.skipped[TV] += 1


def _is_film(kind: str, directors: str, runtime: str) -> bool:
    words = title_key(kind)
    if _NOT_A_FILM.search(words):
        return False
    # In a language that is not listed: a series has no director, and an episode is short.
    return bool(_A_FILM.search(words) or (directors and (whole_number(runtime) or 0) >= SHORTEST_FEATURE_MINUTES))
