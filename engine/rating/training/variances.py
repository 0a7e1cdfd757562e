"""Learns how much each kind of evidence matters from the data itself, so that one set of defaults suits any data."""

import numpy as np
import scipy.sparse as sp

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


def grouped_ridge(gram: Floats, pull: Floats, group: Ints, guess: float) -> Floats:
    """Ridge regression from its normal equations, in units of the noise. Each group learns its own variance."""
    variance = np.full(len(group), guess)
    for _ in range(ROUNDS):
        covariance = np.linalg.inv(gram + np.diag(1 / variance))
        weights, measured = covariance @ pull, 1 - np.diag(covariance) / variance
        variance = (np.bincount(group, weights**2) + PRIOR_WEIGHT * guess)[group]
        variance /= (np.bincount(group, measured) + PRIOR_WEIGHT)[group]
    return np.asarray(weights)


def totals(groups: Ints, values: Floats, size: int) -> Floats:
    """(size, columns): the sum of each group's rows."""
    return np.asarray(
        sp.csc_array((np.ones(len(groups)), groups, np.arange(len(groups) + 1)), (size, len(groups))) @ values
    )


def shrunk_means(sums: Floats, counts: Floats, noise: Floats, guess: float) -> Floats:
    """Each group's mean, drawn towards zero as far as the spread of all the groups warrants. A column per channel."""
    means = np.empty(sums.shape)
    for channel, (total, count) in enumerate(zip(sums.T, counts.T, strict=True)):
        # Groups of about one size are shrunk alike, so the rounds need only each size's sums.
        size = np.ceil(count).astype(int)
        members = np.bincount(size)
        sizes = np.flatnonzero(members)
        squares, seen = np.bincount(size, total**2)[sizes], np.bincount(size, count)[sizes]
        variance = guess
        for _ in range(ROUNDS):
            weight = seen / members[sizes] + noise[channel] / variance
            variance = (squares @ weight**-2 + PRIOR_WEIGHT * guess) / (seen @ (1 / weight) + PRIOR_WEIGHT)
        means[:, channel] = total / (count + noise[channel] / variance)
    return means
