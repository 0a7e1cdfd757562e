"""The baseline reader, and the one that serves when there is no encoder: the paper's word count, with VADER."""

import re
from collections.abc import Sequence

import numpy as np

from engine.domain.film import Floats
from engine.domain.mood import Mood
from engine.mood.feelings import COLUMN, FEELINGS, moods_from
from engine.mood.lexicon import count_feelings
from engine.mood.text import tidy, tokens
from engine.mood.vader import sentiment

NEUTRAL_COUNT = 0.3  # So one emotional word is a fairly sure reading, and three are a very sure one.
VADER_COUNT = 0.25  # Below NEUTRAL_COUNT: VADER alone takes "a murder mystery" for a low mood, so it only tilts.

_PLEASANT = np.array([feeling.valence >= 0.5 for feeling in FEELINGS])
# Counting cannot tell "I'm sad" from "something sad", so words that describe a film are cut out first.
_WISH = re.compile(
    r"\b(?:something|anything|nothing|to be|to feel|to get|makes? me)(?: \w+){1,3}"
    r"|\b(?:[\w-]{1,20} ){1,2}(?:films?|movies?|comedy|comedies|story|ending)\b",
    re.IGNORECASE,
)


class CountingReader:
    def read(self, texts: Sequence[str]) -> list[Mood]:
        return moods_from(np.array([_shares(text) for text in texts]).reshape(len(texts), len(FEELINGS)))


def _shares(text: str) -> Floats:
    text = _WISH.sub(",", tidy(text))
    counts, denied = count_feelings(tokens(text)).astype(float)
    counts[COLUMN["sad"]] += denied[_PLEASANT].sum()  # "Not happy" is low, but "not sad" is not cheerful.
    compound = sentiment(text).compound
    counts[COLUMN["cheerful" if compound > 0 else "sad"]] += VADER_COUNT * abs(compound)
    counts[COLUMN["neutral"]] += NEUTRAL_COUNT
    shares: Floats = counts / counts.sum()
    return shares
