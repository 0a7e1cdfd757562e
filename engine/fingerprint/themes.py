"""The named themes on which every film is described, whatever is known of it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Floats

# The strengths that a label stands for: a minor part of a film, clearly there, and what defines it.
SLIGHT, CLEAR, DEFINING = 0.3, 0.75, 1.0
NAMED_FROM = 0.5  # The strength from which a film is said to have a theme.


class Facet(StrEnum):
    TONE = "tone"
    KIND = "kind"
    SUBJECT = "subject"
    SETTING = "setting"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Theme:
    """themes.toml explains the fields."""

    key: str
    facet: Facet
    name: str
    words: tuple[str, ...]
    asked: tuple[str, ...]
    genre: str | None
    spoiler: bool


_TABLES = tomllib.loads(files(__package__).joinpath("themes.toml").read_text("utf-8"))
MERIT_ENTRIES: Mapping[str, Mapping[str, str]] = _TABLES.pop("merit")
THEMES = tuple(
    Theme(
        key,
        Facet(facet),
        entry["name"],
        tuple(entry["words"].split()),
        tuple(entry["asked"].split(", ")),
        entry.get("genre"),
        entry.get("spoiler", False),
    )
    for facet, entries in _TABLES.items()
    for key, entry in entries.items()
)
COLUMN = {theme.key: column for column, theme in enumerate(THEMES)}
GENRE_COLUMN = {theme.genre: column for column, theme in enumerate(THEMES) if theme.genre}
IS_SPOILER = np.array([theme.spoiler for theme in THEMES])

# A word that is listed wins over another's implied plural.
THEME_OF_WORD = {
    word + ending: column for ending in ("s", "") for column, theme in enumerate(THEMES) for word in theme.words
}


def of_facet(*facets: Facet) -> NDArray[np.bool_]:
    return np.array([theme.facet in facets for theme in THEMES])


def by_column(values: Mapping[str, float]) -> Floats:
    """(themes,) from values by key. A theme that is not named is 0."""
    row = np.zeros(len(THEMES), dtype=np.float32)
    row[[COLUMN[key] for key in values]] = list(values.values())
    return row
