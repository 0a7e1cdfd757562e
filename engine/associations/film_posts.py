"""Tells a post about seeing a film from a general one, and finds the film."""

import re
from collections.abc import Iterator

from engine.domain.film import Film
from engine.identity.index import FilmIndex

LONGEST_POST = 1000  # Characters looked at.
LONGEST_TITLE = 12  # Words.

_SEEING = re.compile(
    r"\b(?:(?P<screen>(?:re-?)?watch(?:ing|ed)|nowwatching|gonna watch"
    r"|(?:about|off|going|time|heading out|on (?:my|our) way) to watch"
    r"|screening of|tickets? (?:for|to)|movie night|film night)"
    r"|saw|seeing|just seen|caught|gonna see|(?:about|off|going|went|here|on (?:my|our) way) to see"
    r"|(?:cinema|movies|pictures) (?:for|to see))\b[\s:–—-]*(?:(?:the|that) (?:film|movie) |the new )?",
    re.IGNORECASE,
)
# Not now, not me or not at all: "never watched", "has anyone watched", "last year I saw".
_NOT_SEEING = re.compile(
    r"n['’]t\b|\b(?:not|never|anyone|anybody|you|who|if|wish|should|worth|without|stop|avoid|instead of|remember)\b",
    re.IGNORECASE,
)
_ANOTHER_TIME = re.compile(
    r"\b(?:tomorrow|yesterday|ago|(?:last|next) (?:night|week|weekend|month|year|\w+day)|as a (?:kid|child))\b",
    re.IGNORECASE,
)
_CINEMA = re.compile(r"\b(?:cinema|film|movie|imax|screen|odeon|cineworld|vue|curzon)|[🎬🍿🎥🎞★]", re.IGNORECASE)
_QUOTED = re.compile(r"[\"“«*_‘']([^\"”»*_]+?)[\"”»*_’'](?!\w)(?:\s*(\(\d{4}\)))?")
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
        # "Watching Victoria" means a film. "Seeing Victoria" needs a cinema, quotation marks or a longer title.
        sure = bool(cue["screen"] or _CINEMA.search(text))
        for title, after in _titles(text[cue.end() :], sure):
            stated = _YEAR.match(after)
            if film := _pick(films.titled(title), int(stated[1]) if stated else None, year):
                return None if _NOT_THE_FILM.match(after) else film
    return None


def film_named(title: str, films: FilmIndex, year: int) -> Film | None:
    """The film that a title, perhaps with its year in brackets, meant in this year."""
    stated = _YEAR.search(title)
    return _pick(films.titled(_YEAR.sub("", title)), int(stated[1]) if stated else None, year)


def _titles(rest: str, sure: bool) -> Iterator[tuple[str, str]]:
    """What the title may be, the longest first, and the text after it."""
    if quoted := _QUOTED.match(rest):
        yield quoted[1], rest[quoted.end(1) + 1 :]
    words = list(_WORD.finditer(rest))[:LONGEST_TITLE]
    for count, word in reversed(list(enumerate(words, start=1))):
        title = re.sub(r"\W+$", "", rest[: word.end()])
        after = rest[len(title) :]
        if not title or not _AFTER_TITLE.match(after):
            continue
        # Titles are ordinary words too: "watching it", "saw her", "watching the birds".
        marked = not title.islower() or title.startswith("#") or bool(_YEAR.match(after))
        if (marked and (sure or count > 1)) or (sure and count > 2) or (_CINEMA.search(after) and len(title) > 3):
            yield title, after


def _pick(namesakes: list[Film], stated: int | None, year: int) -> Film | None:
    """The film of the stated year; else one that was in cinemas when the post was written; else the best known."""
    if stated:
        return next((film for film in namesakes if film.year is None or abs(film.year - stated) <= 1), None)
    released = [film for film in namesakes if (film.year or 0) <= year + 1]
    return next((film for film in released if film.year and film.year >= year - 1), released[0] if released else None)
