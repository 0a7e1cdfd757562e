"""Values from a source, made safe to pass on."""

import re

LINK = re.compile(r"https?://[^\s/?#<>\"\x00-\x1f][^<>\"\x00-\x1f]{0,2000}", re.IGNORECASE)
SHORTEST_RUN_MINUTES, LONGEST_RUN_MINUTES = 1, 1500
FIRST_FILM_YEAR, LAST_FILM_YEAR = 1880, 2200

# What reading a reply of an unexpected shape can raise.
MALFORMED = (AttributeError, LookupError, TypeError, ValueError, ArithmeticError, OSError, RecursionError)


def words(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def names(values: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(words, values)))) if isinstance(values, list) else ()


def link(value: object) -> str:
    """The address if it is a web link, or else nothing."""
    address = words(value)
    return address.replace(" ", "%20") if LINK.fullmatch(address) else ""


def year(value: object) -> int | None:
    found = re.match(r"[0-9]{4}(?!\d)", str(value).strip())
    return int(found[0]) if found and FIRST_FILM_YEAR <= int(found[0]) <= LAST_FILM_YEAR else None


def runtime(minutes: object) -> int | None:
    known = isinstance(minutes, int | float) and SHORTEST_RUN_MINUTES <= minutes <= LONGEST_RUN_MINUTES
    return round(minutes) if known and isinstance(minutes, int | float) else None
