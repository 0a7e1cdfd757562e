"""A CSV of facts about films: an operator's own, or one that `matinee match` ranks."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from engine.domain.film import Film
from engine.identity.genres import normalise_genres
from engine.identity.titles import OTHER_TITLE
from engine.listings.certificates import read_certificate
from engine.reception.figures import mean_share, share_of
from providers.files.cells import dates, is_blank, whole_number
from providers.files.tables import Table, read_bytes, read_table

COLUMNS = {
    "item": (),
    "english title": (),
    "year": ("release year",),
    "imdb": ("imdb id", "imdb url"),
    "overview": ("synopsis", "description", "lead"),
    "plot": (),
    "reception": (),
    "advice": ("content advice",),
    "genres": ("genre",),
    "certificate": ("cert", "classification", "age rating"),
    "directors": ("director",),
    "cast": ("actors", "starring"),
    "categories": (),
    "opened": ("opening date",),
    "review score": ("review scores",),
    "review source": (),
    "awards": ("award", "awards won"),
    "nominations": ("nomination", "nominated for"),
}
MAX_CELL_CHARACTERS = 20_000  # The rest of a longer text is not read.

_HONOUR = re.compile(r"(?:(?P<verb>won|nominated for) )?(?:the |an? |(?P<count>1?\d) )?(?P<name>.+?)\.?", re.IGNORECASE)
_IMDB_ID = re.compile(r"(?:\btt|^)(\d{1,9})(?:\.0)?(?:/|\?|$)", re.IGNORECASE)


def read_film_facts(path: Path, country: str) -> list[Film]:
    """A film for each row. Its id is the row's `item`, or else its line in the file."""
    table = read_table(read_bytes(path), path.name, {"title": ("film", "film title", "movie title")}, COLUMNS)
    columns = {name: table[name] for name in ("title", *COLUMNS)}
    rows = ({name: cells[row][:MAX_CELL_CHARACTERS] for name, cells in columns.items()} for row in range(len(table)))
    openings = dates(table, "opened")
    return [_film(table, row, cells, openings[row], country) for row, cells in enumerate(rows)]


def _film(table: Table, row: int, cells: dict[str, str], opened: datetime | None, country: str) -> Film:
    cells = {name: "" if name != "title" and is_blank(cell) else cell for name, cell in cells.items()}
    year, imdb = whole_number(cells["year"]), _IMDB_ID.search(cells["imdb"])
    if cells["year"] and not (year and 1870 < year < 2200):
        raise table.fault(row, f"year should be a whole number such as 1999, not {cells['year'][:40]!r}")
    if cells["imdb"] and not imdb:
        raise table.fault(row, f"imdb should be an id such as tt2543164, not {cells['imdb'][:40]!r}")
    aliases = [imdb and f"imdb:tt{imdb[1]:0>7}", cells["english title"] and OTHER_TITLE + cells["english title"]]
    scores = [_figure(score, cells["review source"]) for score in _parts(cells["review score"], "|;")]
    if wrong := [score for score in scores if share_of(score) is None]:
        raise table.fault(row, f"review score should show its scale, as 93% or 8.1/10 do, not {wrong[0][:40]!r}")
    honours = [*_honours(cells["awards"], won=True), *_honours(cells["nominations"], won=False)]
    return Film(
        cells["item"] or str(table.lines[row]),
        cells["title"],
        year,
        aliases=tuple(filter(None, aliases)),
        genres=normalise_genres([cells["genres"]]),
        directors=_parts(cells["directors"], "|;,"),
        cast=_parts(cells["cast"], "|;,"),
        # A file from anywhere may give American certificates.
        certificate=read_certificate(cells["certificate"], country) or read_certificate(cells["certificate"], "US"),
        overview=cells["overview"],
        plot=cells["plot"],
        reception=cells["reception"],
        advice=cells["advice"],
        categories=_parts(cells["categories"], "|;"),
        opened=opened.date() if opened else None,
        review_score=mean_share(scores),
        review_figures=tuple(score for score in scores if " on " in score),
        awards=tuple(award for award, won in honours if won),
        nominations=tuple(award for award, won in honours if not won),
    )


def _honours(cell: str, *, won: bool) -> Iterator[tuple[str, bool]]:
    """Each award and whether it was won, also from "Won 2 Oscars" or "Nominated for the Palme d'Or"."""
    for part in _parts(cell, "|;"):
        if said := _HONOUR.fullmatch(part):
            name = said["name"].removesuffix("s") if said["count"] else said["name"]
            yield from [(name, said["verb"].lower() == "won" if said["verb"] else won)] * int(said["count"] or 1)


def _figure(score: str, source: str) -> str:
    """A spreadsheet saves 93% as 0.93. A bare number up to 10 could be on several scales."""
    if re.fullmatch(r"0?[.,]\d+", score):
        score = f"{float(score.replace(',', '.')):.0%}"
    elif re.fullmatch(r"1[1-9]|[2-9]\d|100", score):
        score += "/100"
    return f"{score} on {source}" if source and " on " not in score else score


def _parts(cell: str, separators: str) -> tuple[str, ...]:
    """Split at the first of the separators that the cell has, so that "Downey, Jr.|Paltrow" is two names."""
    separator = next((each for each in separators if each in cell), separators[0])
    return tuple(filter(None, map(str.strip, cell.split(separator))))
