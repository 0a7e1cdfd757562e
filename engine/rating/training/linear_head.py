"""The head with no hidden units, fitted exactly. With few ratings it is all that can be learnt."""

import numpy as np
from scipy.optimize import minimize

from engine.domain.film import Floats
from engine.rating.head import Head
from engine.rating.indexing import Ints
from engine.rating.viewer import ESTIMATES

ESTIMATE_PRIOR = (1.2, 0.4, 0.4)
WEAK_PRECISION = 4.0  # The precision of the prior on the weights that are sure to matter.
STRONG_PRECISION = 300.0  # On the weight of any other standardised signal.


def fit_linear_head(signals: Floats, level: Ints, values: Floats, shares: Floats) -> Head:
    """The usual shares of the levels, shifted by each signal and by the viewer's and the film's own shares.

    `values` are the levels, standardised.
    """
    levels, width = len(values), signals.shape[1]
    centre, spread = signals.mean(axis=0), signals.std(axis=0) + 0.02
    centre[:ESTIMATES], spread[:ESTIMATES] = 0, 1
    standard = ((signals - centre) / spread).astype(np.float64)
    # The weights from signals to logits are a sum of patterns, each with one parameter.
    patterns = np.zeros((width + 3, width, levels))
    patterns[range(width), range(width)] = values
    patterns[-3, 0] = values**2
    for pattern, first in ((-2, ESTIMATES), (-1, ESTIMATES + levels)):
        patterns[pattern, first : first + levels] = np.diag(spread[first : first + levels])
    prior = np.concatenate([ESTIMATE_PRIOR, np.zeros(len(patterns) - ESTIMATES), np.log(shares)])
    precision = np.full(len(prior), WEAK_PRECISION)
    precision[ESTIMATES:width] = STRONG_PRECISION
    truth = np.eye(levels)[:, level]

    # Whitened parameters make the loss well conditioned, so the search takes a dozen steps rather than hundreds.
    curvature = _curvature(standard, patterns, shares) + np.diag(precision)
    whitening = np.linalg.inv(np.linalg.cholesky(curvature)).T

    def loss(step: Floats) -> tuple[float, Floats]:
        away = whitening @ step
        parameters = prior + away
        logits = np.tensordot(parameters[:-levels], patterns, 1).T @ standard.T + parameters[-levels:, None]
        logits -= logits.max(axis=0)
        odds = np.exp(logits)
        total = odds.sum(axis=0)
        slope = odds / total - truth
        gradient = np.concatenate([np.tensordot(patterns, (slope @ standard).T, 2), slope.sum(axis=1)])
        misses = np.log(total).sum() - np.vdot(truth, logits)
        return float(misses + precision @ away**2 / 2), (gradient + precision * away) @ whitening

    found = minimize(loss, np.zeros(len(prior)), jac=True, method="L-BFGS-B", options={"maxiter": 80, "gtol": 0.02})
    fitted = prior + whitening @ found.x
    direct = np.tensordot(fitted[:-levels], patterns, 1) / spread[:, None]
    hidden, hidden_bias, output = (np.zeros(shape, np.float32) for shape in ((width, 0), (0,), (0, levels)))
    bias = fitted[-levels:] - centre @ direct
    return Head(hidden, hidden_bias, output, direct.astype(np.float32), bias.astype(np.float32))


def _curvature(standard: Floats, patterns: Floats, shares: Floats) -> Floats:
    """The log loss's second derivatives in the patterns' weights and the biases, were every row given `shares`."""
    count, width, levels = patterns.shape
    inputs = np.column_stack([standard, np.ones(len(standard))])
    terms = np.zeros((count + levels, width + 1, levels))
    terms[:count, :width], terms[count:, width] = patterns, np.eye(levels)
    weighted = inputs.T @ inputs @ terms @ (np.diag(shares) - np.outer(shares, shares))
    return np.tensordot(weighted, terms, ((1, 2), (1, 2)))
