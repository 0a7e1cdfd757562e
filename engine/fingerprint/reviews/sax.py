"""Symbolic aggregate approximation (SAX) of sentiment over time, and the paper's distance between two films' words."""

from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Floats
from engine.fingerprint.reviews.counts import SEGMENT_DAYS

WINDOW_DAYS = 25
OVERLAP = 0.2
ALPHABET = 5
WORD_LENGTH = WINDOW_DAYS // SEGMENT_DAYS
STEP = round(WORD_LENGTH * (1 - OVERLAP))  # In segments: 20 days.
BREAKPOINTS = np.array([NormalDist().inv_cdf(letter / ALPHABET) for letter in range(1, ALPHABET)])

# (polarities, windows, topics, WORD_LENGTH), with the letters a to e as -2 to 2.
Words = NDArray[np.int8]


def letters(scores: Floats) -> Words:
    """Standard scores as letters, each of which a normal variable takes equally often."""
    return (np.searchsorted(BREAKPOINTS, scores) - ALPHABET // 2).astype(np.int8)


def unit_windows(words: Words) -> Floats:
    """(polarities, windows, topics × letters): a window's words on all the topics, as one unit vector."""
    flat = words.reshape(*words.shape[:2], -1).astype(np.float32)
    units: Floats = flat / np.maximum(np.linalg.norm(flat, axis=2, keepdims=True), 1)
    return units


def distances(windows: Floats, others: Floats, firsts: NDArray[np.intp]) -> Floats:
    """From one film's unit windows to those of several, which are laid end to end and begin at `firsts`.

    The cosine distance of the nearest pair of windows (the paper's equation 3), then the maximum over the polarities.
    """
    cosines = windows @ others.transpose(0, 2, 1)
    nearest = 1 - np.maximum.reduceat(cosines.max(axis=1), firsts, axis=1)
    farthest: Floats = nearest.max(axis=0)
    return farthest
