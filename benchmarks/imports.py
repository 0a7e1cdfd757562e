"""How fast an export is read and matched, and how often a title with its year finds the right film."""

import csv
import gzip
import io
import re
import time
from collections import Counter

from benchmarks.figure import SHARED, Figure
from engine.domain.film import Film, FilmRef
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from providers.exports import read_export

ROWS = 5000
MOVIELENS = SHARED / "data" / "movielens-small"


def run() -> list[Figure]:
    films = load_catalogue()
    figures = [_timed_import(films, "Letterboxd"), _timed_import(films, "IMDb")]
    return figures + ([_matching(films)] if MOVIELENS.is_dir() else [])


def _timed_import(films: tuple[Film, ...], source: str) -> Figure:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    imdb = source == "IMDb"
    writer.writerow(
        ["Const", "Date Rated", "Title", "Year", "Your Rating"] if imdb else ["Date", "Name", "Year", "Rating"]
    )
    for row, film in enumerate(films[:ROWS]):
        cells = [f"{1 + row % 28}/{1 + row % 12}/{2010 + row % 15}", film.title, film.year, 1 + row % 5]
        writer.writerow([_imdb_id(film), *cells] if imdb else cells)
    started = time.perf_counter()
    index = FilmIndex(films)
    export = read_export(sheet.getvalue().encode(), "ratings.csv")
    matched = sum(index.resolve(logged.ref) is not None for logged in export.rated)
    seconds = time.perf_counter() - started
    work = f"Read and match {ROWS:,} {source} rows, with a fresh index"
    return Figure(work, f"{seconds:.2f} s, {matched:,} matched", target="under 1 s", met=seconds < 1)


def _matching(films: tuple[Film, ...]) -> Figure:
    """MovieLens words titles in its own way, and its IMDb ids say which match is right."""
    index, ids = FilmIndex(films), {_imdb_id(film) for film in films}
    exact = {(film.title.lower(), film.year): film for film in reversed(films)}
    truth = {row["movieId"]: f"tt{row['imdbId']:0>7}" for row in _rows("links.csv.gz")}
    ours, plain, present = Counter[bool](), Counter[bool](), 0
    for row in _rows("movies.csv.gz"):
        if named := re.fullmatch(r"(.*?)(?:, (The|An?))?(?: \(.*\))? \((\d{4})\)\s*", row["title"]):
            title, year, right = f"{named[2] or ''} {named[1]}".strip(), int(named[3]), truth[row["movieId"]]
            present += right in ids
            for tally, film in ((ours, index.resolve(FilmRef(title, year))), (plain, exact.get((title.lower(), year)))):
                if film and _imdb_id(film):
                    tally[_imdb_id(film) == right] += 1

    def score(tally: Counter[bool]) -> str:
        return f"{tally[True] / present:.1%} of {present:,} found, {tally[False]} wrong"

    return Figure("Match MovieLens titles by name and year", score(ours), f"exact look-up: {score(plain)}")


def _rows(name: str) -> list[dict[str, str]]:
    with gzip.open(MOVIELENS / name, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _imdb_id(film: Film) -> str:
    return next((alias.removeprefix("imdb:") for alias in film.aliases if alias.startswith("imdb:")), "")
