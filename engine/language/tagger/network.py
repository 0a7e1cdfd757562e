"""The tagger's weights, and inference on them in numpy: word vectors, a convolution and two BiLSTM layers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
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


@dataclass(frozen=True, slots=True)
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
        if encoder and (states := word_states(message, encoder)) is not None:
            hidden += self._linear("encoded", states)
        padded = np.pad(_normalised(hidden), ((1, 1), (0, 0)))
        local = self._linear("window", np.hstack([padded[:-2], padded[1:-1], padded[2:]])).clip(min=0)
        first = _normalised(self._lstm(0, _normalised(padded[1:-1] + local)))
        hidden = _normalised(first + _normalised(self._lstm(1, first)))
        kinds, roles, begins = np.split(self._linear("words", hidden), [len(KINDS), len(KINDS) + len(ROLES)], axis=1)
        whole = self._linear("whole", self._linear("pooled", hidden).max(axis=0).clip(min=0))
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

    def _lstm(self, layer: int, inputs: Floats) -> Floats:
        """Both directions step together. (words, inputs) gives (words, 2 * units)."""
        into, within, bias, more_bias = (
            [self.weights[f"lstm.{layer}.{name}_l0{way}"] for way in ("", "_reverse")]
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        ways = zip((inputs, inputs[::-1].copy()), into, bias, more_bias, strict=True)
        driven = np.stack([rows @ weight.T + first + second for rows, weight, first, second in ways], axis=1)
        recurrent = np.stack(within).transpose(0, 2, 1)
        units, pieces = recurrent.shape[1], -(-len(inputs) // _LONGEST_PIECE)
        driven = np.pad(driven, ((0, -len(inputs) % pieces), (0, 0), (0, 0))).reshape(pieces, -1, 2, 4 * units)
        outputs = np.zeros((driven.shape[1] + 1, 2, pieces, units), np.float32)
        cell = outputs[0]
        for step, drive in enumerate(driven.transpose(1, 2, 0, 3)):
            gates = (drive + outputs[step] @ recurrent).reshape(2, pieces, 4, units)
            opened = sigmoid(gates)  # In torch's order: input, forget, cell and output.
            cell = opened[:, :, 1] * cell + opened[:, :, 0] * np.tanh(gates[:, :, 2])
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
    scaled: Floats = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + 1e-5)
    return scaled


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares
