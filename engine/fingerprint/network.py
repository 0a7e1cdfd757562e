"""The theme network as it is served: from a film's evidence to the expected strength of each theme."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.evidence import Evidence
from engine.fingerprint.vectors import sigmoid

VECTOR_SCALE = 6  # Brings a unit vector's entries to the size of the other inputs.


def dense_inputs(evidence: Evidence) -> Floats:
    parts = VECTOR_SCALE * evidence.vector, evidence.genres, evidence.age_band, evidence.cues.ravel()
    return np.concatenate(parts)


@dataclass(frozen=True, slots=True)
class ThemeNetwork:
    """One hidden layer over all the evidence, and a direct path from each theme's own cues to that theme.

    The direct path is what lets a theme with a dozen labelled films be recognised by its words and their meaning.
    """

    hidden_weights: Floats  # (dense inputs, hidden)
    hidden_bias: Floats
    output_weights: Floats  # (hidden, themes)
    output_bias: Floats
    cue_weights: Floats  # (CUES, themes)
    vector_weights: Floats  # (VECTOR_WIDTH, themes)

    def strengths(self, evidence: Evidence) -> Floats:
        hidden = np.maximum(dense_inputs(evidence) @ self.hidden_weights + self.hidden_bias, 0)
        direct = (evidence.cues * self.cue_weights).sum(axis=0) + evidence.vector @ self.vector_weights
        return sigmoid(hidden @ self.output_weights + self.output_bias + direct)

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name).astype(np.float16) for name in self.__slots__}

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "ThemeNetwork":
        return cls(*(fields[name].astype(np.float32) for name in cls.__slots__))
