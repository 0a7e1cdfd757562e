"""How text is cut into words, the same way for messages and for the names that they may hold."""

import re

from engine.language.tokens.english import WORD_LISTS
from engine.text.accents import fold

SHORTHAND = {short: word for word, shorts in WORD_LISTS["shorthand"].items() for short in shorts.split()}
# "One" is more often a pronoun, so patterns name it where it can be a number.
_FROM_TWO = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty"""
NUMBERS = {word: str(number) for number, word in enumerate(_FROM_TWO.split(), start=2)}
NUMBERS |= {
    "thirty": "30",
    "forty": "40",
    "fourty": "40",
    "fifty": "50",
    "sixty": "60",
    "seventy": "70",
    "eighty": "80",
}
_CANONICAL = SHORTHAND | NUMBERS | {"ninety": "90", "ii": "2", "iii": "3", "iv": "4"}
_CANONICAL |= {"&": "and", "\n": ".", "—": "-", "–": "-", "…": ".", ";": ".", "@": "at"} | dict.fromkeys("❌🚫👎", "no")

WORD = re.compile(
    r"""2(?:nite|night|moro|morow|morrow|mrw|moz|day)\b
      | <3(?![0-9:.]|[ ]?(?:h|pm|mi|km))
      | [0-9]+(?:[:./'’][0-9]+)*
      | (?:twen|thir|fou?r|fif|six|seven|eigh|nine)ty[ -](?:one|two|three|four|five|six|seven|eight|nine)\b
      | (?<=[0-9])[ap]m(?=ish)
      | (?:after|before|at|by|from|half|around|till|until|under|sat|sun|fri|h|hr|max)(?=[0-9])
      | (?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirty|noon|midday)(?=ish\b)
      | (?:morning|afternoon|evening|lunchtime)(?=ish\b)
      | [ap](?:\.|[ ](?=m\b))m\b\.?
      | [^\W\d_][^\W_]*(?:['’`´][^\W\d_]+)*
      | (?<=\s)- | -(?=[\s0-9]) | (?<=[0-9m])-(?=midnight|midday|noon|late\b)
      | ([^\w\s'’`´‘"“”*-]|\n)\1*""",
    re.VERBOSE | re.IGNORECASE,
)


def plain(word: str) -> str:
    """Lower case, with no accents, apostrophes or shorthand; a number in figures; a run of one mark as that mark."""
    word = word.lower()
    if word in ("we'd", "we’d"):  # Not Wednesday.
        return "id"
    if word == "<3":
        return "♥"
    if not word.isalnum():
        if not word[0].isalnum():
            word = word[0]
        elif word[1:3] in (".m", " m"):
            return word[0] + "m"
        elif len(parts := word.replace("-", " ").split()) == 2:  # "Forty-five"
            return _CANONICAL.get(parts[0], parts[0])[:1] + NUMBERS.get(parts[1], "1")
    if not (word.isascii() and word.isalnum()) and word[0].isalnum():
        word = fold(word) or word
    return _CANONICAL.get(word, word)


def name_words(name: str) -> list[str]:
    """The words of a title, a person or a cinema, without the marks between them."""
    if name.isascii() and name.replace(" ", "").isalpha():  # Most names, which need none of the slower work.
        return [_CANONICAL.get(word, word) for word in name.lower().split()]
    return [word for found in WORD.finditer(name) if (word := plain(found[0]))[0].isalnum()]
