"""Splits a hashtag into its words."""

import re
from functools import cache
from importlib.resources import files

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
    """Those of our word list and sentences, less their hashtags and all but the commonest very short words."""
    data = files("engine.mood").joinpath("data")
    sources = [data.joinpath("words.toml"), *data.joinpath("sentences").iterdir()]
    text = " ".join(source.read_text(encoding="utf-8") for source in sources).lower().replace("'", "")
    short = re.findall(r"\w+", "i am be do go im in is it me my no of ok on so to up us we")
    return frozenset([*re.findall(r"(?<![#\w])[a-z]{3,}", text), *short])
