"""One message as a row of plain words, from which each reader takes those that it understands."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, islice
from typing import ClassVar, Generic, TypeVar

from engine.language.tagger.labels import Kind
from engine.language.tagger.tags import Tags
from engine.language.tokens.english import WORD_LISTS, word_set
from engine.language.tokens.spelling import Speller
from engine.language.tokens.words import WORD, plain

# These bound the work on any text.
MAX_WORDS = 600
MAX_HITS = 10
MAX_SLIPS = 40
_CONTEXT_WORDS = 12
_NAMES_A_PLACE = frozenset({"near", "in", "at", "from", "around"})

Value = TypeVar("Value")


def both_ends(items: Iterable[Value], most: int) -> list[Value]:
    """All the items, or the first and last of too many: a ramble has its request at one end or the other."""
    found = list(items)
    return found if len(found) <= most else found[: most // 2] + found[-most // 2 :]


class Pattern:
    """A regular expression that is compiled when first used: one message needs few of them, and start-up is timed."""

    WORDS: ClassVar[set[str]] = set()  # Every word that some pattern looks for, and so is no typing slip.

    def __init__(self, source: str) -> None:
        self._source = source
        self.WORDS.update(re.findall("[a-z]{5,}", source + source.replace(" ?", "")))

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def spells(self, text: str) -> bool:
        return self.regex.fullmatch(text) is not None


def phrase(source: str) -> Pattern:
    """A pattern over whole plain words, for `find` and `precedes`. The leading space lets `re` skip ahead."""
    return Pattern(f" (?:{source})(?= )")


def ending(source: str) -> Pattern:
    """A pattern over the words that lead up to a position, for `follows`. A full stop stands before the first word."""
    return Pattern(f" (?:{source})$")


@dataclass(frozen=True, slots=True)
class Span:
    """Words `start` up to `end` of a message."""

    start: int
    end: int
    match: re.Match[str]

    @property
    def text(self) -> str:
        return self.match[0][1:]

    def __getitem__(self, group: str) -> str:
        return self.match[group] or ""


class Message:
    tags: Tags  # Set by the parser, once the tagger has read the words.

    def __init__(self, text: str, speller: Speller) -> None:
        found = both_ends(WORD.finditer(text), MAX_WORDS)
        stop = found[-1].end() if found else 0
        self.text = text
        self.spans = [(0, 0), *(word.span() for word in found), (stop, stop)]
        typed = [word[0] for word in found]
        plains = {word: plain(word) for word in set(typed)}
        self.unmended = [".", *map(plains.__getitem__, typed), "."]
        self.words = _mended(self.unmended, speller)
        self.taken = [False] * len(self.words)
        self._offsets = [0, *accumulate(len(word) + 1 for word in self.words)]
        self._index = {offset: index for index, offset in enumerate(self._offsets)}
        self._line = self._free = f" {' '.join(self.words)} "

    def find(self, pattern: Pattern) -> Iterator[Span]:
        """Matches among the words that nobody has taken."""
        for match in both_ends(pattern.regex.finditer(self._free), MAX_HITS):
            hit = self._hit(match)
            if self.is_free(hit.start, hit.end):
                yield hit

    def free_phrases(self, kind: Kind) -> list[tuple[int, int]]:
        """What is left of the tagger's phrases of that kind, without any mark at either end."""
        found = []
        for start, end in self.tags.phrases(kind):
            for taken, run in groupby(range(start, end), self.taken.__getitem__):
                if not taken and (words := [index for index in run if not self.is_break(index)]):
                    found.append((words[0], words[-1] + 1))
        return found

    def has(self, pattern: Pattern) -> bool:
        return pattern.regex.search(self._line) is not None

    def follows(self, index: int, pattern: Pattern) -> Span | None:
        """Whether word `index` comes straight after an `ending`, taken or not."""
        match = pattern.regex.search(self._line, self._offsets[max(0, index - _CONTEXT_WORDS)], self._offsets[index])
        return match and self._hit(match)

    def precedes(self, index: int, pattern: Pattern) -> Span | None:
        """Whether a `phrase` starts at word `index`, taken or not."""
        match = pattern.regex.match(self._line, self._offsets[index])
        return match and self._hit(match)

    def take(self, start: int, end: int) -> None:
        start, end = max(start, 1), min(end, len(self.words) - 1)
        self.taken[start:end] = [True] * (end - start)
        left, right = self._offsets[start] + 1, self._offsets[end]
        if left < right:
            self._free = self._free[:left] + "\0" * (right - left) + self._free[right:]

    def take_all(self, pattern: Pattern) -> list[Span]:
        hits = list(self.find(pattern))
        for hit in hits:
            self.take(hit.start, hit.end)
        return hits

    def is_free(self, start: int, end: int) -> bool:
        return not any(self.taken[start:end])

    def is_break(self, index: int) -> bool:
        """A mark, an emoji, an end of the message, or a word that was taken."""
        return self.taken[index] or not self.words[index][0].isalnum()

    def stands_alone(self, start: int, end: int) -> bool:
        """Nothing unexplained shares the clause, apart from words such as "maybe" and "please"."""
        while not self.is_break(start - 1) and self.words[start - 1] in _PADDING:
            start -= 1
        return self.is_break(start - 1) and self.ends_clause(end)

    def ends_clause(self, end: int) -> bool:
        while not self.is_break(end) and self.words[end] in _PADDING:
            end += 1
        return self.is_break(end)

    def typed(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]]

    def quoted(self, start: int, end: int) -> str:
        """As typed, on one line."""
        return " ".join(self.typed(start, end).split())

    def plain(self, start: int, end: int) -> str:
        return " ".join(self.words[start:end])

    def is_capitalised(self, index: int) -> bool:
        """Has a capital that neither the start of a sentence nor shouting explains."""
        typed = self.typed(index, index + 1)
        return typed[:1].isupper() and not typed.isupper() and self.words[index - 1] not in ".!?"

    def is_quoted(self, start: int, end: int) -> bool:
        left, right = self.spans[start][0], self.spans[end - 1][1]
        return left > 0 and self.text[left - 1] in "\"“‘'" and self.text[right : right + 1] in tuple("\"”’'")

    def _hit(self, match: re.Match[str]) -> Span:
        return Span(self._index[match.start()], self._index[match.end()], match)


class Lexicon(Generic[Value]):
    """Phrases and their meanings, found in one pass. Where two start at the same word, the first listed wins."""

    def __init__(self, meanings: Mapping[str, Value]) -> None:
        self._meanings = list(meanings.values())
        self._any = phrase("|".join(meanings))
        # An empty group after each phrase tells which one matched. It is slower, so it only runs on a hit.
        self._which = phrase("|".join(f"(?:{source})()" for source in meanings))

    def find(self, message: Message) -> Iterator[tuple[Span, Value]]:
        for hit in message.find(self._any):
            which = self._which.regex.match(hit.match.string, hit.match.start())
            assert which and which.lastindex
            yield hit, self._meanings[which.lastindex - 1]


_PADDING = word_set(WORD_LISTS["padding"])


def _is_ours(word: str) -> bool:
    return word in Pattern.WORDS or word.removesuffix("s") in Pattern.WORDS


def _mended(words: list[str], speller: Speller) -> list[str]:
    slips = islice((word for word in dict.fromkeys(words) if speller.is_slip(word) and not _is_ours(word)), MAX_SLIPS)
    mends = {slip: speller.mend(slip) for slip in slips}
    # "In Morden" is not a slip for "in modern".
    return [
        mends.get(word, word) if words[index - 1] not in _NAMES_A_PLACE else word for index, word in enumerate(words)
    ]
