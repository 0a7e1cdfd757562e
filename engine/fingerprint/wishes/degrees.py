"""How much each film is what a request wants, and what it refuses."""

import numpy as np

from engine.domain.film import Floats
from engine.domain.request import Wishes
from engine.fingerprint.themes import COLUMN, GENRE_COLUMN, THEMES
from engine.fingerprint.vectors import all_of
from engine.fingerprint.wishes.matcher import WishMatcher

# Someone who asks for a comedy wants to laugh, whatever else a cinema lists as one.
TONE_OF_GENRE = {"comedy": "funny", "horror": "scary", "action": "exciting", "thriller": "tense", "romance": "romantic"}


def genre_degree(matcher: WishMatcher, genre: str) -> Floats:
    if genre not in GENRE_COLUMN:
        return np.zeros(len(matcher.prints), dtype=np.float32)
    kind = THEMES[GENRE_COLUMN[genre]].key
    return 0.7 * matcher.theme(kind) + 0.3 * matcher.theme(TONE_OF_GENRE.get(genre, kind))


def wanted_degree(matcher: WishMatcher, wishes: Wishes) -> Floats | None:
    """One degree for all that is wanted, which is low if any part is missing. None if only facts are wanted."""
    parts = [matcher.degree(phrase) for phrase in wishes.described]
    if genres := [genre_degree(matcher, genre) for genre in wishes.genres]:
        parts.append((np.max(genres, axis=0) + np.mean(genres, axis=0)) / 2)
    return all_of(parts) if parts else None


def refused_degrees(matcher: WishMatcher, wishes: Wishes) -> list[Floats]:
    """One for each refused phrase and genre."""
    phrases = [matcher.degree(phrase, refused=True) for phrase in wishes.no_described]
    return [*phrases, *(genre_degree(matcher, genre) for genre in wishes.no_genres)]


def sensitive_degrees(matcher: WishMatcher, keys: frozenset[str], asked: Wishes) -> list[Floats]:
    """One for each theme to keep away from. Someone who asks for one of them has chosen to face the subject."""
    wanted = {theme.key for phrase in asked.described for theme in matcher.themes_of(phrase)}
    return [matcher.theme(key) for key in keys if key in COLUMN] if wanted.isdisjoint(keys) else []
