"""The trained network, run with numpy: from a case's signals to a chance for each level of the scale."""

from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats


@dataclass(frozen=True, slots=True)
class Head:
    hidden: Floats  # (signals, units)
    hidden_bias: Floats
    output: Floats  # (units, levels)
    direct: Floats  # (signals, levels)
    bias: Floats

    def chances(self, signals: Floats) -> Floats:
        """(levels, rows)"""
        units = np.maximum(signals @ self.hidden + self.hidden_bias, 0)
        logits = (units @ self.output + signals @ self.direct + self.bias).T
        odds = np.exp(logits - logits.max(axis=0))
        return np.asarray(odds / odds.sum(axis=0))

    def widened(self, signals: int) -> "Head":
        """The same head, ignoring the signals that it has not met."""
        hidden, direct = (
            np.pad(weights, ((0, signals - len(weights)), (0, 0))) for weights in (self.hidden, self.direct)
        )
        return Head(hidden, self.hidden_bias, self.output, direct, self.bias)
