"""What is known of a film, as the numbers that the theme network reads. What is not known is zero."""

from bisect import bisect_left
from dataclasses import dataclass, replace

import numpy as np

from engine.domain.film import GENRES, Film, Floats
from engine.fingerprint.themes import THEMES
from engine.fingerprint.words import theme_counts, without_names

VECTOR_WIDTH = 384
AGE_BANDS = (0, 9, 14, 16)  # The highest minimum age of each band but the last: U, PG, 12, 15, and then 18.
DISPUTED_GENRE = 0.4
SYNOPSIS_CHARACTERS = 400
MOST_CHARACTERS = 8000  # Of any one text.
TITLE, OVERVIEW, PLOT, CATEGORIES, DIRECTORS, CAST = CUES = range(6)


@dataclass(frozen=True, slots=True)
class Evidence:
    vector: Floats
    genres: Floats
    age_band: Floats
    cues: Floats  # (CUES, themes): how much each source speaks of each theme.

    @property
    def is_empty(self) -> bool:
        """A title alone is too little to go by."""
        return not (self.vector.any() or self.genres.any() or self.cues[OVERVIEW:].any())

    def without_spoilers(self) -> "Evidence":
        cues = self.cues.copy()
        cues[[PLOT, CATEGORIES]] = 0
        return replace(self, cues=cues)


def evidence_of(film: Film, habits: Floats) -> Evidence:
    descriptions = {without_names(text[:MOST_CHARACTERS], film) for text in (film.overview, film.lead)}
    overview = np.max([_mentions(text) for text in descriptions], axis=0)
    plot = without_names(f"{film.plot[:MOST_CHARACTERS]} {film.reception[:MOST_CHARACTERS]}".strip(), film)
    genres = [1 if genre in film.genres else DISPUTED_GENRE * (genre in film.disputed_genres) for genre in GENRES]
    age_band = np.zeros(len(AGE_BANDS) + 1, dtype=np.float32)
    if film.certificate:
        age_band[bisect_left(AGE_BANDS, film.certificate.minimum_age)] = 1
    return Evidence(
        np.zeros(VECTOR_WIDTH, dtype=np.float32) if film.vector is None else film.vector.astype(np.float32),
        np.array(genres, dtype=np.float32),
        age_band,
        np.array(
            [
                _mentions(film.title),
                overview,
                _mentions(plot),
                _mentions(". ".join([*film.categories, film.language or ""]).strip()),
                *habits,
            ]
        ),
    )


def _mentions(text: str) -> Floats:
    """From 0 to 1. One use of a theme's word is telling in a synopsis; a long plot needs several."""
    if not text:
        return np.zeros(len(THEMES), dtype=np.float32)
    mentions: Floats = -np.expm1(-theme_counts(text) / max(len(text) / SYNOPSIS_CHARACTERS, 1) ** 0.6)
    return mentions
