"""The words of place names, in one spelling."""

import re

from rapidfuzz.distance import OSA

from engine.text.accents import fold

MAX_PLACE_CHARACTERS = 300


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SPELLINGS = {
    "street": "st", "saint": "st", "rd": "road", "sq": "square", "ave": "avenue", "ln": "lane", "pl": "place",
    "blvd": "boulevard", "center": "centre", "theater": "theatre", "cinemas": "cinema", "stn": "station",
}  # fmt: skip
STREETS = _set("st road lane avenue boulevard place square way walk drive parkway broadway row terrace")
BUILDINGS = _set("centre central shopping retail leisure arts mall library unit floor level")
VENUE = _set("the and cinema kino cine theatre luxe dine cafe")  # People leave these out of a cinema's name.
# Words that many places share, or that mean something else in a message. Alone, they name no place.
ORDINARY = (
    STREETS | BUILDINGS | VENUE
    | _set("north south east west upper lower great little old new high first second one two three minus of on in upon")
    | _set("park green hill wood cross end gate garden castle church bridge market court circus quay wharf yards vale")
    | _set("town city house home bank bush station palace valley oval corner screen picture film movie international")
    | _set("white black red rich mix air dirty silk dairy act mile lock western television prince kings queens")
)  # fmt: skip
_LEADING = _set("i im am we were are its at in near nearby around by from close next to outside somewhere just the")
STATION = _set("station tube underground overground metro subway")
_TRAILING = STATION | _set("area please thanks now")


def words(text: str) -> tuple[str, ...]:
    found = re.findall(r"[^\W_]+", fold(text))
    return tuple(_SPELLINGS.get(word, word) for word in found)


def place_words(text: str) -> tuple[str, ...]:
    """Without what people put around a name: "I'm near Angel tube" gives "angel"."""
    found = words(text)
    start, end = 0, len(found)
    while start < end and found[start] in _LEADING:
        start += 1
    while start < end and found[end - 1] in _TRAILING:
        end -= 1
    return found[start:end]


def is_typo_of(typed: str, known: str) -> bool:
    """Short words get little slack, since Barnes is not Barnet, nor "action" Acton."""
    shorter = min(len(typed), len(known))
    if shorter < 4 or typed[0] != known[0] or not typed.isalpha():
        return False
    if _undoubled(typed) == _undoubled(known):
        return True
    slack = 2 if shorter >= 9 else 1
    if shorter < 5 or OSA.distance(typed, known, score_cutoff=slack) > slack:
        return False
    if shorter >= 7 or len(typed) < len(known):
        return True
    return sorted(typed) == sorted(known) or (
        len(typed) == len(known) == 6 and _consonants(typed) == _consonants(known)
    )


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _consonants(word: str) -> str:
    return re.sub("[aeiou]", "", word)
