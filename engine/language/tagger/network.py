"""The tagger's weights, and inference on them in numpy: word vectors, a convolution and two BiLSTM layers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.vectors import sigmoid
from engine.language.tagger.features import shapes, word_rows, word_states
from engine.language.tagger.labels import FLAGS, KINDS, PURPOSES, ROLES
from engine.language.tagger.tags import Tags
from engine.language.tokens.message import Message
from engine.ports import WordEncoder

SHIPPED = Path(__file__).parent.parent / "data" / "tagger.npz"
_LONGEST_PIECE = 110  # Words. A longer text is read in pieces side by side, which is quicker.


@dataclass(frozen=True)
class Tagger:
    rows: Mapping[str, int]  # Of the word tables. The words that were trained on come first.
    weights: Mapping[str, Floats]  # Under their names in `training.TaggerNetwork`.

    def tag(self, message: Message, name_cues: Floats, encoder: WordEncoder | None = None) -> Tags:
        weights = self.weights
        words, suffixes = word_rows(message, self.rows).T
        learnt = weights["learnt.weight"]
        parts = [
            weights["pretrained"][words],
            learnt[words * (words < len(learnt))],
            weights["suffix.weight"][suffixes],
        ]
        hidden = self._linear("own", np.hstack([*parts, shapes(message), name_cues]))
        states = word_states(message, encoder) if encoder else None
        if states is not None:
            hidden += self._linear("encoded", states)
        padded = np.zeros((len(hidden) + 2, hidden.shape[1]), np.float32)
        padded[1:-1] = _normalised(hidden)
        local = self._linear("window", np.hstack([padded[:-2], padded[1:-1], padded[2:]])).clip(min=0)
        first = _normalised(self._lstm(0, _normalised(padded[1:-1] + local)))
        hidden = _normalised(first + _normalised(self._lstm(1, first)))
        kinds, roles, begins = np.split(self._linear("words", hidden), [len(KINDS), len(KINDS) + len(ROLES)], axis=1)
        pooled = self._linear("pooled", hidden).max(axis=0)
        if states is not None:
            pooled += self._linear("sentence", states.mean(axis=0))
        whole = self._linear("whole", pooled.clip(min=0))
        purposes, flags = _softmax(whole[: len(PURPOSES)]), sigmoid(whole[len(PURPOSES) :])
        return Tags(
            _softmax(kinds),
            _softmax(roles),
            sigmoid(begins[:, 0]),
            dict(zip(PURPOSES, purposes.tolist(), strict=True)),
            dict(zip(FLAGS, flags.tolist(), strict=True)),
        )

    def _linear(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    @cached_property
    def _layers(self) -> list[tuple[Floats, Floats, Floats]]:
        """Each LSTM's input weights, bias and recurrent weights, with the two directions stacked.

        All but the cell's gate are halved, so that one tanh serves: sigmoid(x) = (1 + tanh(x / 2)) / 2.
        """

        def stacked(layer: int, name: str) -> Floats:
            ways = np.stack([self.weights[f"lstm.{layer}.{name}_l0{way}"].T for way in ("", "_reverse")])
            return np.ascontiguousarray(ways * np.repeat([0.5, 0.5, 1, 0.5], ways.shape[-1] // 4), np.float32)

        return [
            (
                stacked(at, "weight_ih"),
                (stacked(at, "bias_ih") + stacked(at, "bias_hh"))[:, None],
                stacked(at, "weight_hh"),
            )
            for at in range(2)
        ]

    def _lstm(self, layer: int, inputs: Floats) -> Floats:
        """Both directions step together. (words, inputs) gives (words, 2 * units)."""
        into, bias, recurrent = self._layers[layer]
        units, pieces = recurrent.shape[1], -(-len(inputs) // _LONGEST_PIECE)
        steps = -(-len(inputs) // pieces)
        driven = np.zeros((2, pieces * steps, 4 * units), np.float32)
        driven[:, : len(inputs)] = np.stack([inputs, inputs[::-1]]) @ into + bias
        outputs = np.zeros((steps + 1, 2, pieces, units), np.float32)
        cell = outputs[0]
        for step, drive in enumerate(driven.reshape(2, pieces, steps, -1).transpose(2, 0, 1, 3)):
            gates = np.tanh(drive + outputs[step] @ recurrent).reshape(2, pieces, 4, units)
            opened = 0.5 + 0.5 * gates  # In torch's order: input, forget, cell and output.
            cell = opened[:, :, 1] * cell + opened[:, :, 0] * gates[:, :, 2]
            outputs[step + 1] = opened[:, :, 3] * np.tanh(cell)
        forward, backward = outputs[1:].transpose(1, 2, 0, 3).reshape(2, -1, units)[:, : len(inputs)]
        return np.hstack([forward, backward[::-1]])

    def save(self, path: Path) -> None:
        """Each matrix is kept in one byte a weight, with a scale for each row."""
        arrays = {"rows": np.frombuffer("\n".join(self.rows).encode(), dtype=np.uint8)}
        for name, weight in self.weights.items():
            scale = np.abs(weight).max(axis=-1, keepdims=True).clip(min=1e-4).astype(np.float32) / 127
            arrays |= {name: np.round(weight / scale).astype(np.int8), f"{name}*": scale}
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as saved:
            words = saved["rows"].tobytes().decode().split("\n")
            weights = {name: saved[name] * saved[f"{name}*"] for name in saved if f"{name}*" in saved}
        return cls({word: row for row, word in enumerate(words)}, weights)


@cache
def shipped_tagger() -> Tagger:
    return Tagger.load(SHIPPED)


def _normalised(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    scaled: Floats = centred / np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-5)
    return scaled


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares
