"""Ratings and questions: in Matinee's columns, or as MovieLens and MovieTweetings publish them."""

import math
import re
from collections.abc import Mapping
from datetime import UTC
from pathlib import Path

import pandas as pd

from engine.domain.film import Film
from engine.errors import MatineeError
from engine.rating.table import RatingTable
from engine.rating.training.tables import CONTEXT, CRITERION, tabulate
from providers.files.cells import dates, is_blank, numbers
from providers.files.tables import Table, read_bytes, read_table
from providers.ratings.film_files import ITEM, MAX_BYTES, for_each_cell, ids_in, read_published

MAX_CRITERIA = 32
MAX_CONTEXTS = 32
MAX_RATING = 1_000_000

USER = {"user": ("user id",)}
BARE_RATING = re.compile(r'"?\d+"?(::|,,?|;;?|\t\t?)"?(tt)?\d+"?\1"?[\d.,]+"?(\1|\s*$)')


def read_ratings(path: Path, films: Mapping[str, Film] | None = None) -> RatingTable:
    return parse_ratings(read_bytes(path, MAX_BYTES), path.name, films or {})


def read_questions(path: Path, films: Mapping[str, Film]) -> RatingTable:
    """The users, films and contexts whose ratings are to be predicted."""
    table = read_table(read_bytes(path), path.name, USER | ITEM, keep_others=True)
    items = ids_in(table, "item")
    named = {item: films[item] for item in dict.fromkeys(items) if item in films}
    return tabulate(pd.DataFrame({"user": ids_in(table, "user"), "item": items, **_contexts(table)}), named)


def parse_ratings(data: bytes, name: str, films: Mapping[str, Film]) -> RatingTable:
    required, optional = USER | ITEM | {"rating": ("overall",)}, {"timestamp": ("rating timestamp",)}
    table = read_published(data, name, required, optional, BARE_RATING, ("user", "item", "rating", "timestamp"))
    if not len(table):
        raise MatineeError(f"{name} has no ratings")
    ratings = _marks(table, "rating")
    if (blank := next((row for row, rating in enumerate(ratings) if math.isnan(rating)), None)) is not None:
        raise table.fault(blank, "the rating is blank")
    criteria = {key: _marks(table, heading) for key, heading in _prefixed(table, "criterion", MAX_CRITERIA).items()}
    given = {CRITERION + key: marks for key, marks in criteria.items() if not all(map(math.isnan, marks))}
    ids = {"user": ids_in(table, "user"), "item": ids_in(table, "item")}
    return tabulate(
        pd.DataFrame({**ids, "rating": ratings, **given, **_contexts(table), "timestamp": _times(table)}), films
    )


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
    return {CONTEXT + name: for_each_cell(table[heading], value) for name, heading in headings.items()}


def _times(table: Table) -> list[float]:
    cells = table["timestamp"]
    if all(cell.isdecimal() and len(cell) <= 10 for cell in cells):  # Unix time needs no calendar.
        return [float(cell) for cell in cells]
    return [at.replace(tzinfo=at.tzinfo or UTC).timestamp() if at else math.nan for at in dates(table, "timestamp")]
