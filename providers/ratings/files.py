"""Ratings, films and questions: in Matinee's columns, or as MovieLens and MovieTweetings publish them."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC
from pathlib import Path

import pandas as pd

from engine.domain.film import Film
from engine.errors import MatineeError
from engine.identity.genres import normalise_genres
from engine.rating.table import RatingTable
from engine.rating.training.tables import CONTEXT, CRITERION, tabulate
from providers.files.cells import GROUPED, dates, is_blank, numbers, whole_number
from providers.files.tables import HEADER_WITHIN_LINES, Columns, Table, decode, read_bytes, read_table

MAX_BYTES = 1_000_000_000  # MovieLens 32M is 877 MB.
MAX_CRITERIA = 32
MAX_CONTEXTS = 32
MAX_RATING = 1_000_000

USER = {"user": ("user id",)}
ITEM = {"item": ("item id", "movie id", "film id", "movie", "film")}
FILM_FACTS = {
    "title": ("movie title",),
    "year": (),
    "overview": (),
    "genres": ("genre",),
    "cast": (),
    "directors": ("director",),
}
# The publishers' .dat files have no header, and a spreadsheet saves their "::" as one separator or two.
BARE_RATING = re.compile(r'"?\d+"?(::|,,?|;;?|\t\t?)"?(tt)?\d+"?\1"?[\d.,]+"?(\1|\s*$)')
BARE_FILM = re.compile(r'"?(?:tt)?\d+"?(::|,,?|;;?|\t\t?)"?[^\n]+\(\d{4}\)')
TITLE_AND_YEAR = re.compile(r"(.+) \((\d{4})\)")
SHORTENED_ID = re.compile(r"\d[.,](\d+)E\+(\d\d)", re.IGNORECASE)
NUMBERED_ID = re.compile(r"(?:tt)?0{0,20}(\d+)(?:[.,]0+)?")


def read_ratings(path: Path, films: Mapping[str, Film] | None = None) -> RatingTable:
    return parse_ratings(read_bytes(path, MAX_BYTES), path.name, films or {})


def read_films(path: Path) -> dict[str, Film]:
    """The films by id."""
    return parse_films(read_bytes(path), path.name)


def read_questions(path: Path, films: Mapping[str, Film]) -> RatingTable:
    """The users, films and contexts whose ratings are to be predicted."""
    table = read_table(read_bytes(path), path.name, USER | ITEM, keep_others=True)
    items = _ids(table, "item")
    named = {item: films[item] for item in dict.fromkeys(items) if item in films}
    return tabulate(pd.DataFrame({"user": _ids(table, "user"), "item": items, **_contexts(table)}), named)


def parse_ratings(data: bytes, name: str, films: Mapping[str, Film]) -> RatingTable:
    required, optional = USER | ITEM | {"rating": ("overall",)}, {"timestamp": ("rating timestamp",)}
    table = _table(data, name, required, optional, BARE_RATING, ("user", "item", "rating", "timestamp"))
    if not len(table):
        raise MatineeError(f"{name} has no ratings")
    ratings = _marks(table, "rating")
    if (blank := next((row for row, rating in enumerate(ratings) if math.isnan(rating)), None)) is not None:
        raise table.fault(blank, "the rating is blank")
    criteria = {key: _marks(table, heading) for key, heading in _prefixed(table, "criterion", MAX_CRITERIA).items()}
    given = {CRITERION + key: marks for key, marks in criteria.items() if not all(map(math.isnan, marks))}
    ids = {"user": _ids(table, "user"), "item": _ids(table, "item")}
    return tabulate(
        pd.DataFrame({**ids, "rating": ratings, **given, **_contexts(table), "timestamp": _times(table)}), films
    )


def parse_films(data: bytes, name: str) -> dict[str, Film]:
    table = _table(data, name, ITEM, FILM_FACTS, BARE_FILM, ("item", "title", "genres"))
    films: dict[str, Film] = {}
    for row, id_ in enumerate(_ids(table, "item")):
        film = film_of(id_, {column: table[column][row] for column in FILM_FACTS if column in table})
        if film.year is None and "year" in table and not is_blank(year := table["year"][row]):
            raise table.fault(row, f"year should be a whole number such as 1999, not {year[:40]!r}")
        if films.setdefault(id_, film) != film:
            raise table.fault(row, f"item {id_[:40]} is described twice, in different ways")
    return films


def film_of(id_: str, facts: Mapping[str, str]) -> Film:
    title, year = facts.get("title", ""), whole_number(facts.get("year", ""))
    if "year" not in facts and (dated := TITLE_AND_YEAR.fullmatch(title)):
        title, year = dated[1], int(dated[2])
    genres, directors, cast = (_parts(facts.get(column, "")) for column in ("genres", "directors", "cast"))
    # A tag that is none of our genres ("film-noir", "cookery") still says which items are alike.
    tags = (tag for genre in genres for tag in normalise_genres([genre]) or [genre.casefold()])
    return Film(
        id_,
        title,
        year if year and 0 < year < 10_000 else None,
        genres=tuple(dict.fromkeys(tags)),
        directors=directors,
        cast=cast,
        overview=facts.get("overview", ""),
    )


def _table(
    data: bytes, name: str, required: Columns, optional: Columns, bare: re.Pattern[str], order: Sequence[str]
) -> Table:
    """Read a table, supplying the header if the file's rows are of the kind that is published without one."""
    text = decode(data, name)
    top = [line for line in text[:20_000].splitlines()[:HEADER_WITHIN_LINES] if line.strip(' ,;\t"')]
    first = next(((at, match) for at, line in enumerate(top) if (match := bare.match(line))), None)
    if first is None or (first[0] and first[1][1] != "::"):
        del text
        return read_table(data, name, required, optional, keep_others=True, max_bytes=MAX_BYTES)
    separator = first[1][1]
    if separator == "::":  # Kept in one cell by a spreadsheet, a row is quoted if its title has a comma.
        rows = (line[1:-1].replace('""', '"') if line[:1] == '"' == line[-1:] else line for line in text.splitlines())
        text = "\n".join('"' + row.replace('"', '""').replace("::", '"\t"') + '"' for row in rows)
        separator = "\t"
    headed = f"{separator.join(order)}\n{text}".encode()
    table = read_table(headed, name, required, optional, skip_overlong=True, max_bytes=2 * MAX_BYTES)
    if table.overlong:
        raise MatineeError(f"{name}, line {table.overlong[0] - 1}: expected only {', '.join(order)}")
    return replace(table, lines=[line - 1 for line in table.lines])


def _ids(table: Table, column: str) -> list[str]:
    """An id reads the same however a spreadsheet has written it: tt01200, 01200, 1200.0 and 1,200 are one."""
    cells = table[column]
    if "" in cells:
        raise table.fault(cells.index(""), f"the {column} is blank")

    def read(cell: str) -> str:
        if numbered := NUMBERED_ID.fullmatch(cell):
            return unicodedata.normalize("NFKC", numbered[1])
        if (shortened := SHORTENED_ID.fullmatch(cell)) and len(shortened[1]) < int(shortened[2]):
            raise table.fault(cells.index(cell), f"a spreadsheet has rounded the {column} to {cell}; save it as text")
        whole = whole_number(cell) if shortened or GROUPED.fullmatch(cell) else None
        return cell if whole is None else str(whole)

    return _each(cells, read)


def _marks(table: Table, column: str) -> list[float]:
    marks = numbers(table, column)
    if (row := next((row for row, mark in enumerate(marks) if abs(mark) > MAX_RATING), None)) is not None:
        raise table.fault(row, f"{column} {marks[row]:g} is too large to be a rating")
    return marks


def _prefixed(table: Table, prefix: str, limit: int) -> dict[str, str]:
    """The headings of the form `prefix:name`, by name."""
    split = ((heading, *heading.casefold().partition(":")) for heading in table.others)
    found = {name.strip(): heading for heading, start, _, name in split if start.strip() == prefix and name.strip()}
    if len(found) > limit:
        raise MatineeError(f"{table.name} has more than {limit} {prefix} columns")
    return dict(sorted(found.items()))


def _contexts(table: Table) -> dict[str, list[str]]:
    def value(cell: str) -> str:
        return "" if is_blank(cell) else re.sub(r"^(\d+)[.,]0+$", r"\1", cell.casefold())

    headings = _prefixed(table, "context", MAX_CONTEXTS)
    return {CONTEXT + name: _each(table[heading], value) for name, heading in headings.items()}


def _times(table: Table) -> list[float]:
    cells = table["timestamp"]
    if all(cell.isdecimal() and len(cell) <= 10 for cell in cells):  # Unix time needs no calendar.
        return [float(cell) for cell in cells]
    return [at.replace(tzinfo=at.tzinfo or UTC).timestamp() if at else math.nan for at in dates(table, "timestamp")]


def _each(cells: list[str], read: Callable[[str], str]) -> list[str]:
    readings = {cell: read(cell) for cell in dict.fromkeys(cells)}
    return [readings[cell] for cell in cells]


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in cell.split("|") if not is_blank(part.strip()))
