"""The trained network, run with numpy: from a case's signals to a chance for each level of the scale."""

from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats

ROWS_IN_CACHE = 2048


@dataclass(frozen=True, slots=True)
class Head:
    hidden: Floats  # (signals, units)
    hidden_bias: Floats
    output: Floats  # (units, levels)
    direct: Floats  # (signals, levels)
    bias: Floats

    def chances(self, signals: Floats) -> Floats:
        """(levels, rows)"""
        # relu(x + b) is max(x, -b) + b, so the units' bias passes straight to the logits.
        logits = self.direct.T @ signals.T + (self.bias + self.hidden_bias @ self.output)[:, None]
        for rows in (slice(at, at + ROWS_IN_CACHE) for at in range(0, len(signals), ROWS_IN_CACHE)):
            units = self.hidden.T @ signals[rows].T
            logits[:, rows] += self.output.T @ np.maximum(units, -self.hidden_bias[:, None], out=units)
        odds = np.exp(logits - logits.max(axis=0))
        return np.asarray(odds / odds.sum(axis=0))

    def widened(self, signals: int) -> "Head":
        """The same head, ignoring the signals that it has not met."""
        hidden, direct = (
            np.pad(weights, ((0, signals - len(weights)), (0, 0))) for weights in (self.hidden, self.direct)
        )
        return Head(hidden, self.hidden_bias, self.output, direct, self.bias)
