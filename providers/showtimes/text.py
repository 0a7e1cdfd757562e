"""Values from a source, made safe to pass on. A value of the wrong type reads as missing."""

import re
from functools import lru_cache

LINK = re.compile(r"https?://[^\s/?#<>\"\x00-\x1f][^<>\"\x00-\x1f]{0,2000}", re.IGNORECASE)
YOUTUBE_ID = re.compile(r"[\w-]{11}", re.ASCII)
LONGEST_TITLE, LONGEST_TEXT, MOST_NAMES = 300, 5000, 50
LONGEST_RUN_MINUTES = 1500
FIRST_FILM_YEAR, LAST_FILM_YEAR = 1880, 2200

# What reading an item of an unexpected shape can raise.
MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)

# Each flag of a `Performance`, and how sources word it once hyphens and underscores are spaces.
FLAG_WORDS = {
    "2d": "2 ?d",
    "3d": "3 ?d",
    "imax": "imax",
    "4dx": "4dx",
    "screenx": "screen ?x",
    "dolby": "dolby(?: cinema)?",
    "16mm": "16 ?mm",
    "35mm": "35 ?mm",
    "70mm": "70 ?mm",
    "dubbed": "dubbed",
    "subtitled": "subtitle[ds]|subbed|omu|omeu|vost(?:fr)?",
    "hard-of-hearing": "hard ?of ?hearing|hoh|(?:open )?caption(?:s|ed)?",
    "audio-description": "audio ?descri(?:ption|bed)",
    "relaxed": "relaxed|(?:autism|sensory) friendly",
    "baby-friendly": "baby ?friendly",
    "wheelchair": "wheelchair",
    "q&a": "q ?(?:&|and) ?a",
    "intro": "intro",
    "preview": "preview",
    "live-score": "live ?score",
}
# "No subtitles" promises none, and closed captions need a device that the cinema may not have.
FLAGS = {
    flag: re.compile(rf"(?<!no )(?<!not )(?<!without )(?<!closed )\b(?:{wording})\b")
    for flag, wording in FLAG_WORDS.items()
}


def verbatim(value: object, longest: int = LONGEST_TITLE) -> str:
    """Text as it was written, less what no database or message can hold."""
    if not isinstance(value, str):
        return ""
    text = value[:longest].replace("\0", "")
    return text if text.isascii() else text.encode(errors="ignore").decode()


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
def flags_in(label: str) -> frozenset[str]:
    """The flags that a short label names: "IMAX 3D" names two, and "Standard" none."""
    text = re.sub("[-_]", " ", label.lower())
    return frozenset(flag for flag, wording in FLAGS.items() if wording.search(text))
