"""Positions of values in arrays."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Key = TypeVar("Key")


def groups(keys: Ints) -> Iterator[tuple[int, Ints]]:
    """Each distinct key, and the rows that have it."""
    order = np.argsort(keys, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(order) else ():
        yield int(keys[rows[0]]), rows


def positions(wanted: Iterable[Key], among: Mapping[Key, int]) -> Ints:
    """Each value's position, or -1."""
    return np.array([among.get(value, -1) for value in wanted], dtype=np.int32)


def numbered(values: Iterable[Key]) -> dict[Key, int]:
    return {value: position for position, value in enumerate(values)}


def find(keys: Ints, wanted: Ints) -> Ints:
    """The position of each wanted value among sorted keys, or -1."""
    if not len(keys):
        return np.full(wanted.shape, -1)
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, at, -1)
