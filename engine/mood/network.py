"""The trained reader's weights, and inference on them in numpy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from engine.domain.film import Floats
from engine.mood.features import Features

SHIPPED = Path(__file__).parent / "data" / "reader.npz"
VECTOR_GAIN = 8.0  # Brings a unit vector's entries to about the size of the cues.
TOKEN_SHARE = 0.5  # Of the logits, when the encoder gives token states.
CENTRING = 0.7  # How much of their mean is taken from the token states: the other classifier already sees it.


def dense_inputs(features: Features) -> Floats:
    return np.hstack([features.vectors * VECTOR_GAIN, features.cues])


def centred(states: Floats) -> Floats:
    shifted: Floats = states - CENTRING * states.mean(axis=0, dtype=np.float32)
    return shifted


def term_rows(vocabulary: Mapping[str, int], terms: set[str]) -> list[int]:
    return sorted(vocabulary[term] for term in terms if term in vocabulary)


class Perceptron(NamedTuple):
    """One hidden layer of rectified units."""

    hidden: Floats  # (inputs, units)
    hidden_bias: Floats
    out: Floats  # (units, feelings)
    bias: Floats

    def logits(self, inputs: Floats) -> Floats:
        return self._output(inputs @ self.hidden)

    def pooled_logits(self, states: Sequence[Floats]) -> Floats:
        """Each unit takes its largest value over a text's tokens, so one telling word is not averaged away."""
        return self._output(np.array([(centred(each) @ self.hidden).max(axis=0) for each in states]))

    def _output(self, sums: Floats) -> Floats:
        logits: Floats = np.maximum(sums + self.hidden_bias, 0) @ self.out + self.bias
        return logits


@dataclass(frozen=True, slots=True)
class MoodNetwork:
    """Mixes two classifiers: one of the sentence vector, the cues and the terms, and one of the token states."""

    vocabulary: Mapping[str, int]
    terms: Floats  # (vocabulary, feelings)
    sentence: Perceptron
    tokens: Perceptron

    def shares(self, features: Features) -> Floats:
        """(texts, feelings); each row adds up to 1."""
        logits = self.sentence.logits(dense_inputs(features))
        for row, terms in zip(logits, features.terms, strict=True):
            if known := term_rows(self.vocabulary, terms):
                row += self.terms[known].sum(axis=0) / len(known) ** 0.5
        if features.states:
            logits = (1 - TOKEN_SHARE) * logits + TOKEN_SHARE * self.tokens.pooled_logits(features.states)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=float)
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares

    def save(self, path: Path) -> None:
        """The terms, which are most of the size, are kept in one byte each."""
        step = np.abs(self.terms).max() / 127
        layers = {
            f"{part}_{name}": array.astype(np.float16)
            for part, perceptron in (("sentence", self.sentence), ("tokens", self.tokens))
            for name, array in perceptron._asdict().items()
        }
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                allow_pickle=False,
                vocabulary=np.frombuffer("\n".join(self.vocabulary).encode(), dtype=np.uint8),
                terms=np.round(self.terms / step).astype(np.int8),
                step=step,
                **layers,
            )

    @classmethod
    def load(cls, path: Path = SHIPPED) -> Self:
        with np.load(path, allow_pickle=False) as saved:
            terms = saved["vocabulary"].tobytes().decode().split("\n")
            return cls(
                {term: row for row, term in enumerate(terms)},
                saved["terms"] * saved["step"].astype(np.float32),
                *(
                    Perceptron(*(saved[f"{part}_{name}"].astype(np.float32) for name in Perceptron._fields))
                    for part in ("sentence", "tokens")
                ),
            )
