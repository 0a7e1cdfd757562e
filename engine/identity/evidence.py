"""Whether two descriptions with the same title are of one film."""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from engine.domain.film import Film
from engine.identity.titles import title_key
from engine.identity.years import has_guessed_year

# These name exactly one film each, so two different ids of one scheme are two films.
AUTHORITIES = ("imdb:", "wikidata:", "tmdb:")
ENOUGH_SUPPORT = 2  # A year, a director or an actor in common. A runtime alone is too often a coincidence.
MORE_THAN_A_YEAR = 4
MOST_DESCRIPTIONS = 40  # More descriptions of one title add nothing, and comparing them all would be quadratic.
SAME_NAME = 85  # Of 100: "Carriera" is "Carreira", but "Paul Feig" is not "Paul King".
SAME_RUNTIME_MINUTES = 3
LONGEST_WAIT_FOR_RELEASE_YEARS = 4
_STARS = 3
_FULL_CAST = 2  # Fewer names than this cannot show that two casts differ.


@lru_cache(maxsize=16384)
def same_person(one: str, other: str) -> bool:
    """Allows for order ("Kar Wai Wong"), a middle name, a nickname ("Oz" for "Osgood") and a typo."""
    words, other_words = title_key(one).split(), title_key(other).split()
    if not words or not other_words:
        return False
    return (
        (words[-1] == other_words[-1] and words[0][0] == other_words[0][0])
        or len({*words, *other_words}) == max(len({*words}), len({*other_words}))
        or fuzz.ratio("".join(words), "".join(other_words)) >= SAME_NAME
        or fuzz.ratio("".join(reversed(words)), "".join(other_words)) >= SAME_NAME
    )


def share_a_person(these: Sequence[str], those: Sequence[str]) -> bool:
    return not set(these).isdisjoint(those) or any(same_person(one, other) for one in these for other in those)


def share_most_stars(one: Film, other: Film) -> bool:
    shared = sum(share_a_person((actor,), other.cast) for actor in one.cast)
    return 2 * shared > min(len(one.cast), len(other.cast), _STARS)


def same_director(one: Film, other: Film) -> bool:
    return share_a_person(one.directors, other.directors)


def same_year(one: Film, other: Film) -> bool:
    """A festival, a home release and a foreign one often fall in neighbouring years."""
    return one.year is not None and other.year is not None and abs(one.year - other.year) <= 1


def same_runtime(one: Film, other: Film) -> bool:
    if not one.runtime_minutes or not other.runtime_minutes:
        return False
    return abs(one.runtime_minutes - other.runtime_minutes) <= SAME_RUNTIME_MINUTES


def support(one: Film, other: Film) -> int | None:
    """How strongly the facts say that two namesakes are one film: 0 if they say nothing, None if they deny it."""
    if rival_ids(one.aliases, other.aliases):
        return None
    director, year, runtime = same_director(one, other), same_year(one, other), same_runtime(one, other)
    cast = share_a_person(one.cast, other.cast)
    other_cast = not cast and min(len(one.cast), len(other.cast)) >= _FULL_CAST
    if one.directors and other.directors and not director and not (cast and (year or runtime)):
        return None
    # A cinema may give the year of a re-release, but a director may also remake their own film.
    other_year = one.year and other.year and not year
    if other_year and not (director and not other_cast):
        return None
    if other_year and not (runtime or share_most_stars(one, other) or _opened_late(one, other)):
        return None
    # Dubbed films list other voices, and sources name different stars, so the cast alone outweighs nothing.
    if other_cast and not director and not year:
        return None
    return 4 * director + 3 * cast + 2 * year + (year and one.year == other.year) + runtime


def _opened_late(one: Film, other: Film) -> bool:
    """Whether the later year is only a guess, from a release that could have followed the earlier one's premiere."""
    earlier, later = sorted((one, other), key=lambda film: film.year or 0)
    return (later.year or 0) - (earlier.year or 0) <= LONGEST_WAIT_FOR_RELEASE_YEARS and has_guessed_year(later)


def is_checked(film: Film) -> bool:
    """Whether its title and year come from a film database, rather than from a cinema or a person."""
    return any(alias.startswith(AUTHORITIES) for alias in film.aliases)


def rival_ids(these: Sequence[str], those: Sequence[str]) -> bool:
    if not these or not those:
        return False
    for scheme in AUTHORITIES:
        mine = {alias for alias in these if alias.startswith(scheme)}
        theirs = {alias for alias in those if alias.startswith(scheme)}
        if mine and theirs and not mine & theirs:
            return True
    return False
