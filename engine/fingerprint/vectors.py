"""Arithmetic on rows of numbers that several parts of a fingerprint share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Floats


def unit(values: Floats) -> Floats:
    values = values.astype(np.float32)
    units: Floats = values / np.maximum(np.linalg.norm(values, axis=-1, keepdims=True), np.float32(1e-6))
    return units


def as_bytes(directions: Floats) -> NDArray[np.int8]:
    """A quarter of the size, for rows whose length does not matter. `unit` reads them back."""
    scaled: NDArray[np.int8] = np.round(127 * directions / np.abs(directions).max(axis=-1, keepdims=True)).astype(
        np.int8
    )
    return scaled


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


def either(first: Floats, second: Floats) -> Floats:
    """Independent evidence, either piece of which is enough (a noisy OR)."""
    return 1 - (1 - first) * (1 - second)


def all_of(degrees: Sequence[Floats]) -> Floats:
    """The degree to which every one holds. It is near the least, but the others still count."""
    together: Floats = (np.min(degrees, axis=0) * np.prod(degrees, axis=0) ** (1 / len(degrees))) ** 0.5
    return together
