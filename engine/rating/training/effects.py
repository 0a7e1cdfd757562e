"""The terms that everyone shares: what each film and each context adds to each channel."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from engine.domain.film import Floats
from engine.rating.contexts import ContextEffects, context_names
from engine.rating.film_parameters import FilmEmbedding
from engine.rating.indexing import Ints
from engine.rating.table import Condition
from engine.rating.training.design import KINDS, DesignMatrix
from engine.rating.training.variances import grouped_ridge, learn_variances, shrunk_means, totals

SWEEPS = 3
SAMPLED_FILMS = 1200
RELIABLE_ERROR = 0.05  # The variance of a mean of about ten ratings.
FEWEST_GRADED_FILMS = 100
LEAST_GRADE_ERROR = 0.15  # As a share of the grades' variance.
# Prior variances, where the ratings' own is 1. The kinds of fact come in the order of design.KINDS.
FILM_PRIOR = np.array([0.02, 0.015, 0.02, 0.02, 0.02, 0.01, 0.003, 0.02, 0.05, 0.08])
FILM_PRIOR_TOTAL = 0.19
SLOPE_PRECISION = 2.0  # Of the prior on how far another model's effects carry over.
USER_PRIOR = 0.15
CONDITION_PRIOR = 0.005
GENRE_PRIOR = 0.002
PAIR_PRIOR = 0.005


@dataclass(frozen=True, slots=True)
class Rows:
    """Training ratings, as the model's own numbers."""

    user: Ints
    film: Ints
    marks: Floats
    codes: Ints

    def __getitem__(self, which: Ints) -> "Rows":
        return Rows(self.user[which], self.film[which], self.marks[which], self.codes[which])


@dataclass(frozen=True, slots=True)
class Effects:
    films: FilmEmbedding  # A column per channel.
    contexts: ContextEffects
    variances: Floats
    residuals: Floats  # (rows, channels): what is left for viewers' own terms to explain.


def learn_effects(
    rows: Rows,
    targets: Floats,
    design: DesignMatrix,
    genres: Floats,
    conditions: tuple[Condition, ...],
    variances: Floats | None,
    base_counts: Floats,
    grades: Floats,
    expected: Floats,
) -> Effects:
    """Fit users, films and contexts in turn, each to what the others leave. A missing target (NaN) has no weight.

    `variances` are learnt if they are not given. `base_counts` counts each film's ratings in the base model.
    `grades` say how good each film is, on any scale, or are NaN. `expected` are another model's effects, or NaN.
    """
    given = ~np.isnan(targets)
    users, films = rows.user.max() + 1, len(genres)
    user_counts, film_counts = totals(rows.user, given, users), totals(rows.film, given, films)
    rated = np.flatnonzero((film_counts[:, 0] > 0) | ~np.isnan(grades))
    rated_design = design.rows(rated)
    context = _ContextTerms(rows, given, genres, conditions)

    left = np.nan_to_num(targets)
    noise = np.maximum((left**2).sum(0) / np.maximum(given.sum(0), 1), 0.05)
    centre = left.sum(0) / (given.sum(0) + 1 + np.sqrt(base_counts.sum()))
    left = given * (left - centre)
    by_film = shrunk_means(totals(rows.film, left, films), film_counts, noise, FILM_PRIOR_TOTAL)
    by_context: Floats = np.zeros(left.shape)
    for sweep in range(SWEEPS):
        rest = given * (left - by_film[rows.film] - by_context)
        sums = totals(rows.user, rest, users)
        by_user = shrunk_means(sums, user_counts, noise, USER_PRIOR)
        # The noise is measured against the residuals, since fitted means take up some of it.
        noise = np.maximum((rest * (rest - by_user[rows.user])).sum(0) / np.maximum(given.sum(0), 1), 0.02)

        rest = given * (left - by_user[rows.user] - by_context)
        counts = film_counts[rated] + 1e-6
        means = totals(rows.film, rest, films)[rated] / counts
        error = noise[0] / counts
        means[:, 0], error[:, 0] = _with_grades(means[:, 0], error[:, 0], grades[rated])
        prior = _prior_effects(expected, rated, means[:, 0], error[:, 0])
        beyond = means[:, :1] - prior[rated, None]
        if variances is None:
            variances = _film_variances(rated_design, beyond[:, 0], error[:, 0])
        # A criterion's effects are taken to stand to its noise as the overall rating's do.
        own = np.full(means.shape, variances[-1])
        own[:, 0] = 1 / (1 / variances[-1] + base_counts[rated] / noise[0])
        if sweep in (0, SWEEPS - 1):
            weights = _fact_weights(rated_design, means, own + error, variances[:-1])
            from_facts = design.times(weights)
            if prior.any():  # A second fit, as the weights that are kept must serve films that have no prior.
                added = design.times(_fact_weights(rated_design, beyond, (own + error)[:, :1], variances[:-1]))
                from_facts[:, 0] = np.where(np.isnan(expected), from_facts[:, 0], prior + added[:, 0])
        by_film = from_facts.astype(np.float64)
        by_film[rated] += own / (own + error) * (means - by_film[rated])

        contexts, by_context = context.fit(given * (left - by_user[rows.user] - by_film[rows.film]), noise)
    assert variances is not None
    residuals = targets - centre - by_film[rows.film] - by_context
    return Effects(FilmEmbedding(centre + by_film, weights, centre), contexts, variances, residuals)


def _fact_weights(design: DesignMatrix, means: Floats, noise: Floats, variances: Floats) -> Floats:
    """Themes explain only what the other facts leave. A new film has no labelled themes, so those must stand alone."""
    of_themes = variances * (np.array(KINDS) == "themes")
    themes = design.dense[:, design.kinds[design.sparse.shape[1] :] == KINDS.index("themes")]
    unexplained = of_themes.sum() * (themes**2).sum(axis=1, keepdims=True)
    weights = design.ridge(means, noise + unexplained, variances - of_themes)
    return weights + design.ridge(means - design.times(weights), noise, of_themes) if themes.any() else weights


def _prior_effects(expected: Floats, rated: Ints, means: Floats, error: Floats) -> Floats:
    """Another model's effects, centred, and scaled by how far these ratings bear them out. Zero where it has none."""
    weights = ~np.isnan(expected[rated]) / (error + FILM_PRIOR_TOTAL)
    above = np.nan_to_num(expected - weights @ np.nan_to_num(expected[rated]) / (weights.sum() + 1e-9))
    slope = weights @ (above[rated] * means) / (weights @ above[rated] ** 2 + SLOPE_PRECISION)
    return np.asarray(slope * above)


def _with_grades(means: Floats, error: Floats, grades: Floats) -> tuple[Floats, Floats]:
    """Pool each film's mean with its grade, by precision. The well-rated films show what a grade is worth."""
    graded = ~np.isnan(grades)
    both = graded & (error < RELIABLE_ERROR)
    if both.sum() < FEWEST_GRADED_FILMS:
        return means, error
    covariance = np.cov(means[both], grades[both])
    slope = covariance[0, 1] / (covariance[0, 0] - error[both].mean())  # Of the grade on the true effect.
    grade_error = max(covariance[1, 1] - slope * covariance[0, 1], LEAST_GRADE_ERROR * covariance[1, 1]) / slope**2
    implied = np.nan_to_num(means[both].mean() + (grades - grades[both].mean()) / slope)
    precision = 1 / error + graded / grade_error
    return (means / error + graded * implied / grade_error) / precision, 1 / precision


def _film_variances(design: DesignMatrix, means: Floats, error: Floats) -> Floats:
    best = np.argsort(error, kind="stable")[: 3 * SAMPLED_FILMS]
    # With no facts the films are unrelated, and a few suffice to measure their spread.
    size = SAMPLED_FILMS if design.sparse.nnz or design.dense.any() else SAMPLED_FILMS // 3
    sample = np.sort(np.random.default_rng(0).permutation(best)[:size])
    grams = np.concatenate([design.rows(sample).grams(), np.eye(len(sample), dtype=np.float32)[None]])
    centred = means[sample] - np.average(means[sample], weights=1 / (error[sample] + FILM_PRIOR_TOTAL))
    return learn_variances(grams[:, None], centred[None], error[None, sample], FILM_PRIOR)


class _ContextTerms:
    """A condition's effect on every film, on each genre and on single films, in that order."""

    def __init__(self, rows: Rows, given: Floats, genres: Floats, conditions: tuple[Condition, ...]) -> None:
        self.conditions, self.given, self.film, self.genres = conditions, given, rows.film, genres
        row, column = np.nonzero(rows.codes >= 0)
        condition, ones = rows.codes[row, column], np.ones(len(row), dtype=np.float32)
        self.pairs, pair = np.unique(rows.film[row].astype(np.int64) * len(conditions) + condition, return_inverse=True)
        self.flags = sp.csr_array((ones, (row, condition)), shape=(len(given), len(conditions)))
        self.pair_flags = sp.csr_array((ones, (row, pair)), shape=(len(given), len(self.pairs)))
        self.pair_film, self.pair_condition = np.divmod(self.pairs, max(1, len(conditions)))
        self.grams = [(self.flags.T @ self.flags.multiply(column[:, None])).toarray() for column in given.T]
        self.names = context_names(conditions)
        self.pair_counts = self.pair_flags.T @ given
        # Contexts overlap (a weekday evening at home), so their terms share the credit for what they all explain.
        self.overlap = max(1.0, len(row) / len(given)) ** 0.5

    def fit(self, rest: Floats, noise: Floats) -> tuple[ContextEffects, Floats]:
        channels, size = rest.shape[1], len(self.conditions)
        effects = np.zeros((size, 1 + self.genres.shape[1], channels), dtype=np.float32)
        if not size:
            return ContextEffects((), effects, self.pairs, np.zeros((0, channels), dtype=np.float32)), np.zeros(
                rest.shape
            )
        for channel, gram in enumerate(self.grams):
            sums = self.flags.T @ rest[:, channel]
            effects[:, 0, channel] = grouped_ridge(
                gram / noise[channel], sums / noise[channel], self.names, CONDITION_PRIOR
            )
        fitted = self.flags @ effects[:, 0]

        noise = noise * self.overlap
        if self.genres.shape[1]:
            shares, sums = self.genres[self.pair_film], self.pair_flags.T @ (rest - self.given * fitted)
            by_condition = [self.pair_condition == condition for condition in range(size)]
            genre_sums = np.concatenate([shares[mine].T @ sums[mine] for mine in by_condition])
            genre_counts = np.concatenate([shares[mine].T ** 2 @ self.pair_counts[mine] for mine in by_condition])
            effects[:, 1:] = shrunk_means(genre_sums, genre_counts, noise, GENRE_PRIOR).reshape(size, -1, channels)
            by_pair = np.zeros(sums.shape)
            for condition, mine in enumerate(by_condition):
                by_pair[mine] = shares[mine] @ effects[condition, 1:]
            fitted = fitted + self.pair_flags @ by_pair

        sums = self.pair_flags.T @ (rest - self.given * fitted)
        pair_effects = shrunk_means(sums, self.pair_counts, noise, PAIR_PRIOR).astype(np.float32)
        return ContextEffects(
            self.conditions, effects, self.pairs, pair_effects
        ), fitted + self.pair_flags @ pair_effects
