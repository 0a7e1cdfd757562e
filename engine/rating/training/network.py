"""The torch network. Context and content shape each criterion, and the criteria make the rating."""

import torch
from torch import Tensor, nn

from engine.domain.film import Floats
from engine.rating.head import CriteriaNetwork, Inputs

MEMBERS = 5
FIRST_UNITS, SECOND_UNITS = 32, 16
FEATURE_SCALE = 0.5  # Features are many and each says little, so they start with less weight than the signals.


class RatingNetwork(nn.Module):
    """Several members side by side. Each learns a correction to a simpler head, and starts at zero."""

    centre: Tensor
    spread: Tensor
    values: Tensor

    def __init__(self, inputs: Inputs, values: Floats) -> None:
        """`values` are the scale's levels, standardised. `inputs` are only used to standardise the signals."""
        super().__init__()
        signals, features, criteria = inputs.signals.shape[1], inputs.features.shape[1], inputs.channels.shape[1] - 1
        self.register_buffer("centre", torch.tensor(inputs.signals.mean(axis=0)))
        self.register_buffer("spread", torch.tensor(inputs.signals.std(axis=0) + 0.1))
        self.register_buffer("values", torch.tensor(values, dtype=torch.float32))
        self.from_signals = _drawn(signals, FIRST_UNITS)
        self.from_features = _drawn(features, FIRST_UNITS, FEATURE_SCALE)
        self.first_bias = _zeros(1, FIRST_UNITS)
        self.to_criteria = _zeros(FIRST_UNITS, criteria)
        self.second = _drawn(FIRST_UNITS + criteria, SECOND_UNITS)
        self.second_bias = _zeros(1, SECOND_UNITS)
        self.output = _zeros(SECOND_UNITS, len(values))
        # Most of what a unit does is to move the whole distribution up or down, which takes one weight.
        self.output_shift = _zeros(SECOND_UNITS, 1)

    def forward(self, signals: Tensor, features: Tensor, criteria: Tensor) -> tuple[Tensor, Tensor]:
        """From (members, rows, columns) to logits (members, levels, rows), as torch is slow over a short last axis.

        Also the corrected criteria (members, rows, criteria).
        """
        standard = (signals - self.centre) / self.spread
        first = torch.relu(standard @ self.from_signals + features @ self.from_features + self.first_bias)
        criteria = criteria + first @ self.to_criteria
        second = torch.relu(torch.cat([first, criteria], dim=2) @ self.second + self.second_bias)
        return self._output().mT @ second.mT, criteria

    def export(self) -> CriteriaNetwork:
        """With the standardising folded into its weights."""
        from_signals = self.from_signals / self.spread[:, None]
        first_bias = self.first_bias - self.centre[None] @ from_signals
        parts = from_signals, self.from_features, first_bias, self.to_criteria, self.second, self.second_bias
        return CriteriaNetwork(*(part.detach().cpu().numpy() for part in (*parts, self._output())))

    def _output(self) -> Tensor:
        return self.output + self.output_shift * self.values


def _drawn(inputs: int, outputs: int, scale: float = 1.0) -> nn.Parameter:
    return nn.Parameter(scale * torch.randn(MEMBERS, inputs, outputs) / max(inputs, 1) ** 0.5)


def _zeros(inputs: int, outputs: int) -> nn.Parameter:
    return nn.Parameter(torch.zeros(MEMBERS, inputs, outputs))
