"""Files of films by id: in Matinee's columns, or as MovieLens and MovieTweetings publish them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from engine.domain.film import Film
from engine.errors import MatineeError
from engine.identity.genres import normalise_genres
from providers.files.cells import GROUPED, is_blank, whole_number
from providers.files.tables import HEADER_WITHIN_LINES, Columns, Table, decode, read_bytes, read_table

MAX_BYTES = 1_000_000_000  # MovieLens 32M is 877 MB.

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
BARE_FILM = re.compile(r'"?(?:tt)?\d+"?(::|,,?|;;?|\t\t?)"?[^\n]+\(\d{4}\)')
# MovieLens 100K's u.item: an id, a title, two dates, a link, and a 0 or 1 for each of these.
FLAGGED_GENRES = (
    "", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime", "Documentary", "Drama", "Fantasy",
    "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War", "Western",
)  # fmt: skip
FLAGGED_FILM = re.compile(rb"(?m)^\d+\|.*(?:\|[01]){%d}\s*$" % len(FLAGGED_GENRES))
TITLE_AND_YEAR = re.compile(r"(.+) \((\d{4})\)")
SHORTENED_ID = re.compile(r"\d[.,](\d+)E\+(\d\d)", re.IGNORECASE)
NUMBERED_ID = re.compile(r"(?:tt)?0{0,20}(\d+)(?:[.,]0+)?")


def read_films(path: Path) -> dict[str, Film]:
    """The films by id."""
    return parse_films(read_bytes(path), path.name)


def film_rows(data: bytes, name: str, more_columns: Columns) -> list[dict[str, str]]:
    """The cells of a file that has a film's id on each row."""
    table = read_published(data, name, ITEM, {**FILM_FACTS, **more_columns}, BARE_FILM, ("item", "title", "genres"))
    columns = {**table.columns, "item": ids_in(table, "item")}
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def parse_films(data: bytes, name: str) -> dict[str, Film]:
    if FLAGGED_FILM.search(data[:2000]):
        data = _with_named_genres(decode(data, name), name)
    table = read_published(data, name, ITEM, FILM_FACTS, BARE_FILM, ("item", "title", "genres"))
    films: dict[str, Film] = {}
    for row, id_ in enumerate(ids_in(table, "item")):
        film = film_of(id_, {column: table[column][row] for column in FILM_FACTS if column in table})
        if film.year is None and "year" in table and not is_blank(year := table["year"][row]):
            raise table.fault(row, f"year should be a whole number such as 1999, not {year[:40]!r}")
        if films.setdefault(id_, film) != film:
            raise table.fault(row, f"item {id_[:40]} is described twice, in different ways")
    return films


def _with_named_genres(text: str, name: str) -> bytes:
    writer = csv.writer(table := io.StringIO())
    writer.writerow(("item", "title", "genres"))
    for line, row in enumerate(text.splitlines(), start=1):
        cells = row.strip().split("|")
        if len(cells) == 5 + len(FLAGGED_GENRES):
            genres = (genre for genre, flag in zip(FLAGGED_GENRES, cells[5:], strict=True) if flag == "1")
            writer.writerow((cells[0], cells[1].removesuffix(" (V)"), "|".join(genres)))
        elif row.strip() and not row.lower().startswith("movie"):  # Somebody may have added the header.
            raise MatineeError(f"{name}, line {line}: expected the {5 + len(FLAGGED_GENRES)} fields of MovieLens 100K")
    return table.getvalue().encode()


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


def read_published(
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


def ids_in(table: Table, column: str) -> list[str]:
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

    return for_each_cell(cells, read)


def for_each_cell(cells: list[str], read: Callable[[str], str]) -> list[str]:
    readings = {cell: read(cell) for cell in dict.fromkeys(cells)}
    return [readings[cell] for cell in cells]


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in cell.split("|") if not is_blank(part.strip()))
