"""Which words are ordinary English, and so are probably not names or typing slips."""

import tomllib
from importlib.resources import files

from engine.text.negations import NEGATIONS

WORD_LISTS = tomllib.loads(files("engine.language").joinpath("data/words.toml").read_text("utf-8"))
_COMMON, _EVERYDAY = 1500, 4000
_RANKS = {word: rank for rank, word in enumerate(files(__package__).joinpath("english.txt").read_text().split())}
_RANKS = dict.fromkeys(WORD_LISTS["chat"].split(), _COMMON) | _RANKS
_ENDINGS = ("s", "es", "ed", "d", "ing", "ly")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = word_set(WORD_LISTS["function"])
NEGATIVE = f"(?:{'|'.join(sorted(NEGATIONS))}|avoid)"


def is_english(word: str) -> bool:
    return word in _RANKS or any(word.endswith(end) and word[: -len(end)] in _RANKS for end in _ENDINGS)


def is_everyday(word: str) -> bool:
    return _RANKS.get(word, _EVERYDAY) < _EVERYDAY or is_common(word)


def is_common(word: str) -> bool:
    return _RANKS.get(word, _COMMON) < _COMMON or word in FUNCTION_WORDS or word.isdigit()


def commonest() -> list[str]:
    return sorted(_RANKS, key=_RANKS.__getitem__)
