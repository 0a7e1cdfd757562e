"""Values from a source, made safe to pass on. A value of the wrong type reads as missing."""

import re
from functools import lru_cache

LINK = re.compile(r"https?://[^\s/?#<>\"\x00-\x1f][^<>\"\x00-\x1f]{0,2000}", re.IGNORECASE)
UNPRINTABLE = re.compile("[\\x00-\\x08\\x0e-\\x1f\\x7f\\ud800-\\udfff]")
YOUTUBE_ID = re.compile(r"[\w-]{11}", re.ASCII)
LONGEST_TITLE, LONGEST_TEXT, MOST_NAMES = 300, 5000, 50
LONGEST_RUN_MINUTES = 1500
FIRST_FILM_YEAR, LAST_FILM_YEAR = 1880, 2200

# What reading an item of an unexpected shape can raise.
MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


def verbatim(value: object, longest: int = LONGEST_TITLE) -> str:
    """Text as it was written, less the control characters that a database, message or terminal cannot take."""
    if not isinstance(value, str):
        return ""
    text = value[:longest]
    return text if text.isprintable() else UNPRINTABLE.sub("", text)


def words(value: object) -> str:
    return verbatim(value, LONGEST_TEXT).strip() if value else ""


def names(values: object) -> tuple[str, ...]:
    listed = values[:MOST_NAMES] if isinstance(values, list) else []
    return tuple(dict.fromkeys(name for value in listed if (name := verbatim(value).strip())))


def link(value: object) -> str:
    """The address if it is a web link, or else nothing."""
    address = words(value)
    return address.replace(" ", "%20") if LINK.fullmatch(address) else ""


def trailer(value: object) -> str:
    return f"https://www.youtube.com/watch?v={words(value)}" if YOUTUBE_ID.fullmatch(words(value)) else link(value)


def year(value: object) -> int | None:
    found = re.match(r"[0-9]{4}(?!\d)", str(value).strip())
    return int(found[0]) if found and FIRST_FILM_YEAR <= int(found[0]) <= LAST_FILM_YEAR else None


def runtime(length: object, per_minute: int = 1) -> int | None:
    if isinstance(length, int | float) and per_minute <= length <= LONGEST_RUN_MINUTES * per_minute:
        return round(length / per_minute)
    return None


@lru_cache(maxsize=1024)
def flags_in(labels: str) -> frozenset[str]:
    """A source's labels, with commas between them, as flags: "IMAX, babyFriendly" gives imax and baby-friendly."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", labels.replace("qAndA", "q&a"))
    return frozenset("-".join(label.lower().replace("_", " ").split()) for label in re.split("[,;|]", spaced)) - {""}
