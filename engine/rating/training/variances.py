"""Learns how much each kind of evidence matters from the data itself, so that one set of defaults suits any data."""

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from engine.domain.film import Floats
from engine.rating.indexing import Ints

ROUNDS = 12
PRIOR_WEIGHT = 1.5  # The prior counts as much as this many effects that were measured exactly.
# Generosity, regard for quality, genres, age, text, periods, themes, implicit factors; then the noise.
PERSONAL_PRIOR = np.array([0.15, 0.1, 0.02, 0.02, 0.02, 0.015, 0.05, 0.05, 0.6])
CONTEXT_PRIOR = 0.005
GROUP = 64  # A viewer's ratings are taken this many at a time.
GROUPS = 400


def learn_variances(grams: Floats, targets: Floats, noise: Floats, prior: Floats) -> Floats:
    """The weights of a sum of kernels that make the targets likeliest, by MacKay's fixed point.

    `grams` is (kernels, groups, n, n), and `targets` and `noise` are (groups, n). Groups are independent.
    """
    variances = prior.copy()
    flat = grams.reshape(len(grams), -1)
    for _ in range(ROUNDS):
        covariance = (variances.astype(np.float32) @ flat).reshape(grams.shape[1:]).astype(np.float64)
        np.einsum("gii->gi", covariance)[:] += noise
        inverse = np.linalg.inv(covariance)
        duals = inverse @ targets[..., None]
        explained = variances**2 * (flat @ (duals * duals.mT).astype(np.float32).ravel())
        measured = variances * (flat @ inverse.astype(np.float32).ravel())
        variances = (explained + PRIOR_WEIGHT * prior) / (measured + PRIOR_WEIGHT)
    return variances


def grouped_ridge(gram: Floats, pull: Floats, group: Ints, prior: float) -> Floats:
    """Ridge regression from its normal equations, in units of the noise. Each group learns its own variance."""
    variance = np.full(len(group), prior)
    for _ in range(ROUNDS):
        covariance = np.linalg.inv(gram + np.diag(1 / variance))
        weights, measured = covariance @ pull, 1 - np.diag(covariance) / variance
        variance = (np.bincount(group, weights**2) + PRIOR_WEIGHT * prior)[group]
        variance /= (np.bincount(group, measured) + PRIOR_WEIGHT)[group]
    return np.asarray(weights)


def totals(groups: Ints, values: Floats, size: int) -> Floats:
    """(size, columns): the sum of each group's rows."""
    return np.asarray(
        sp.csc_array((np.ones(len(groups)), groups, np.arange(len(groups) + 1)), (size, len(groups))) @ values
    )


def shrunk_means(sums: Floats, counts: Floats, noise: Floats, prior: float) -> Floats:
    """Each group's mean, drawn towards zero as far as the spread of all the groups warrants. A column per channel."""
    means = np.empty(sums.shape)
    for channel, (total, count) in enumerate(zip(sums.T, counts.T, strict=True)):
        # Groups of about one size are shrunk alike, so the rounds need only each size's sums.
        size = np.ceil(count).astype(int)
        members = np.bincount(size)
        sizes = np.flatnonzero(members)
        squares, seen = np.bincount(size, total**2)[sizes], np.bincount(size, count)[sizes]
        variance = prior
        for _ in range(ROUNDS):
            weight = seen / members[sizes] + noise[channel] / variance
            variance = (squares @ weight**-2 + PRIOR_WEIGHT * prior) / (seen @ (1 / weight) + PRIOR_WEIGHT)
        means[:, channel] = total / (count + noise[channel] / variance)
    return means


def sample_groups(user: Ints, seed: int) -> Ints:
    """(groups, GROUP): rows of one viewer each, padded with -1. Fuller groups are preferred."""
    random = np.random.default_rng(seed)
    order = np.lexsort((random.random(len(user)), user))
    rank = np.arange(len(user)) - np.searchsorted(user[order], user[order])
    group = np.cumsum(rank % GROUP == 0) - 1
    sizes = np.bincount(group)
    chosen = np.argsort(-sizes * random.uniform(0.2, 1, len(sizes)))[:GROUPS]
    starts = (np.cumsum(sizes) - sizes)[chosen, None] + np.arange(sizes[chosen].max())
    return np.where(np.arange(starts.shape[1]) < sizes[chosen, None], order[np.minimum(starts, len(user) - 1)], -1)


def learn_personal_variances(
    features: Floats, kinds: Ints, residuals: Floats, real: NDArray[np.bool], prior: Floats
) -> Floats:
    """`features` is (groups, n, features); `residuals` and `real`, which is false for padding, are (groups, n)."""
    parts = [features[..., kinds == kind] * real[..., None] for kind in range(len(prior) - 1)]
    noise = real[..., None] * np.eye(real.shape[1], dtype=np.float32)
    grams = np.stack([*(part @ part.mT for part in parts), noise])
    return learn_variances(grams, residuals * real, 1.001 - real, prior)
