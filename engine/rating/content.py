"""What a film's facts look like as numbers. A missing fact is zero, so any film can be scored."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Film, Floats
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.shipped import load_shipped
from engine.fingerprint.themes import COLUMN
from engine.fingerprint.vectors import unit
from engine.rating.indexing import Ints, find, numbered
from engine.reception.awards import honour_counts, honours

TOKEN_KINDS = ("genre", "cast", "maker", "word", "award")  # Their positions are stored.
AWARD_STEPS = (1, 2, 4)  # Counts of nominations, by which prizes that the ratings never met still count.
MAX_CAST = 6
MAX_DIRECTORS = 2
MAX_MAKERS = MAX_DIRECTORS + 1
MAX_TEXT = 2000
YEARS_PER_UNIT = 15
PERIOD_YEARS = 7
WORD = re.compile(r"\w\w+")
NOT_A_NAME = re.compile(r"the|an|part|vol|[ivx]+|\d+")
_NAME = r"(?:(?:[A-ZÀ-Þ]\.|[A-ZÀ-Þ][\w'’-]+|de|del|van|von|der) ){0,4}[A-ZÀ-Þ][\w'’-]+"
DIRECTED_BY = re.compile(
    rf"directed(?:,? (?:and )?[\w-]+(?:ed|en)){{0,4}} by ({_NAME})(?: and ({_NAME})(?=[.,]| from| in))?"
)


def hashed(kind: str, names: Sequence[str]) -> list[int]:
    """Names as numbers, so that a model holds no text and can compare people whom it never met."""
    seed = TOKEN_KINDS.index(kind)
    return [crc32(name.casefold().encode(errors="replace"), seed) for name in names]


def directors_of(film: Film) -> tuple[str, ...]:
    """Those that are listed, or else those whom the overview names."""
    named = None if film.directors else DIRECTED_BY.search(film.overview[:MAX_TEXT])
    return (tuple(filter(None, named.groups())) if named else film.directors)[:MAX_DIRECTORS]


def makers_of(film: Film) -> tuple[str, ...]:
    """The directors, and the title's first words, which sequels share: a series sets the tone as a director does."""
    words = [word for word in WORD.findall(film.title.partition(":")[0].casefold()) if not NOT_A_NAME.fullmatch(word)]
    return (*directors_of(film), *([f"series {' '.join(words[:2])}"] if words else []))


def tokens(film: Film, kind: str) -> set[int]:
    if kind == "word":
        words = WORD.findall(film.overview[:MAX_TEXT])
        return set(hashed(kind, [*words, *map(" ".join, pairwise(words))]))
    if kind == "award":
        steps = [f"{of} {step}" for of, count in honour_counts(film).items() for step in AWARD_STEPS if count >= step]
        return set(hashed(kind, [*steps, *honours(film)]))
    if kind == "maker":
        return set(hashed(kind, makers_of(film)))
    return set(hashed(kind, film.genres if kind == "genre" else film.cast[:MAX_CAST]))


def people(films: Sequence[Film]) -> Ints:
    """(films, makers then cast), padded with zeros."""
    rows = [
        [*hashed(kind, names[:width]), *[0] * (width - len(names))]
        for film in films
        for kind, names, width in (("maker", makers_of(film), MAX_MAKERS), ("cast", film.cast, MAX_CAST))
    ]
    return np.fromiter(chain.from_iterable(rows), np.uint32).reshape(len(films), MAX_MAKERS + MAX_CAST)


def centred_vectors(films: Sequence[Film], centre: Floats) -> Floats:
    stacked = np.zeros((len(films), len(centre)), dtype=np.float32)
    for row, film in enumerate(films):
        if film.vector is not None and len(centre):
            stacked[row] = film.vector - centre
    return stacked


@dataclass(frozen=True, slots=True)
class TokenFeaturizer:
    """The wide description, from which what everyone makes of a film is predicted."""

    keys: Ints  # Sorted hashes.
    kinds: Ints  # Positions in TOKEN_KINDS.
    values: Floats  # Rarer tokens count for more.
    vector_centre: Floats  # Empty if the model was trained without the encoder.
    year_centre: float
    length_centre: float

    def occurrences(self, films: Sequence[Film]) -> tuple[Ints, Ints]:
        """The (film, token) pairs, in order of film."""
        kinds = [kind for at, kind in enumerate(TOKEN_KINDS) if at in self.kinds]
        found = [sorted(chain.from_iterable(tokens(film, kind) for kind in kinds)) for film in films]
        rows = np.repeat(np.arange(len(films)), np.array([len(keys) for keys in found], dtype=int))
        columns = find(self.keys, np.fromiter(chain.from_iterable(found), np.uint32))
        return rows[columns >= 0], columns[columns >= 0]

    def dense(self, films: Sequence[Film]) -> Floats:
        """(films, 2 + vector): age, the length of the overview (more is written of big films), and the vector."""
        lengths = [2 * (log_length(film) - self.length_centre) if film.overview else 0 for film in films]
        years = recency(films, self.year_centre)
        known = 1.0 if self.length_centre else 0.0
        return np.column_stack([years, known * np.array(lengths), centred_vectors(films, self.vector_centre)])


@dataclass(frozen=True, slots=True)
class ThemeFeaturizer:
    """The main directions in which films' fingerprints differ."""

    themes: tuple[str, ...]  # By key, so that a model outlasts a change to the list of themes.
    centre: Floats
    weights: Floats
    components: Floats  # (themes, components)
    labelled_centre: Floats  # (components,)

    def featurize(self, films: Sequence[Film]) -> Floats:
        return self.profiles(theme_strengths(films, self.themes)) @ self.components

    def profiles(self, strengths: Floats) -> Floats:
        return unit((strengths - self.centre) * self.weights) * strengths.any(axis=1, keepdims=True)


@dataclass(frozen=True, slots=True)
class FilmFeaturizer:
    """The narrow description, in which one viewer's taste is expressed: genres, age, text, periods and themes."""

    genres: tuple[str, ...]
    genre_centre: Floats
    year_centre: float
    vector_centre: Floats
    genre_components: (
        Floats  # (genres, components): what the genres already say of the components, which is not counted twice.
    )
    components: Floats  # (vector, components): the main directions of the vectors.
    periods: tuple[int, ...] = ()  # The middle year of each.
    themes: ThemeFeaturizer | None = None

    @property
    def widths(self) -> tuple[int, ...]:
        """Of each kind of feature, in order."""
        themes = self.themes.components.shape[1] if self.themes else 0
        return len(self.genres), 1, self.components.shape[1], len(self.periods), themes

    def genre_shares(self, films: Sequence[Film]) -> Floats:
        position = numbered(self.genres)
        shares = np.zeros((len(films), len(position)), dtype=np.float32)
        for row, film in enumerate(films):
            for genre in film.genres:
                if genre in position:
                    shares[row, position[genre]] = len(film.genres) ** -0.5
        return shares - self.genre_centre * shares.any(axis=1, keepdims=True)

    def featurize(self, films: Sequence[Film]) -> Floats:
        """(films, the sum of the widths)"""
        genres, vectors = self.genre_shares(films), centred_vectors(films, self.vector_centre)
        components = (vectors @ self.components - genres @ self.genre_components) * vectors.any(axis=1, keepdims=True)
        years = np.array([film.year or 0 for film in films])
        periods = unit(np.exp(-np.abs(years[:, None] - self.periods) / PERIOD_YEARS))
        themes = [self.themes.featurize(films)] if self.themes else []
        parts = genres, recency(films, self.year_centre), components, periods, *themes
        return np.column_stack(parts).astype(np.float32)

    def labelled_themes(self, films: Sequence[Film], features: Floats) -> Floats:
        """How each film's themes differ from other labelled films', or zeros if they are only estimated.

        Labels tell how good a film is and estimates do not, so a new film is left to its other facts.
        """
        themes = features[:, sum(self.widths[:-1]) :]
        return (themes - self.themes.labelled_centre) * are_labelled(films)[:, None] if self.themes else themes


def are_labelled(films: Sequence[Film]) -> NDArray[np.bool]:
    return np.array([load_shipped().labelled.row_of(film) is not None for film in films], dtype=bool)


def theme_strengths(films: Sequence[Film], themes: Sequence[str]) -> Floats:
    """(films, themes), from the films' fingerprints. A theme that no longer exists is 0."""
    fingerprints, strengths = Fingerprints(), np.zeros((len(films), len(COLUMN) + 1), dtype=np.float32)
    for row, film in enumerate(films):
        strengths[row, :-1] = fingerprints.of(film).strengths
    return strengths[:, [COLUMN.get(theme, -1) for theme in themes]]


def recency(films: Sequence[Film], centre: float) -> Floats:
    """Bounded, so that a silent film or next year's is not an outlier."""
    return np.asarray(
        np.tanh(np.array([film.year - centre if film.year and centre else 0 for film in films]) / YEARS_PER_UNIT)
    )


def log_length(film: Film) -> float:
    return math.log(20 + min(len(film.overview), MAX_TEXT))
