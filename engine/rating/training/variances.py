"""Learns how much each kind of evidence matters from the data itself, so that one set of defaults suits any data."""

import numpy as np

from engine.domain.film import Floats
from engine.rating.history import Ints

ROUNDS = 12
PRIOR_WEIGHT = 1.5  # The guess counts as much as this many effects that were measured exactly.


def learn_variances(grams: Floats, targets: Floats, noise: Floats, guess: Floats) -> Floats:
    """The weights of a sum of kernels that make the targets likeliest, by MacKay's fixed point.

    `grams` is (kernels, groups, n, n), and `targets` and `noise` are (groups, n). Groups are independent.
    """
    variances = guess.copy()
    flat = grams.reshape(len(grams), -1)
    for _ in range(ROUNDS):
        covariance = (variances.astype(np.float32) @ flat).reshape(grams.shape[1:]).astype(np.float64)
        np.einsum("gii->gi", covariance)[:] += noise
        inverse = np.linalg.inv(covariance)
        duals = inverse @ targets[..., None]
        explained = variances**2 * (flat @ (duals * duals.mT).astype(np.float32).ravel())
        measured = variances * (flat @ inverse.astype(np.float32).ravel())
        variances = (explained + PRIOR_WEIGHT * guess) / (measured + PRIOR_WEIGHT)
    return variances


def totals(groups: Ints, values: Floats, size: int) -> Floats:
    """(size, columns): the sum of each group's rows."""
    return np.column_stack([np.bincount(groups, column, size) for column in values.T])


def shrunk_means(sums: Floats, counts: Floats, noise: Floats, guess: float) -> Floats:
    """Each group's mean, drawn towards zero as far as the spread of all the groups warrants. A column per channel."""
    variance = np.full(sums.shape[1], guess)
    for _ in range(ROUNDS):
        weight = counts + noise / variance
        variance = (((sums / weight) ** 2).sum(0) + PRIOR_WEIGHT * guess) / ((counts / weight).sum(0) + PRIOR_WEIGHT)
    return sums / (counts + noise / variance)
