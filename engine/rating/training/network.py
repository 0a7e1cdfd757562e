"""The torch network: several small members side by side, whose logits are averaged."""

import numpy as np
import torch
from torch import Tensor, nn

from engine.domain.film import Floats
from engine.rating.head import Head

MEMBERS = 5
UNITS = 16


class RatingNetwork(nn.Module):
    """Learns a correction to the logits of a simpler head, and starts at zero."""

    centre: Tensor
    spread: Tensor
    values: Tensor

    def __init__(self, signals: Floats, values: Floats) -> None:
        """`values` are the scale's levels, standardised. `signals` are only used to standardise the input."""
        super().__init__()
        width, levels = signals.shape[1], len(values)
        self.register_buffer("centre", torch.tensor(signals.mean(axis=0)))
        self.register_buffer("spread", torch.tensor(signals.std(axis=0) + 0.1))
        self.register_buffer("values", torch.tensor(values, dtype=torch.float32))
        self.hidden = nn.Parameter(torch.randn(MEMBERS, width, UNITS) / width**0.5)
        self.hidden_bias = nn.Parameter(torch.zeros(MEMBERS, 1, UNITS))
        self.output = nn.Parameter(torch.zeros(MEMBERS, UNITS, levels))
        # Most of what a signal does is to move the whole distribution up or down, which takes one weight.
        self.output_shift = nn.Parameter(torch.zeros(MEMBERS, UNITS, 1))
        self.shift = nn.Parameter(torch.zeros(MEMBERS, width, 1))

    def forward(self, signals: Tensor) -> Tensor:
        """(members, rows, signals) to (members, levels, rows), as torch is slow over a short last axis."""
        standard = (signals - self.centre) / self.spread
        units = torch.relu(standard @ self.hidden + self.hidden_bias)
        return self._output().mT @ units.mT + (standard @ self.shift).mT * self.values[:, None]

    def export(self, base: Head) -> Head:
        """One head that adds the members' mean to `base`, with the standardising folded into its weights."""
        with torch.no_grad():
            hidden = self.hidden.permute(1, 0, 2).flatten(1) / self.spread[:, None]
            direct = self.shift.mean(0) * self.values / self.spread[:, None]
            output = self._output().flatten(0, 1) / MEMBERS
            parts = (hidden, self.hidden_bias.flatten() - self.centre @ hidden, output, direct, -self.centre @ direct)
        hidden_, hidden_bias, output_, direct_, bias = (part.cpu().numpy() for part in parts)
        return Head(
            np.hstack([base.hidden, hidden_]),
            np.concatenate([base.hidden_bias, hidden_bias]),
            np.vstack([base.output, output_]),
            base.direct + direct_,
            base.bias + bias,
        )

    def _output(self) -> Tensor:
        return self.output + self.output_shift * self.values
