"""Tells a post about seeing a film from a general one, and finds the film."""

import re
from collections.abc import Iterator

from engine.domain.film import Film
from engine.identity.index import FilmIndex

LONGEST_POST = 1000  # Characters looked at.
LONGEST_TITLE = 12  # Words.
# Titles are names and ordinary words too: "seeing Victoria", "watching the birds". Each of these is a sign of a film:
# a verb of screens, a word of cinemas, a capital, a long title, a year, and a film that was then new.
ENOUGH_SIGNS = 2

_SEEING = re.compile(
    r"\b(?:(?P<screen>(?:re-?)?watch(?:ing|ed)|nowwatching|gonna watch"
    r"|(?:about|off|going|time|heading out|on (?:my|our) way) to watch"
    r"|screening of|tickets? (?:for|to)|movie night|film night)"
    r"|saw|seeing|just seen|caught|gonna see|(?:about|off|going|went|here|on (?:my|our) way) to see"
    r"|(?:cinema|movies|pictures|at (?:the )?\w+) (?:for|to see))\b[\s:–—-]*(?:(?:the|that) (?:film|movie) |the new )?",
    re.IGNORECASE,
)
# Not now, not me or not at all: "never watched", "has anyone watched", "last year I saw".
_NOT_SEEING = re.compile(
    r"n['’]t\b|\b(?:not|never|anyone|anybody|you|who|if|wish|should|worth|without|stop|avoid|instead of|remember)\b",
    re.IGNORECASE,
)
_ANOTHER_TIME = re.compile(
    r"\b(?:tomorrow|yesterday|ago|the other day"
    r"|(?:last|next) (?:night|week|weekend|month|year|\w+day)|as a (?:kid|child))\b",
    re.IGNORECASE,
)
_CINEMA = re.compile(r"\b(?:cinema|film|movie|imax|screen|odeon|cineworld|vue|curzon)|[🎬🍿🎥🎞★]", re.IGNORECASE)
_QUOTED = re.compile(r"[\"“«*_‘']([^\"”»*_]+?)[\"”»*_’'](?!\w)")
_HASHTAG = re.compile(r"#(\w+)")
_CAMEL_HUMP = re.compile(r"(?<=.)(?=[A-Z])")
_LAST_MARKS = re.compile(r"(?<!\W)\W+$")
_PRONOUNS = frozenset({"it", "her", "him", "us", "them", "you", "me", "this", "that"})
_YEAR = re.compile(r"\s*\((\d{4})\)")
_WORD = re.compile(r"\S+")
_SENTENCE_END = re.compile(r"[.!?\n]")
# What may follow a title: the end of a phrase, or a word that begins the next.
_AFTER_TITLE = re.compile(
    r"\s*(?:$|[^\w\s'’]|(?:at|in|on|with|for|and|but|again|tonight|today|now|this|because|so|right|then|finally)\b)",
    re.IGNORECASE,
)
_NOT_THE_FILM = re.compile(r"\W*(?:the )?(?:trailer|teaser|series|season|episode|musical|on stage)", re.IGNORECASE)


def film_in(text: str, films: FilmIndex, year: int) -> Film | None:
    """The film that a post of this year says its writer is seeing. None for a general post or an unknown film."""
    text = text[:LONGEST_POST]
    if _ANOTHER_TIME.search(text):
        return None
    for cue in _SEEING.finditer(text):
        if _NOT_SEEING.search(" ".join(_SENTENCE_END.split(text[: cue.start()])[-1].split()[-4:])):
            continue
        for title, after, signs in _titles(text[cue.end() :]):
            stated = _YEAR.match(after)
            film = _pick(films.titled(title), int(stated[1]) if stated else None, year)
            if film is None or (title.startswith(("a ", "an ")) and not film.title.startswith(("A ", "An "))):
                continue  # "A scary movie" is any of them.
            if signs + bool(cue["screen"]) + bool(_CINEMA.search(text)) + _is_new(film, year) >= ENOUGH_SIGNS:
                return None if _NOT_THE_FILM.match(after) else film
    return None


def film_named(title: str, films: FilmIndex, year: int) -> Film | None:
    """The film that a title, perhaps with its year in brackets, meant in this year."""
    stated = _YEAR.search(title)
    return _pick(films.titled(_YEAR.sub("", title)), int(stated[1]) if stated else None, year)


def _titles(rest: str) -> Iterator[tuple[str, str, int]]:
    """What the title may be, the longest first; the text after it; and how many signs of a title it shows."""
    if marked := _QUOTED.match(rest) or _HASHTAG.match(rest):
        title = _CAMEL_HUMP.sub(" ", marked[1]) if rest.startswith("#") else marked[1]
        yield title, rest[marked.end() :], ENOUGH_SIGNS - rest.startswith("#")
    words = list(_WORD.finditer(rest))[:LONGEST_TITLE]
    for count, word in reversed(list(enumerate(words, start=1))):
        title = _LAST_MARKS.sub("", rest[: word.end()])
        after = rest[len(title) :]
        if title and title not in _PRONOUNS and _AFTER_TITLE.match(after):
            capitals = sum(not word.islower() for word in title.split())
            yield title, after, min(capitals, 2) + (count > 2) + bool(_YEAR.match(after))


def _is_new(film: Film, year: int) -> bool:
    return film.year is not None and film.year >= year - 1


def _pick(namesakes: list[Film], stated: int | None, year: int) -> Film | None:
    """The film of the stated year; else one that was in cinemas when the post was written; else the best known."""
    if stated:
        return next((film for film in namesakes if film.year is None or abs(film.year - stated) <= 1), None)
    released = [film for film in namesakes if (film.year or 0) <= year + 1]
    return next((film for film in released if _is_new(film, year)), released[0] if released else None)
