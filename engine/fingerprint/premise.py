"""The one line that says what a film is."""

import re
import textwrap

from engine.domain.film import Film, Floats
from engine.fingerprint.themes import NAMED_FROM, THEMES, Facet, of_facet
from engine.fingerprint.words import without_names

LONGEST_CHARACTERS = 195
FEWEST_WORDS = 7
FIRST_SENTENCES = 5  # A synopsis gives more away as it goes on.

_SENTENCE_END = re.compile(r"(?<!\b[A-Z][rs]\.)(?<!\bMrs\.)(?<!\bSt\.)(?<=[a-z0-9)’'\"”][.!?…])\s+(?=[A-Z“\"‘'])")
_BRACKETS = re.compile(r"\s*\([^()]*\)")
# Words about the making, selling or showing of a film, rather than its story.
_TRADE_WORDS = re.compile(
    r"(?i)\b(?:direct(?:ed|or\w*)|written|writer|screenplay|produc(?:ed|er|tion)|stars?|starring|cast|co-\w+|remake"
    r"|sequel|adaptation|based on|awards?|oscars?|bafta|nominat\w+|winn\w+|festival|premiere\w*|released?|box.office"
    r"|grossed|critic\w*|acclaim\w*|reviews?|screenings?|tickets?|q&a|cinemas?|presents?|introduc\w+|season|strand"
    r"|anniversary|restor\w+|4k|35mm|subtitle\w*|please|filmmaker|debut|performances?|masterpiece|is an? \d{4})\b"
)
_TELLS_THE_STORY = re.compile(r"(?i)\b(?:follows|story of|tells|cent(?:re|er)s|revolves|in the film|chronicles)\b")
# It leans on the sentence before, or asks a question where a line should answer one.
_CANNOT_STAND_ALONE = re.compile(
    r"^(?:But|And|However|Yet|Meanwhile|Soon|Then|Together|The (?:two|pair|three)|(?:\w+ )?(?:[Hh]e|[Ss]he|[Tt]hey))\b"
    r"|^(?:His|Her|Their)\b|\?$"
)
_CLAUSE_END = re.compile(r",| [–—-] |;")


def premise_in(film: Film) -> str:
    """The sentence of the overview that best says who the story is about. Empty if all are about something else."""
    sentences = _SENTENCE_END.split(_BRACKETS.sub("", " ".join(film.overview[:3000].split())))[:FIRST_SENTENCES]

    def faults(place: int) -> float:
        sentence = sentences[place]
        words = without_names(sentence, film).split()
        names = sum(word[0].isupper() for word in words[1:]) / max(len(words), 1)
        return (
            0.7 * len(_TRADE_WORDS.findall(sentence))
            + 2 * (len(words) < FEWEST_WORDS)
            + 2 * (names > 0.5)
            + 1.5 * bool(_CANNOT_STAND_ALONE.search(sentence))
            + 0.3 * (len(sentence) > LONGEST_CHARACTERS)
            - 0.4 * bool(_TELLS_THE_STORY.search(sentence))
            + 0.45 * place
        )

    best = min(range(len(sentences)), key=faults)
    return shortened(sentences[best]) if faults(best) < 2.5 else ""


def shortened(text: str) -> str:
    """The first sentence, cut at the end of a clause if it is too long."""
    sentence = _SENTENCE_END.split(text)[0]
    if len(sentence) <= LONGEST_CHARACTERS:
        return sentence
    ends = [end.start() for end in _CLAUSE_END.finditer(sentence, LONGEST_CHARACTERS // 2, LONGEST_CHARACTERS)]
    return f"{sentence[: ends[-1]]}…" if ends else textwrap.shorten(sentence, LONGEST_CHARACTERS, placeholder="…")


def kind_in_words(strengths: Floats) -> str:
    """For a film with no synopsis: "A thriller". Empty if no kind is likely."""
    kinds = strengths * of_facet(Facet.KIND)
    name = THEMES[kinds.argmax()].name
    return f"{name[0].upper()}{name[1:]}." if kinds.max() >= NAMED_FROM else ""
