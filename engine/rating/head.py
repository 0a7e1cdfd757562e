"""The trained networks, run with numpy: from a case's inputs to its criteria, and a chance for each rating."""

from dataclasses import dataclass, replace

import numpy as np

from engine.domain.film import Floats


@dataclass(frozen=True, slots=True)
class Inputs:
    """Each has a row for each case."""

    signals: Floats  # What the linear terms, the factors and attention make of it.
    features: Floats  # Of the film, then a flag for each condition.
    channels: Floats  # As the linear terms expect them.


@dataclass(frozen=True, slots=True)
class CriteriaNetwork:
    """An ensemble: the first axis of each array is its members. It reads only the columns that it was trained on."""

    from_signals: Floats  # (members, signals, units)
    from_features: Floats
    first_bias: Floats
    to_criteria: Floats  # (members, units, criteria)
    second: Floats  # (members, units + criteria, units)
    second_bias: Floats
    output: Floats  # (members, units, levels)

    def forward(self, inputs: Inputs) -> tuple[Floats, Floats]:
        """What it adds to the logits (rows, levels), and to the criteria (rows, criteria)."""
        signals, features = (
            inputs.signals[:, : self.from_signals.shape[1]],
            inputs.features[:, : self.from_features.shape[1]],
        )
        first = np.maximum(signals @ self.from_signals + features @ self.from_features + self.first_bias, 0)
        corrections = first @ self.to_criteria
        criteria = inputs.channels[:, 1 : 1 + corrections.shape[2]] + corrections
        second = np.maximum(np.concatenate([first, criteria], axis=2) @ self.second + self.second_bias, 0)
        return (second @ self.output).mean(axis=0), corrections.mean(axis=0)


@dataclass(frozen=True, slots=True)
class Head:
    """A linear model of the logits, and networks that correct it. Only older files have the single hidden layer."""

    hidden: Floats  # (signals, units)
    hidden_bias: Floats
    output: Floats  # (units, levels)
    direct: Floats  # (signals, levels)
    bias: Floats
    networks: tuple[CriteriaNetwork, ...] = ()  # One for each body of ratings in which it earned its place.

    def forward(self, inputs: Inputs) -> tuple[Floats, Floats]:
        """The chances (levels, rows), and the channels (rows, channels)."""
        units, channels = np.maximum(inputs.signals @ self.hidden + self.hidden_bias, 0), inputs.channels.copy()
        logits = units @ self.output + inputs.signals @ self.direct + self.bias
        for network in self.networks:
            added, corrections = network.forward(inputs)
            logits += added
            channels[:, 1 : 1 + corrections.shape[1]] += corrections
        odds = np.exp(logits.T - logits.max(axis=1))
        return odds / odds.sum(axis=0), channels

    def widened(self, signals: int) -> "Head":
        """The same head, ignoring the signals that it has not met."""
        hidden, direct = (
            np.pad(weights, ((0, signals - len(weights)), (0, 0))) for weights in (self.hidden, self.direct)
        )
        return replace(self, hidden=hidden, direct=direct)
