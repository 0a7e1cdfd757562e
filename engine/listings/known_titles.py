"""Finding a known film's name inside a listed title, where no credits or year can confirm it."""

import re
from collections.abc import Iterator

from engine.domain.film import Film
from engine.identity.evidence import support
from engine.identity.index import FilmIndex
from engine.identity.titles import instalment_in, title_key
from engine.listings.claims import Claim
from engine.listings.listed_titles import is_annotation, without_tail
from engine.listings.releases import DISTINCTIVE_WORDS
from engine.listings.strand_words import LIKELY_A_STRAND, SURELY_A_STRAND

_SUBTITLE = re.compile(r"(?:a|an|the|or) ")
_WITH_SOMEBODY = re.compile(
    r"(?i:w/|plus|feat\.|featuring|\w+ed by) .+|(?i:with) (?!(?i:the|an?|my|your) )[A-Z]\S+ [A-Z].+"
)
_ENDS_AS_A_STRAND = re.compile(rf"(?:{SURELY_A_STRAND.pattern})(?: \w+days?)?$")
_POSSESSIVE = re.compile(r"((?:\S+ ){0,2}\S+)['’]s (.+)", re.I)


def is_part_of_a_name(part: str) -> bool:
    """Whether, after a colon or a dash, it reads as an instalment or a subtitle."""
    key = title_key(part)
    return bool(instalment_in(part) or (_SUBTITLE.match(key) and not LIKELY_A_STRAND.search(key)))


def is_the_movie(part: str) -> bool:
    return title_key(part) in ("the movie", "the film", "the motion picture")


def known_span(claim: Claim, span: tuple[int, int], known: FilmIndex, *, likely_whole: bool) -> tuple[int, int] | None:
    """The longest run of parts that names a known film, with nothing around it that belongs to a name.

    Of two as long, the better known. From a title that is `likely_whole`, only what is worded as a strand is taken.
    """
    start, stop = span
    if known.established(_without_collection(claim.wording.text(start, stop))):
        return span
    for length in range(stop - start - 1, 0, -1):
        fits = [
            (known.rank(films[0]), (at, at + length))
            for at in range(start, stop - length + 1)
            if (at + length == stop or " + " not in claim.wording.text(at, at + length))
            and (films := _films_called(_first_film(claim, at, at + length), claim.film, known))
            and (at == start or _may_follow(claim, start, at, at + length, known, likely_whole))
            and (at + length == stop or _may_precede(claim, at + length, stop, likely_whole))
        ]
        if fits:
            return min(fits)[1]
    return None


def without_words_around(listed: Film, known: FilmIndex) -> tuple[str, tuple[str, ...]]:
    """The known film that no mark sets apart, as in "Kids Club Up" or "Heat with Jo Bloggs", and the other words."""
    if not known.established(listed.title):
        for title, around in _readings(listed, known):
            if _films_called(title, listed, known):
                return title, around
    return listed.title, ()


def _readings(listed: Film, known: FilmIndex) -> Iterator[tuple[str, tuple[str, ...]]]:
    words = listed.title.split()
    for cut in range(len(words) - 1, 0, -1):
        title, tail = " ".join(words[:cut]).rstrip(","), " ".join(words[cut:])
        as_written = any(title_key(film.title) == title_key(title) for film in known.established(title))
        if as_written and _is_recognisable(title, known) and (_WITH_SOMEBODY.fullmatch(tail) or is_annotation(tail)):
            yield title, (tail,)
    for cut in range(2, len(words)):
        head, title = " ".join(words[:cut]), " ".join(words[cut:])
        if _ENDS_AS_A_STRAND.search(title_key(head)) and _is_recognisable(title, known):
            yield title, (head,)
    if owned := _POSSESSIVE.fullmatch(listed.title):
        owner, title = title_key(owned[1]), owned[2]
        makers = (title_key(name) for film in known.established(title) for name in film.directors)
        if any(f" {name}".endswith(f" {owner}") for name in makers) or (" " in owner and _is_distinctive(title)):
            yield title, ()
    yield _without_collection(listed.title), ()


def _without_collection(title: str) -> str:
    """As "Three Colours: Blue" from "Three Colours Trilogy: Blue"."""
    return re.sub(r"(?i) (?:trilogy|series|season|saga)(?=: | - )", "", title)


def _first_film(claim: Claim, start: int, stop: int) -> str:
    """Of a double bill, if that is what the parts are."""
    return without_tail(claim.wording.text(start, stop))[0].partition(" + ")[0]


def _films_called(title: str, listed: Film, known: FilmIndex) -> list[Film]:
    return [film for film in known.established(title) if support(listed, film) is not None]


def _may_follow(claim: Claim, start: int, at: int, stop: int, known: FilmIndex, likely_whole: bool) -> bool:
    """Whether the parts before `at` can be a strand. "Predator: Badlands" is not Badlands."""
    head, title = claim.wording.text(start, at), _first_film(claim, at, stop)
    if any(map(is_the_movie, claim.wording.parts[start:at])) or instalment_in(claim.wording.parts[at]):
        return bool(instalment_in(title)) and len(title.split()) > DISTINCTIVE_WORDS  # "The Godfather Part II"
    if LIKELY_A_STRAND.search(title_key(claim.wording.parts[at - 1])):
        return True
    sequel = known.has_series(claim.wording.parts[at - 1]) or known.is_stock_subtitle(title) or instalment_in(head)
    after_a_dash = claim.wording.separators[at - 1] == " - " and LIKELY_A_STRAND.search(title_key(title))
    this_year = max((one.starts.year for one in claim.listing.performances), default=0)
    just_out = any(film.year and film.year >= this_year - 1 for film in known.established(title))
    return (just_out or _is_recognisable(title, known)) and not (
        sequel or after_a_dash or likely_whole or at - start > 1
    )


def _may_precede(claim: Claim, at: int, stop: int, likely_whole: bool) -> bool:
    """Whether the parts from `at` on can be a strand. After a colon they are a sequel's name."""
    tail = claim.wording.parts[at:stop]
    if claim.wording.separators[at - 1] != " - " or is_part_of_a_name(tail[0]) or any(map(instalment_in, tail)):
        return False
    return not likely_whole or bool(LIKELY_A_STRAND.search(title_key(" ".join(tail))))


def _is_recognisable(title: str, known: FilmIndex) -> bool:
    """Nearly any short phrase is the title of some film."""
    return known.is_well_known(title) or _is_distinctive(title)


def _is_distinctive(title: str) -> bool:
    return len(title.split()) >= DISTINCTIVE_WORDS
