"""The trained reader's weights, and inference on them in numpy."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from engine.domain.film import Floats
from engine.mood.features import Features

SHIPPED = Path(__file__).parent / "data" / "reader.npz"
VECTOR_GAIN = 8.0  # Brings a unit vector's entries to about the size of the cues.
_LAYERS = ("hidden", "hidden_bias", "out", "bias")


def dense_inputs(features: Features) -> Floats:
    return np.hstack([features.vectors * VECTOR_GAIN, features.cues])


def term_rows(vocabulary: Mapping[str, int], terms: set[str]) -> list[int]:
    return sorted(vocabulary[term] for term in terms if term in vocabulary)


@dataclass(frozen=True, slots=True)
class MoodNetwork:
    """A hidden layer over the sentence vector and the cues, plus a linear score for each term of the text."""

    vocabulary: Mapping[str, int]
    terms: Floats  # (vocabulary, feelings)
    hidden: Floats  # (inputs, units)
    hidden_bias: Floats
    out: Floats  # (units, feelings)
    bias: Floats

    def shares(self, features: Features) -> Floats:
        """(texts, feelings); each row adds up to 1."""
        logits = np.maximum(dense_inputs(features) @ self.hidden + self.hidden_bias, 0) @ self.out + self.bias
        for row, terms in zip(logits, features.terms, strict=True):
            if known := term_rows(self.vocabulary, terms):
                row += self.terms[known].sum(axis=0) / len(known) ** 0.5
        odds = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=float)
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares

    def save(self, path: Path) -> None:
        """The terms, which are most of the size, are kept in one byte each."""
        step = np.abs(self.terms).max() / 127
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                vocabulary=np.frombuffer("\n".join(self.vocabulary).encode(), dtype=np.uint8),
                terms=np.round(self.terms / step).astype(np.int8),
                step=step,
                **{name: getattr(self, name).astype(np.float16) for name in _LAYERS},
            )

    @classmethod
    def load(cls, path: Path = SHIPPED) -> Self:
        with np.load(path, allow_pickle=False) as saved:
            terms = saved["vocabulary"].tobytes().decode().split("\n")
            return cls(
                {term: row for row, term in enumerate(terms)},
                saved["terms"] * saved["step"].astype(np.float32),
                *(saved[name].astype(np.float32) for name in _LAYERS),
            )
