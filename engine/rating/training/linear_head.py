"""The head with no hidden units, fitted exactly. With few ratings it is all that can be learnt."""

import numpy as np
from scipy.optimize import minimize

from engine.domain.film import Floats
from engine.rating.head import Head
from engine.rating.history import Ints
from engine.rating.opinion import ESTIMATES

ESTIMATE_GUESS = (1.2, 0.4, 0.4)
LOOSE = 4.0  # The precision of the prior on the weights that are sure to matter.
TIGHT = 300.0  # On the weight of any other standardised signal.


def fit_linear_head(signals: Floats, level: Ints, values: Floats, shares: Floats) -> Head:
    """The usual shares of the levels, tilted up or down by each signal and bent by the viewer's and the film's habits.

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
    guess = np.concatenate([ESTIMATE_GUESS, np.zeros(len(patterns) - ESTIMATES), np.log(shares)])
    precision = np.full(len(guess), LOOSE)
    precision[ESTIMATES:width] = TIGHT
    truth = np.eye(levels)[:, level]

    # The search runs where the loss is nearly round, and so takes a dozen steps rather than hundreds.
    curvature = _curvature(standard, patterns, shares) + np.diag(precision)
    unround = np.linalg.inv(np.linalg.cholesky(curvature)).T

    def loss(step: Floats) -> tuple[float, Floats]:
        away = unround @ step
        parameters = guess + away
        logits = np.tensordot(parameters[:-levels], patterns, 1).T @ standard.T + parameters[-levels:, None]
        logits -= logits.max(axis=0)
        odds = np.exp(logits)
        total = odds.sum(axis=0)
        slope = odds / total - truth
        gradient = np.concatenate([np.tensordot(patterns, (slope @ standard).T, 2), slope.sum(axis=1)])
        misses = np.log(total).sum() - np.vdot(truth, logits)
        return float(misses + precision @ away**2 / 2), (gradient + precision * away) @ unround

    found = minimize(loss, np.zeros(len(guess)), jac=True, method="L-BFGS-B", options={"maxiter": 80, "gtol": 0.02})
    fitted = guess + unround @ found.x
    direct = np.tensordot(fitted[:-levels], patterns, 1) / spread[:, None]
    parts = (np.zeros((width, 0)), np.zeros(0), np.zeros((0, levels)), direct, fitted[-levels:] - centre @ direct)
    return Head(*(part.astype(np.float32) for part in parts))


def _curvature(standard: Floats, patterns: Floats, shares: Floats) -> Floats:
    """The log loss's second derivatives in the patterns' weights and the biases, were every row given `shares`."""
    count, width, levels = patterns.shape
    inputs = np.column_stack([standard, np.ones(len(standard))])
    terms = np.zeros((count + levels, width + 1, levels))
    terms[:count, :width], terms[count:, width] = patterns, np.eye(levels)
    bent = inputs.T @ inputs @ terms @ (np.diag(shares) - np.outer(shares, shares))
    return np.tensordot(bent, terms, ((1, 2), (1, 2)))
