"""Mend typing slips in the words that matter: the parser's own, and those of names."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.language.tokens.english import WORD_LISTS, is_english


class Speller:
    def __init__(self, names: Iterable[str] = ()) -> None:
        """Of two words that are equally near to a slip, the parser's own or the one given first wins."""
        keywords = WORD_LISTS["keywords"].split()
        self._words = dict.fromkeys([*keywords, *names])
        self._by_initial: defaultdict[str, list[str]] = defaultdict(list)
        for word in self._words:
            if len(word) >= 6 or word in keywords:  # Too many real words are one letter from a short one.
                self._by_initial[word[0]].append(word)

    def is_slip(self, word: str) -> bool:
        return 5 <= len(word) <= 20 and word.isalpha() and word not in self._words and not is_english(word)

    def mend(self, word: str) -> str:
        """The nearest known word. People seldom miss the first letter, and keeping to it spares unknown names."""
        choices = self._by_initial.get(word[0], ())
        found = process.extractOne(word, choices, scorer=OSA.distance, score_cutoff=1 if len(word) < 9 else 2)
        return found[0] if found else word
