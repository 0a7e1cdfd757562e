"""Chooses how a set of films is described, and regresses anything on that description."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import scipy.sparse as sp

from engine.domain.film import Film, Floats
from engine.fingerprint.likeness import theme_weights
from engine.fingerprint.themes import COLUMN
from engine.rating.content import (
    PERIOD_YEARS,
    TOKEN_KINDS,
    FilmFeaturizer,
    ThemeFeaturizer,
    TokenFeaturizer,
    are_labelled,
    centred_vectors,
    log_length,
    theme_strengths,
    tokens,
)
from engine.rating.film_parameters import FilmEmbedding
from engine.rating.indexing import Ints

Matrix: TypeAlias = "sp.csr_array[np.float32]"

KINDS = (*TOKEN_KINDS, "year", "length", "vector", "themes")
MAX_TOKENS_OF_A_KIND = 60_000
MAX_GENRES = 32
COMPONENTS = 24
THEME_COMPONENTS = 64
SAMPLED_FINGERPRINTS = 4000
PERIODS = tuple(range(1930, 2040, PERIOD_YEARS))
# How much each kind of fact says about who will see a film, beside what no fact says. Themes are left out: only
# well-known films have labelled fingerprints, so they would tell of a film's fame with hindsight.
AUDIENCE_FACTS = np.array([0.1, 0.12, 0.15, 1.3, 0.05, 0.0, 0.04, 0.25, 0.0])
AUDIENCE_NOISE = 2.0
RIDGE_STEPS = 60
RIDGE_TOLERANCE = 1e-3


@dataclass(frozen=True, slots=True)
class DesignMatrix:
    """Films by features. The features of one kind have a squared length of about 1 in an ordinary film."""

    sparse: Matrix
    dense: Floats
    kinds: Ints  # Of each column, sparse then dense: a position in KINDS.

    def rows(self, which: Ints) -> "DesignMatrix":
        return DesignMatrix(self.sparse[which], self.dense[which], self.kinds)

    def times(self, weights: Floats) -> Floats:
        split = self.sparse.shape[1]
        return np.asarray(self.sparse @ weights[:split] + self.dense @ weights[split:])

    def grams(self) -> Floats:
        """(kinds, films, films): how alike the films are in each kind of fact."""
        token_kinds, dense_kinds = np.split(self.kinds, [self.sparse.shape[1]])
        parts = (
            (self.sparse[:, token_kinds == kind], self.dense[:, dense_kinds == kind]) for kind in range(len(KINDS))
        )
        return np.stack([(sparse @ sparse.T).toarray() + dense @ dense.T for sparse, dense in parts])

    def completed(self, measured: Floats, weight: Floats, trust: Floats) -> FilmEmbedding:
        """Learn to predict who sees a film from its facts, with a weight of 0 to 1 on each film.

        What is known of a film is then its measured values as far as they are trusted, and else the prediction.
        """
        used = np.flatnonzero(weight)
        centre = weight @ measured / (weight.sum() + 1e-9)
        weights = self.rows(used).ridge(measured[used] - centre, AUDIENCE_NOISE / weight[used, None], AUDIENCE_FACTS)
        return FilmEmbedding(
            trust[:, None] * measured + (1 - trust[:, None]) * (centre + self.times(weights)), weights, centre
        )

    def ridge(self, targets: Floats, noise: Floats, variances: Floats) -> Floats:
        """The weights (features, outputs) for targets with this noise, given each kind's prior variance.

        Conjugate gradients over the films, so the cost grows with the facts and not with their square.
        """
        prior = variances[self.kinds, None].astype(np.float32)
        noise = noise.astype(np.float32)
        transposed = self.sparse.T.tocsr()

        def weights(duals: Floats) -> Floats:
            return np.asarray(prior * np.concatenate([transposed @ duals, self.dense.T @ duals]))

        residual = targets.astype(np.float32)
        duals, direction, previous = np.zeros_like(residual), np.zeros_like(residual), np.inf
        diagonal = noise + np.float32(variances.sum())
        enough = RIDGE_TOLERANCE**2 * np.sum(residual**2 / diagonal)
        for _ in range(RIDGE_STEPS):
            size = np.sum(residual**2 / diagonal, axis=0) + 1e-20
            if size.sum() <= enough + 1e-12:
                break
            direction = residual / diagonal + size / previous * direction
            image = self.times(weights(direction)) + noise * direction
            step = size / (np.sum(direction * image, axis=0) + 1e-20)
            duals, residual, previous = duals + step * direction, residual - step * image, size
        return weights(duals)


def sparse_matrix(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Matrix:
    """Values that share a cell are added."""
    return sp.csr_array((values.astype(np.float32), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def design_matrix(films: Sequence[Film], token_featurizer: TokenFeaturizer, themes: Floats) -> DesignMatrix:
    rows, columns = token_featurizer.occurrences(films)
    shape = (len(films), len(token_featurizer.keys))
    dense = np.hstack([token_featurizer.dense(films), themes], dtype=np.float32)
    widths = 1, 1, len(token_featurizer.vector_centre), themes.shape[1]
    dense_kinds = np.repeat(np.arange(len(TOKEN_KINDS), len(KINDS)), widths)
    sparse = sparse_matrix(token_featurizer.values[columns], rows, columns, shape)
    return DesignMatrix(sparse, dense, np.concatenate([token_featurizer.kinds, dense_kinds]))


def learn_token_featurizer(films: Sequence[Film]) -> TokenFeaturizer:
    """Keep the tokens that two films or more share: any other says nothing of another film."""
    found: dict[int, tuple[int, float]] = {}
    for at, kind in enumerate(TOKEN_KINDS):
        each = [tokens(film, kind) for film in films]
        common = Counter(key for keys in each for key in keys).most_common(MAX_TOKENS_OF_A_KIND)
        counts = np.array([count for _, count in common if count > 1])
        rarity = 1 + np.log(len(films) / counts)
        usual_length = np.sqrt(counts @ rarity**2 / max(1, sum(map(bool, each))))
        found |= {key: (at, value) for (key, _), value in zip(common, rarity / usual_length, strict=False)}
    keys = sorted(found)
    lengths = [log_length(film) for film in films if film.overview]
    return TokenFeaturizer(
        np.array(keys, dtype=np.uint32),
        np.array([found[key][0] for key in keys], dtype=np.int8),
        np.array([found[key][1] for key in keys], dtype=np.float32),
        _vector_centre(films),
        _year_centre(films),
        float(np.mean(lengths)) if lengths else 0.0,
    )


def learn_featurizer(films: Sequence[Film]) -> FilmFeaturizer:
    genres = tuple(genre for genre, _ in Counter(g for film in films for g in film.genres).most_common(MAX_GENRES))
    nothing = np.zeros((0, 0), dtype=np.float32)
    uncentred = FilmFeaturizer(genres, np.zeros(len(genres), np.float32), 0, nothing, nothing, nothing).genre_shares(
        films
    )
    tagged = uncentred.any(axis=1, keepdims=True)
    genre_centre = (uncentred.sum(axis=0) / max(1, tagged.sum())).astype(np.float32)
    centre = _vector_centre(films)
    vectors = centred_vectors(films, centre)
    encoded = vectors.any(axis=1)
    shares, vectors = (uncentred - tagged * genre_centre)[encoded], vectors[encoded]
    explained = np.linalg.solve(shares.T @ shares + np.eye(len(genres)), shares.T @ vectors)
    rest = vectors - shares @ explained
    spread, directions = np.linalg.eigh(rest.T @ rest / max(1, len(rest)))
    components = (directions[:, -COMPONENTS:] / np.sqrt(spread[-COMPONENTS:].sum() + 1e-6)).astype(np.float32)
    year, explained = _year_centre(films), (explained @ components).astype(np.float32)
    periods = PERIODS if year else ()
    return FilmFeaturizer(genres, genre_centre, year, centre, explained, components, periods, _learn_themes(films))


def _learn_themes(films: Sequence[Film]) -> ThemeFeaturizer | None:
    films = films[:SAMPLED_FINGERPRINTS]
    strengths = theme_strengths(films, tuple(COLUMN))
    if not (described := strengths.any(axis=1)).any():
        return None
    none = np.zeros(0)
    whole = ThemeFeaturizer(tuple(COLUMN), strengths[described].mean(axis=0), theme_weights(), none, none)
    profiles, labelled = whole.profiles(strengths), are_labelled(films)
    components = np.linalg.eigh(profiles.T @ profiles)[1][:, -THEME_COMPONENTS:].copy()
    centre = profiles[labelled].sum(axis=0) / max(int(labelled.sum()), 1) @ components
    return replace(whole, components=components, labelled_centre=centre)


def _vector_centre(films: Sequence[Film]) -> Floats:
    vectors = [film.vector for film in films if film.vector is not None]
    return np.mean(vectors, axis=0, dtype=np.float32) if vectors else np.zeros(0, dtype=np.float32)


def _year_centre(films: Sequence[Film]) -> float:
    years = [film.year for film in films if film.year]
    return float(np.median(years)) if years else 0.0
