"""How alike films feel, from 0 to 1. Any two compare on themes; each further term applies where both films have it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.domain.film import GENRES, Floats
from engine.fingerprint.fingerprint import Basis, Fingerprint
from engine.fingerprint.reviews import sax
from engine.fingerprint.shipped import load_shipped
from engine.fingerprint.themes import GENRE_COLUMN, THEMES, Facet
from engine.fingerprint.vectors import unit

FACET_WEIGHTS = {Facet.TONE: 1.0, Facet.KIND: 1.0, Facet.SUBJECT: 0.8, Facet.SETTING: 0.5, Facet.WARNING: 0.5}
GENRE_SHARE = 0.1
SENTIMENT_SHARE = 0.5
TIMELINE_SHARE = 0.1
SAME_DIRECTOR_SHARE = 0.12
MOST_ALIKE = 0.99  # Only a film is wholly like itself.
TAGS_ONLY = 0.92  # Two lists of genres that agree say less than two descriptions that do.


@cache
def theme_weights() -> Floats:
    """A rare theme says more about a film than a common one, and a tone more than a setting."""
    rarity = np.sqrt(-np.log(np.clip(load_shipped().labelled.usual, 0.02, 0.9)))
    weights: Floats = (rarity * [FACET_WEIGHTS[theme.facet] for theme in THEMES]).astype(np.float32)
    return weights


def profile(strengths: Floats) -> Floats:
    """A unit vector of what sets a film apart. An estimate has a little of every theme, which says nothing."""
    return unit(np.maximum(strengths - load_shipped().labelled.usual / 2, 0) * theme_weights())


class Comparer:
    """A list of fingerprints, laid out so that any other is compared with all of them at once."""

    def __init__(self, prints: Sequence[Fingerprint]) -> None:
        self._count = len(prints)
        self.strengths = np.array([one.strengths for one in prints], dtype=np.float32).reshape(-1, len(THEMES))
        self._themes = profile(self.strengths)
        self._sureness = np.array([_sureness(one) for one in prints], dtype=np.float32)

        self._genres = np.zeros((len(prints), len(GENRES)), dtype=np.float32)
        self._directed: dict[str, list[int]] = defaultdict(list)
        for row, one in enumerate(prints):
            self._genres[row, one.genres] = 1
            for director in one.directors:
                self._directed[director].append(row)
        self._genre_weights = -np.log(load_shipped().labelled.usual[[GENRE_COLUMN[genre] for genre in GENRES]])
        self._genre_totals = self._genres @ self._genre_weights

        self._reviewed = [row for row, one in enumerate(prints) if one.sentiment is not None]
        self._sentiments = np.array([unit(one.sentiment.ravel()) for one in prints if one.sentiment is not None])
        self._trust = np.array([prints[row].trust for row in self._reviewed], dtype=np.float32)

        self._timed = [row for row, one in enumerate(prints) if one.words is not None]
        windows = [sax.unit_windows(one.words) for one in prints if one.words is not None]
        self._windows = np.concatenate(windows, axis=1) if windows else np.zeros(0)
        self._firsts = np.cumsum([0] + [each.shape[1] for each in windows[:-1]])

    def likeness(self, one: Fingerprint) -> Floats:
        alike = self.on_themes(one)
        if one.genres:
            alike += GENRE_SHARE * (self._genre_totals > 0) * (self.on_genres(one) - alike)
        if one.sentiment is not None and self._reviewed:
            share = SENTIMENT_SHARE * one.trust * self._trust
            alike[self._reviewed] += share * (self.on_sentiment(one)[self._reviewed] - alike[self._reviewed])
        if one.words is not None and self._timed:
            alike[self._timed] += TIMELINE_SHARE * (self.over_time(one)[self._timed] - alike[self._timed])
        colleagues = [row for director in one.directors for row in self._directed.get(director, ())]
        alike[colleagues] += SAME_DIRECTOR_SHARE * (1 - alike[colleagues])
        return np.clip(alike * self._sureness * _sureness(one), 0, MOST_ALIKE)

    def on_themes(self, one: Fingerprint) -> Floats:
        cosines: Floats = self._themes @ profile(one.strengths)
        return cosines

    def on_genres(self, one: Fingerprint) -> Floats:
        """Jaccard's index, in which a genre weighs minus the log of its share of films (equations 1 and 2)."""
        weights = self._genre_weights[one.genres]
        shared = self._genres[:, one.genres] @ weights
        index: Floats = shared / np.maximum(self._genre_totals + weights.sum() - shared, np.float32(1e-6))
        return index

    def on_sentiment(self, one: Fingerprint) -> Floats:
        """Sentiment per topic with the dates ignored. Zero where either film has no reviews."""
        alike = np.zeros(self._count, dtype=np.float32)
        if one.sentiment is not None and self._reviewed:
            alike[self._reviewed] = _on_the_scale_of_themes(self._sentiments @ unit(one.sentiment.ravel()))
        return alike

    def over_time(self, one: Fingerprint) -> Floats:
        """One minus the paper's distance. Zero where either film has no timeline."""
        alike = np.zeros(self._count, dtype=np.float32)
        if one.words is not None and self._timed:
            alike[self._timed] = 1 - sax.distances(sax.unit_windows(one.words), self._windows, self._firsts)
        return alike


def _sureness(one: Fingerprint) -> float:
    """A faint hint, such as one actor's habits, must not match as well as a full description."""
    return math.sqrt(min(float(one.strengths.max()) / 0.6, 1)) * (TAGS_ONLY if one.basis is Basis.TAGS else 1)


def _on_the_scale_of_themes(cosines: Floats) -> Floats:
    """Unrelated films' sentiments have a cosine of 0, and their themes one of about a third."""
    return (1 + 2 * cosines) / 3
