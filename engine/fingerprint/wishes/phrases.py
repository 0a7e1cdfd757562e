"""Finds, in the words of a wish, the themes that have an entry for them."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.themes import THEMES
from engine.fingerprint.words import singulars, theme_counts

# Words that only frame a wish: "a really good film about".
FRAME = frozenset(
    singulars(
        """a an the some any something anything one ones film films movie movies flick picture story stories stuff thing
        things kind sort type vibe vibes about with in on at of to for from by that thats which where who is are it its
        be being has have set involving featuring really very quite pretty bit little too so super proper properly more
        lots lot loads plenty full much good great decent nice make makes me us my our i we you your will want like and
        but just all anyone someone people scene scenes"""
    )
)
_EITHER = re.compile(r"\s+n?or\s+|\s*/\s*")
_ANY_ITEM = re.compile(r"\s+(?:n?or|and)\s+|\s*[/,&]\s*")

_ENTRIES: dict[tuple[str, ...], list[int]] = defaultdict(list)
for _column, _theme in enumerate(THEMES):
    for _phrase in dict.fromkeys(tuple(singulars(words)) for words in _theme.asked):
        _ENTRIES[_phrase].append(_column)
_LONGEST_ENTRY = max(map(len, _ENTRIES))


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    entries: tuple[tuple[int, ...], ...]  # The themes of each entry that was found.
    content: tuple[str, ...]  # The words that are not FRAME.
    unknown: tuple[str, ...]  # Those of them that no entry covers.

    @property
    def is_known(self) -> bool:
        return bool(self.entries) and not self.unknown

    def cues(self) -> Floats:
        """(2, themes): the themes whose entries it holds, and those whose words of description it uses."""
        asked = np.zeros(len(THEMES), dtype=np.float32)
        asked[[column for columns in self.entries for column in columns]] = 1
        return np.stack([asked, np.minimum(theme_counts(self.text), 1)])


def read_phrase(text: str) -> Phrase:
    words, entries, unknown, at = singulars(text), [], [], 0
    while at < len(words):
        spans = (tuple(words[at : at + length]) for length in range(_LONGEST_ENTRY, 0, -1))
        found = next((span for span in spans if span in _ENTRIES), ())
        # "A nice thriller" asks for no warmth, though "something nice" does.
        if found and not (len(found) == 1 and found[0] in FRAME and not FRAME.issuperset(words)):
            entries.append(tuple(_ENTRIES[found]))
        elif words[at] not in FRAME:
            unknown.append(words[at])
        at += len(found) or 1
    return Phrase(text, tuple(entries), tuple(word for word in words if word not in FRAME), tuple(unknown))


def alternatives(text: str, *, refused: bool) -> list[Phrase]:
    """Any one of these meets a wish. To refuse "gore and swearing" is to refuse each."""
    whole = read_phrase(text)
    if whole.is_known and len(whole.entries) == 1:
        return [whole]
    return [read_phrase(part) for part in (_ANY_ITEM if refused else _EITHER).split(text) if part.strip()] or [whole]
