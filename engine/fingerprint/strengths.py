"""How strongly each kind of undated evidence suggests each theme. Every result is (themes,), from 0 to 1."""

import numpy as np

from engine.domain.film import GENRES, Film, Floats
from engine.fingerprint.starter import Starter
from engine.fingerprint.themes import COLUMN, GENRE_THEMES, THEMES
from engine.fingerprint.words import theme_counts

NOTHING = np.zeros(len(THEMES), dtype=np.float32)
DISPUTED_SHARE = 0.35
SYNOPSIS_CHARACTERS = 600
BILLED_CAST = 5

_GENRE_ROW = {genre: row for row, genre in enumerate(GENRES)}


def either(*strengths: Floats) -> Floats:
    """Independent evidence, any one piece of which is enough (a noisy OR)."""
    absent = 1 - strengths[0]
    for strength in strengths[1:]:
        absent = absent * (1 - strength)
    return 1 - absent


def genre_rows(genres: tuple[str, ...]) -> list[int]:
    return [_GENRE_ROW[genre] for genre in genres if genre in _GENRE_ROW]


def from_genres(film: Film) -> Floats:
    claimed, disputed = GENRE_THEMES[genre_rows(film.genres)], GENRE_THEMES[genre_rows(film.disputed_genres)]
    # A comedy that is also a drama and a romance is less of a comedy, but a horror film frightens whatever else it is.
    shares = np.full(len(THEMES), max(len(claimed), 1) ** -0.25, dtype=np.float32)
    shares[COLUMN["dread"]] = 1
    return either(NOTHING, *(claimed * shares), *(disputed * DISPUTED_SHARE))


def from_people(film: Film, starter: Starter) -> Floats:
    """What the director and the leads usually make. It matters most for a film that has no genres."""
    directors, cast = starter.habits_of("director", film.directors), starter.habits_of("cast", film.cast[:BILLED_CAST])
    if not len(directors) + len(cast):
        return NOTHING
    habits = either(directors.sum(axis=0) / max(len(directors), 1), cast.sum(axis=0) / (len(cast) + 1))
    return habits * (0.7 if film.genres else 1.0)


def from_text(text: str, film: Film) -> Floats:
    """One use of a word is telling in a synopsis; a long plot needs several."""
    if not text:
        return NOTHING
    counts = theme_counts(text, (film.title, *film.directors, *film.cast))
    strengths: Floats = 0.9 * -np.expm1(-0.7 * counts / max(len(text) / SYNOPSIS_CHARACTERS, 1) ** 0.75)
    return strengths


def from_vector(film: Film, starter: Starter) -> Floats:
    """The themes on which the sentence vector stands out among films. A rare theme must stand out further."""
    if film.vector is None:
        return NOTHING
    scores = film.vector.astype(np.float32) @ starter.from_vector + starter.bias
    floors = 0.5 + 0.3 * np.log(0.2 / np.clip(starter.usual, 0.005, 0.2))
    strengths: Floats = 0.8 * np.clip((scores - floors) / 2.8, 0, 1)
    return strengths
