"""Learns how much viewers differ in each kind of feature, which sets how fast a few ratings change a prediction."""

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Floats
from engine.rating.history import Ints
from engine.rating.training.variances import learn_variances

# Generosity, regard for quality, genres, age, themes, circles; then the noise.
GUESS = np.array([0.15, 0.1, 0.04, 0.02, 0.03, 0.05, 0.6])
CONTEXT_GUESS = 0.005
GROUP = 64  # A viewer's ratings are taken this many at a time.
GROUPS = 400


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
    features: Floats, kinds: Ints, residuals: Floats, real: NDArray[np.bool], guess: Floats
) -> Floats:
    """`features` is (groups, n, features); `residuals` and `real`, which is false for padding, are (groups, n)."""
    parts = [features[..., kinds == kind] * real[..., None] for kind in range(len(guess) - 1)]
    noise = real[..., None] * np.eye(real.shape[1], dtype=np.float32)
    grams = np.stack([*(part @ part.mT for part in parts), noise])
    return learn_variances(grams, residuals * real, 1.001 - real, guess)
