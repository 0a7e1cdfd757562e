"""Learns the shipped weights from Wikipedia's descriptions of films."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from engine.domain.film import GENRES, Film, Floats
from engine.errors import MatineeError
from engine.fingerprint.starter import LEVELS, Starter, person_key
from engine.fingerprint.strengths import BILLED_CAST, either, from_genres, from_text
from engine.fingerprint.themes import THEMES
from engine.ports import Encoder

ENCODED_FILMS = 8000  # The latest with a full description.
FULL_DESCRIPTION = 300  # Characters.
RIDGE = 3.0
FEWEST_FILMS = {"director": 2, "cast": 4}
FAINTEST_HABIT = 0.06
PEOPLE_SINCE = 1950


def fit_starter(films: Sequence[Film], encoder: Encoder) -> Starter:
    films = sorted(films, key=lambda film: film.year or 0)
    full = [row for row, film in enumerate(films) if len(film.overview) >= FULL_DESCRIPTION][-ENCODED_FILMS:]
    if len(full) < 2:
        raise MatineeError(f"too few films have an overview of at least {FULL_DESCRIPTION} characters")
    strengths = np.array([either(from_genres(film), from_text(film.overview, film)) for film in films])
    usual = strengths[full].mean(axis=0)
    vectors = encoder.encode([films[row].overview for row in full])
    from_vector = _fit_vector_map(vectors, strengths[full] - usual, encoder)

    rows_of = _credits(films)
    habits = np.array([(strengths[rows] - usual).sum(axis=0) / (len(rows) + 1.5) for rows in rows_of.values()])
    habits = np.where(habits < FAINTEST_HABIT, 0, np.round(habits * LEVELS)).astype(np.uint8).reshape(-1, len(THEMES))
    people = {key: row for row, key in enumerate(rows_of)}
    genre_shares = np.array([[genre in films[row].genres for genre in GENRES] for row in full], np.float32).mean(0)
    return Starter(usual, genre_shares, from_vector, -vectors.mean(axis=0) @ from_vector, people, habits)


def _fit_vector_map(vectors: Floats, targets: Floats, encoder: Encoder) -> Floats:
    """Ridge regression on the word counts, helped by nearness to the theme's own words, which leads seldom use."""
    centred = vectors - vectors.mean(axis=0)

    def standardised(weights: Floats) -> Floats:
        scaled: Floats = weights / np.maximum((centred @ weights).std(axis=0), 1e-6)
        return scaled

    ridge = np.linalg.solve(centred.T @ centred + RIDGE * np.eye(centred.shape[1]), centred.T @ targets)
    prompts = encoder.encode([f"{theme.name}: {', '.join(theme.words[:8]).replace('_', ' ')}" for theme in THEMES])
    both = standardised(standardised(ridge) + 0.5 * standardised((prompts - prompts.mean(axis=0)).T))
    # A synopsis is nearer to every theme than an encyclopedia's lead is, so only the differences between themes count.
    return standardised(both - both.mean(axis=1, keepdims=True)).astype(np.float32)


def _credits(films: Sequence[Film]) -> dict[str, list[int]]:
    rows_of: dict[tuple[str, str], list[int]] = defaultdict(list)
    for row, film in enumerate(films):
        if (film.year or 0) < PEOPLE_SINCE:
            continue
        for role, names in (("director", film.directors), ("cast", film.cast[:BILLED_CAST])):
            for name in names:
                rows_of[role, person_key(role, name)].append(row)
    return {key: rows for (role, key), rows in sorted(rows_of.items()) if len(rows) >= FEWEST_FILMS[role]}
