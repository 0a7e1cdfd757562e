"""Our list of emotional words, and the paper's count of them (section 3.1.1), which here also heeds negation."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from engine.domain.film import Floats
from engine.mood.feelings import COLUMN, FEELINGS
from engine.mood.text import tokens
from engine.text.negations import NEGATION_REACH, NEGATIONS

CLAUSE_ENDS = frozenset((".", ",", ";", "!", "?", "but", "and", "just", "because", "so", "how", "believe", "stop"))


@dataclass(frozen=True, slots=True)
class LexiconEntry:
    phrase: str
    feeling: str
    adjective: bool  # It fits "I feel ...".


@cache
def entries() -> tuple[LexiconEntry, ...]:
    table = tomllib.loads(files("engine.mood").joinpath("data/words.toml").read_text(encoding="utf-8"))
    return tuple(
        LexiconEntry(" ".join(phrase.split()), feeling, kind == "adjectives")
        for feeling, kinds in table.items()
        for kind, listed in kinds.items()
        for phrase in (listed.split() if kind == "emoji" else listed.split(","))
    )


def negated(words: Sequence[str]) -> list[bool]:
    """Which tokens lie in the reach of a "not". In "never been so happy", none does."""
    flags, reach = [], 0
    for word in words:
        if word in CLAUSE_ENDS or not word[0].isalnum():
            reach = 0
        flags.append(reach > 0)
        reach = NEGATION_REACH if word in NEGATIONS else max(reach - 1, 0)
    return flags


def count_feelings(words: Sequence[str]) -> Floats:
    """How often each feeling is named (row 0) and denied (row 1) in these tokens. The longest phrase wins."""
    counts = np.zeros((2, len(FEELINGS)), dtype=np.float32)
    phrases, denied = _phrases(), negated(words)
    start = 0
    while start < len(words):
        for phrase, column in phrases.get(words[start], ()):
            end = start + len(phrase)
            if words[start + 1 : end] == phrase[1:]:
                counts[int(denied[start]), column] += 1
                start = end - 1
                break
        start += 1
    return counts


@cache
def _phrases() -> Mapping[str, list[tuple[list[str], int]]]:
    """By first word, longest first."""
    found: dict[str, list[tuple[list[str], int]]] = {}
    for phrase, feeling in sorted(((tokens(e.phrase), e.feeling) for e in entries()), key=lambda pair: -len(pair[0])):
        found.setdefault(phrase[0], []).append((phrase, COLUMN[feeling]))
    return found
