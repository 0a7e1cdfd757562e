"""The wish network as it is served: from a phrase in any words to the themes that it asks for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.network import VECTOR_SCALE
from engine.fingerprint.vectors import sigmoid


@dataclass(frozen=True, slots=True)
class WishMeaning:
    wanted: Floats  # (themes,) from 0 to 1: how much a film needs each.
    unwanted: Floats  # How much each would spoil it.
    specific: float  # The chance that it names something narrower than any theme, such as chess.


@dataclass(frozen=True, slots=True)
class WishNetwork:
    hidden_weights: Floats  # (VECTOR_WIDTH + 2 * themes, hidden)
    hidden_bias: Floats
    output_weights: Floats  # (hidden, 2 * themes + 1)
    output_bias: Floats
    cue_weights: Floats  # (2, themes): from a theme's own cues straight to its being wanted.

    def meaning(self, vector: Floats, cues: Floats) -> WishMeaning:
        """`vector` is all zeros where there is no encoder."""
        inputs = np.concatenate([VECTOR_SCALE * vector, cues.ravel()])
        logits = np.maximum(inputs @ self.hidden_weights + self.hidden_bias, 0) @ self.output_weights + self.output_bias
        wanted, unwanted = logits[:-1].reshape(2, -1)
        wanted = wanted + (cues * self.cue_weights).sum(axis=0)
        return WishMeaning(sigmoid(wanted), sigmoid(unwanted), float(sigmoid(logits[-1])))

    def fields(self) -> dict[str, Any]:
        return {f"wish_{name}": getattr(self, name).astype(np.float16) for name in self.__slots__}

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "WishNetwork":
        return cls(*(fields[f"wish_{name}"].astype(np.float32) for name in cls.__slots__))
