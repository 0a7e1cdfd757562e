"""Splits text into the words that themes and topics are counted on."""

import re
from functools import lru_cache

import numpy as np

from engine.domain.film import Film, Floats
from engine.fingerprint.themes import THEME_OF_WORD, THEMES
from engine.identity.titles import title_key

STOP = "."
WORDS_REMEMBERED = 32768

_PHRASES = [(word.replace("_", " "), word) for theme in THEMES for word in theme.words if "_" in word]
_IES = re.compile(r"(?<=\w{3})ies?\b")  # Zombie goes with zombies, as comedy does with comedies.
_PLURAL = re.compile(r"(?<=\wch|\wsh|\wss|\w\wx)es\b|(?<=\w\w[^\Wsu])s\b")
_WORD_OR_STOP = re.compile(r"\w+|\.")


def words_of(text: str) -> list[str]:
    """Lower-case words, with the taxonomy's phrases joined and a STOP where a sentence ends."""
    text = text.lower().replace("’", "'").replace("n't", " not").replace("-", " ").replace("!", STOP).replace("?", STOP)
    for phrase, joined in _PHRASES:
        if phrase in text:
            text = text.replace(phrase, joined)
    return _WORD_OR_STOP.findall(text)


def theme_counts(text: str) -> Floats:
    """How often a text uses each theme's words."""
    columns = [column for column in map(THEME_OF_WORD.get, words_of(text)) if column is not None]
    return np.bincount(columns, minlength=len(THEMES)).astype(np.float32)


def without_names(text: str, film: Film) -> str:
    """Names say nothing of a film's themes: "Love Actually", "Chris Rock"."""
    for name in filter(None, (film.title, *film.directors, *film.cast)):
        text = text.replace(name, " ")
    return text


def singulars(text: str) -> list[str]:
    """The words in order, without case, accents or plurals. A stemmer would make one word of animal and animation."""
    return list(map(_singular, title_key.__wrapped__(text).split()))


@lru_cache(maxsize=WORDS_REMEMBERED)
def _singular(word: str) -> str:
    return _PLURAL.sub("", _IES.sub("y", word))
