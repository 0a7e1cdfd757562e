"""Splits text into the words that themes and topics are counted on."""

import re
from collections.abc import Iterable

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.themes import THEME_OF_WORD, THEMES

STOP = "."
NEGATIONS = frozenset({"not", "no", "never", "hardly", "barely", "nor", "neither", "without", "cannot"})
NEGATION_REACH = 3  # Words, as in VADER.

_PHRASES = [(word.replace("_", " "), word) for theme in THEMES for word in theme.words if "_" in word]
_WORD_OR_STOP = re.compile(r"\w+|\.")


def words_of(text: str) -> list[str]:
    """Lower-case words, with the taxonomy's phrases joined and a STOP where a sentence ends."""
    text = text.lower().replace("’", "'").replace("n't", " not").replace("-", " ").replace("!", STOP).replace("?", STOP)
    for phrase, joined in _PHRASES:
        if phrase in text:
            text = text.replace(phrase, joined)
    return _WORD_OR_STOP.findall(text)


def theme_counts(text: str, names: Iterable[str] = ()) -> Floats:
    """How often a text uses each theme's words. Names are passed over: "Love Actually" and "Chris Rock" say nothing."""
    for name in names:
        text = text.replace(name, " ") if name else text
    columns = [column for column in map(THEME_OF_WORD.get, words_of(text)) if column is not None]
    return np.bincount(columns, minlength=len(THEMES)).astype(np.float32)
