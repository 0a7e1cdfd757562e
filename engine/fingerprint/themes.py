"""The named themes on which every film is described, whatever is known of it."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from engine.domain.film import GENRES


@dataclass(frozen=True, slots=True)
class Theme:
    key: str
    name: str
    words: tuple[str, ...]


_TAXONOMY = tomllib.loads(files(__package__).joinpath("themes.toml").read_text(encoding="utf-8"))

THEMES = tuple(Theme(key, entry["name"], tuple(entry["words"].split())) for key, entry in _TAXONOMY.items())
COLUMN = {theme.key: column for column, theme in enumerate(THEMES)}
IS_TONE = np.array(["tone" in entry for entry in _TAXONOMY.values()])
IS_SPOILER = np.array(["spoiler" in entry for entry in _TAXONOMY.values()])

# A word that is listed wins over another's implied plural.
THEME_OF_WORD = {
    word + ending: column for ending in ("s", "") for column, theme in enumerate(THEMES) for word in theme.words
}

# (genres, themes)
GENRE_THEMES = np.array(
    [[entry.get("genres", {}).get(genre, 0.0) for entry in _TAXONOMY.values()] for genre in GENRES], dtype=np.float32
)
