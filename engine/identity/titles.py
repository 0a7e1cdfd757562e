"""Spellings of a title or a name, reduced to what tells one from another."""

import re
from functools import lru_cache

from engine.domain.film import Film
from engine.text.accents import fold

KEYS_REMEMBERED = 32768
OTHER_TITLE = "title:"  # Starts an alias that is another name for the film, which a namesake may share.

# Indic vowel signs and kana voicing marks belong to their words, although `\w` leaves them out.
_WORDS = re.compile(r"(?:[^\W_]|[\u0900-\u0eff\u3099\u309a])+")
_ASCII_WORDS = re.compile("[a-z0-9]+")
_ARTICLES = frozenset({"the", "a", "an"})
_NUMERALS = ("ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_VARIANTS = {
    **{word: str(number) for number, word in enumerate(_NUMERALS, start=2)},
    **{word: str(number) for number, word in enumerate(_NUMBERS, start=1)},
    **{"versus": "vs", "volume": "vol", "doctor": "dr", "drive": "dr", "mister": "mr", "saint": "st", "street": "st"},
    **{"part": "", "pt": "", "bros": "brothers"},
    **{"colour": "color", "colours": "colors", "favourite": "favorite", "neighbour": "neighbor", "grey": "gray"},
}
# Matched on a `title_key`.
_INSTALMENT = re.compile(
    rf"\b(?:parts?|pt|episode|ep|chapter|vol|volume|book|teil|partie|parte|deel)"
    rf" (?:\d+|[ivx]+|[a-d]|{'|'.join(_NUMBERS)})\b"
    r"|\b(?:first|second|third|fourth|final|\d(?:st|nd|rd|th)) (?:part|half)\b|^(?:\d\d?(?: (?:of )?\d)?|[ivx]{1,4})$"
)
_MINOR_WORDS = _ARTICLES | {"and", "as", "at", "but", "by", "for", "from", "in", "of", "on", "or", "to", "vs", "with"}
# A Roman numeral, initials, a word with no vowel or one that ends in a digit: "II", "E.T.", "RRR", "U2".
_STAYS_UPPER = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})|(?:\w\.)+\w|(?!(?:MRS?|DR|ST)$)[B-DF-HJ-NP-TV-XZ]+|\w*\d|\dD")


@lru_cache(maxsize=KEYS_REMEMBERED)
def title_key(title: str) -> str:
    """The title's words, without case, accents or punctuation: "Amélie & Co." gives "amelie and co"."""
    text = fold(title).replace("&", " and ").replace("+", " and ")
    words = (_ASCII_WORDS if text.isascii() else _WORDS).findall(text)
    return " ".join(words) or title.strip()


@lru_cache(maxsize=KEYS_REMEMBERED)
def loose_key(title: str) -> str:
    """A key that also ignores spacing, a leading article and how a number or an abbreviation is written."""
    words = title_key(title).split()
    if len(words) > 1 and words[0] in _ARTICLES:
        del words[0]
    elif words[-1:] == ["the"] and "," in title:  # A librarian's "Matrix, The".
        del words[-1]
    return "".join([_VARIANTS.get(word, word) for word in words])


def numbers_in(title: str) -> list[str]:
    """What tells a sequel from its original when the rest is spelt alike."""
    return re.findall(r"\d+", loose_key(title))


def instalment_in(title: str) -> str:
    """Which part of a longer work the words name, as "Part Two" and "Vol. 2" do. Empty if none."""
    found = _INSTALMENT.search(title_key(title))
    return loose_key(found[0]) if found else ""


def titles_of(film: Film) -> list[str]:
    return [film.title, *[alias.removeprefix(OTHER_TITLE) for alias in film.aliases if alias.startswith(OTHER_TITLE)]]


def from_capitals(title: str) -> str:
    """Give a title in capitals its ordinary case. Any other title is left as it is."""
    if not title.isupper():
        return title

    def recase(found: re.Match[str]) -> str:
        word = found.group()
        inside = found.start() > 0 and found.end() < len(title) and not title[: found.start()].endswith((": ", "- "))
        if inside and word.lower() in _MINOR_WORDS:
            return word.lower()
        return word if _STAYS_UPPER.fullmatch(word) else word.capitalize()

    return re.sub(r"\w+(?:['’.]\w+)*", recase, title)
