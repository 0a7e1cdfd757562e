"""An operator's CSV of film reviews."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from engine.domain.film import Film
from engine.errors import MatineeError
from engine.fingerprint.reviews.counts import Review
from engine.identity.index import new_film
from providers.files.cells import dates, is_blank
from providers.files.tables import Table, read_bytes, read_table
from providers.ratings.film_files import NUMBERED_ID, film_of, read_films

FILMS_BESIDE = "films.csv"
LONGEST_REVIEW = 20_000  # Characters that are read.

_TEXT = {"text": ("review", "review text", "body", "content", "comment")}
_OTHERS = {
    "date": ("review date", "reviewed", "posted", "created at", "timestamp", "time"),
    "item": ("item id", "movie id", "film id"),
    # Where a file has both, its "title" is the review's headline.
    "film": ("movie", "film title", "movie title", "title"),
    "year": ("film year", "release year"),
    "imdb": ("imdb id", "tconst"),
    "genres": ("genre",),
}
_IMDB_ID = re.compile(r"(?:.*\btt)?(\d{1,10})(?:[.,]0+)?(?:/.*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ReviewFile:
    films: dict[str, Film]  # As the file describes them, by the file's own ids.
    reviews: list[Review]


def films_beside(path: Path) -> Path:
    return path.with_name(FILMS_BESIDE)


def read_reviews(path: Path, films_path: Path | None = None) -> ReviewFile:
    """A row names its film by title, by IMDb id, or by an item of a list of films, by default the one beside it."""
    table = read_table(read_bytes(path), path.name, _TEXT, _OTHERS)
    named = "film" in table or "imdb" in table
    if not named and "item" not in table:
        raise MatineeError(f"{path.name} does not say which films it reviews: add a column named film, imdb or item")
    listed = None
    if "item" in table and (films_path or films_beside(path).exists()):
        listed = read_films(films_path or films_beside(path))
    elif not named:
        raise MatineeError(
            f"{path.name} names films by item, so it needs a {FILMS_BESIDE} beside it (item, title, year)"
        )

    films: dict[tuple[str, ...], Film] = {}
    naming = zip(*(table[column] for column in ("item", "film", "year", "imdb")), strict=True)
    reviews = []
    for row, (cells, text, at) in enumerate(zip(naming, table["text"], dates(table, "date"), strict=True)):
        if is_blank(text):
            continue
        if cells not in films:
            films[cells] = _described(table, row) if listed is None else _listed(table, row, listed)
        reviews.append(Review(films[cells].id, text[:LONGEST_REVIEW], at))
    if not reviews:
        raise MatineeError(f"{path.name} has no reviews")
    return ReviewFile({film.id: film for film in films.values()}, reviews)


def _listed(table: Table, row: int, listed: dict[str, Film]) -> Film:
    item = table["item"][row]
    film = listed.get(numbered[1] if (numbered := NUMBERED_ID.fullmatch(item)) else item)
    if film is None or not film.title:
        raise table.fault(row, f"the list of films has no title for item {item[:40]!r}")
    return film


def _described(table: Table, row: int) -> Film:
    title, year, imdb = (table[column][row] for column in ("film", "year", "imdb"))
    facts = {"title": title, "genres": table["genres"][row], **({} if is_blank(year) else {"year": year})}
    film = film_of("", facts)
    if film.year is None and not is_blank(year):
        raise table.fault(row, f"year should be a whole number such as 1999, not {year[:40]!r}")
    if not is_blank(imdb):
        if not (number := _IMDB_ID.fullmatch(imdb)):
            raise table.fault(row, f"imdb should be an id such as tt2543164, not {imdb[:40]!r}")
        imdb = f"tt{int(number[1]):07}"
        film = replace(film, title=film.title or imdb, aliases=(f"imdb:{imdb}",))
    if not film.title:
        raise table.fault(row, "the film is blank")
    return replace(film, id=new_film(film.ref).id)
