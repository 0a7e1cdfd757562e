"""What other viewers tell about a film: who sees it, which of them like it, and how opinions of it differ."""

import numpy as np
from sklearn.utils.extmath import randomized_svd

from engine.domain.film import Floats
from engine.fingerprint.vectors import unit
from engine.rating.indexing import Ints, groups
from engine.rating.training.design import Matrix, sparse_matrix
from engine.rating.viewer import factor_penalty

IMPLICIT_RANK = 32
FILM_PRIOR_COUNT = 4  # In ratings: a film with this many is described half by its viewers.
SLOPE_PENALTY = 5.0
FACTOR_RANK = 12
FACTOR_ROUNDS = 8
FEWEST_RATINGS = 3  # A viewer with fewer says next to nothing about how films relate.
BLOCK = 100_000  # Ratings handled at once, which bounds the memory.


def matrix(user: Ints, film: Ints, values: Floats, films: int) -> Matrix:
    """Viewers by films. Only viewers who have a row are given one."""
    user = np.unique(user, return_inverse=True)[1]
    return sparse_matrix(values, user, film, (user.max(initial=0) + 1, films))


def singular_vectors(viewings: Matrix, rank: int, seed: int) -> tuple[Floats, Floats]:
    """The leading left singular vectors and their values. Zeros make up a lack of rank."""
    axes, values, _ = randomized_svd(
        viewings, min(rank, *viewings.shape), n_oversamples=16, n_iter=4, random_state=seed % 2**32
    )
    kept = values > 1e-2 * values[0]
    axes, values = axes * kept, values * kept
    return np.pad(axes, ((0, 0), (0, rank - len(values)))), np.pad(values, (0, rank - len(values)))


def learn_implicit_factors(seen: Matrix, seed: int) -> Floats:
    """A unit vector per film, close for films that the same people see, whatever they think of them."""
    damped = seen.copy()
    damped.data *= np.repeat(seen.sum(axis=1) + 1, np.diff(seen.indptr)) ** -0.25
    damped.data *= (seen.sum(axis=0) + 1)[seen.indices] ** -0.5
    axes = singular_vectors(damped, IMPLICIT_RANK + 1, seed)[0][:, 1:]  # The first is only popularity.
    return unit(damped.T @ axes)


def learn_implicit_slopes(seen: Matrix, residuals: Matrix, implicit_factors: Floats) -> Floats:
    """For each film, how its ratings vary with its viewers' implicit factors."""
    return _ridge_rows(
        seen.T.tocsr(), residuals.T.tocsr(), unit(seen @ implicit_factors), np.full(seen.shape[1], SLOPE_PENALTY)
    )


def learn_rater_statistics(user: Ints, film: Ints, quality: Floats) -> Floats:
    """(films, 2): how good the other films of each film's viewers are, and how many of them they have."""
    films, others = len(quality), np.bincount(user)[user] - 1
    own = quality[film] - quality[film].mean()
    theirs = (np.bincount(user, own)[user] - own) / np.sqrt(np.maximum(others, 1))
    busy = np.log1p(others) - np.log1p(others).mean()
    return np.column_stack(
        [
            np.bincount(film, theirs, films) / (np.bincount(film, np.sqrt(others), films) + FILM_PRIOR_COUNT),
            np.bincount(film, busy, films) / (np.bincount(film, minlength=films) + FILM_PRIOR_COUNT),
        ]
    )


def learn_factors(seen: Matrix, residuals: Matrix, seed: int) -> Floats:
    """Matrix factorisation by alternating least squares."""
    by_film, film_residuals = seen.T.tocsr(), residuals.T.tocsr()
    factors = 0.1 * unit(film_residuals @ singular_vectors(residuals, FACTOR_RANK, seed)[0]) * FACTOR_RANK**0.5
    for _ in range(FACTOR_ROUNDS):
        factor_weights = _ridge_rows(seen, residuals, factors, factor_penalty(seen.sum(axis=1)))
        factors = _ridge_rows(by_film, film_residuals, factor_weights, factor_penalty(by_film.sum(axis=1)))
    return np.asarray(factors)


def _ridge_rows(counts: Matrix, sums: Matrix, features: Floats, penalty: Floats) -> Floats:
    """A ridge regression for every row, on the features of the columns that it has."""
    width = features.shape[1]
    weights = np.zeros((counts.shape[0], width), dtype=np.float32)
    sizes, pulled = np.diff(counts.indptr), sums @ features
    # Rows of about one size are padded to it and solved together.
    for power, similar in groups(np.ceil(np.log2(np.maximum(sizes, 0.5))).astype(int)):
        for rows in np.array_split(similar, -(-len(similar) * max(2**power, width) // BLOCK)) if power >= 0 else ():
            offsets = np.arange(2**power)
            at = np.minimum(counts.indptr[rows, None] + offsets, counts.nnz - 1)
            own = features[counts.indices[at]] * np.sqrt(counts.data[at] * (offsets < sizes[rows, None]))[..., None]
            precision = own.mT @ own + penalty[rows, None, None] * np.eye(width, dtype=np.float32)
            weights[rows] = np.linalg.solve(precision, pulled[rows, :, None])[..., 0]
    return weights
