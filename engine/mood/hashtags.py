"""Splits a hashtag into its words."""

import re
from collections import Counter
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from engine.mood.vader import is_known

MAX_LETTERS = 30  # A longer run of letters is left whole.
MAX_WORDS = 4  # More pieces than this are likelier the scraps of an unknown word.

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|_")


def split_hashtag(tag: str) -> str:
    """Both "WorstDayEver" and "worstdayever" give "worst day ever". What cannot be split stays whole."""
    return " ".join(_split_letters(part) for part in _WORD_BREAK.sub(" ", tag).lower().split())


def _split_letters(letters: str) -> str:
    """Into the fewest known words."""
    if len(letters) > MAX_LETTERS or is_known(letters):
        return letters
    known = _known_words()
    splits: dict[int, list[str]] = {0: []}  # By how many letters they cover.
    for end in range(1, len(letters) + 1):
        found = [[*words, letters[start:end]] for start, words in splits.items() if letters[start:end] in known]
        if found and len(fewest := min(found, key=len)) <= MAX_WORDS:
            splits[end] = fewest
    return " ".join(splits.get(len(letters), [letters]))


@cache
def _known_words() -> frozenset[str]:
    """Our word list, and what our sentences use twice. A rare or very short word is often just part of another."""
    data = files("engine.mood").joinpath("data")
    used = Counter(word for file in data.joinpath("sentences").iterdir() for word in _words_in(file))
    short = re.findall(r"\w+", "i am be do go im in is it me my no of ok on so to up us we")
    return frozenset([*_words_in(data.joinpath("words.toml")), *(word for word in used if used[word] > 1), *short])


def _words_in(file: Traversable) -> list[str]:
    """Of three letters or more, and not hashtags."""
    return re.findall(r"(?<![#\w])[a-z]{3,}", file.read_text(encoding="utf-8").lower().replace("'", ""))
