"""Which of Wikidata's films, if any, is the one meant. Unmatched is better than wrong."""

from collections.abc import Sequence

from engine.domain.film import Film
from engine.identity.evidence import (
    AUTHORITIES,
    rival_ids,
    same_runtime,
    same_year,
    share_a_person,
    support,
)
from engine.identity.titles import loose_key, titles_of

OTHER_LENGTH_SHARE = 0.15  # Beyond this a runtime is another film's, unless the people say that it is another cut.


def title_keys(film: Film) -> set[str]:
    return {loose_key(title) for title in titles_of(film) if title.strip()}


def by_id(film: Film, candidates: Sequence[Film]) -> Film | None:
    ids = {alias for alias in film.aliases if alias.startswith(AUTHORITIES)}
    matches = [one for one in candidates if ids & set(one.aliases) and not rival_ids(film.aliases, one.aliases)]
    if not any(alias.startswith(("imdb:", "wikidata:")) for alias in ids):
        # A source's TMDB id is its own guess from the title, so the listing's director may overrule it.
        matches = [one for one in matches if not (film.directors and one.directors) or _same_maker(film, one)]
    return matches[0] if len(matches) == 1 else None


def by_title(film: Film, candidates: Sequence[Film], this_year: int, *, all_namesakes: bool) -> Film | None:
    """`all_namesakes` says that the search was not cut short, so that a lone candidate is the only one there is."""
    keys = title_keys(film)
    namesakes = [one for one in candidates if keys & title_keys(one)]
    possible = sorted(((_evidence(film, one), one) for one in namesakes if _possible(film, one)), key=lambda p: p[0])
    if not possible or (len(possible) > 1 and possible[-2][0] == possible[-1][0]):
        return None
    (director, cast, year, runtime), best = possible[-1]
    if director or (cast and (year or runtime)):
        return best
    if not all_namesakes:
        return None
    # With no person to go by, an older film's title may be that of a new one which Wikidata does not have yet.
    just_out = best.year is not None and abs(this_year - best.year) <= 1
    return best if year or (len(namesakes) == 1 and (runtime or just_out)) else None


def _same_maker(film: Film, other: Film) -> bool:
    return share_a_person(film.directors, other.directors)


def _evidence(film: Film, other: Film) -> tuple[bool, bool, bool, bool]:
    """Strongest first."""
    cast = share_a_person(film.cast, other.cast)
    return _same_maker(film, other), cast, same_year(film, other), same_runtime(film, other)


def _possible(film: Film, other: Film) -> bool:
    if support(film, other) is None:
        return False
    director, cast, year, runtime = _evidence(film, other)
    if director and not (cast or year or runtime) and min(len(film.cast), len(other.cast)) > 1:
        return False  # A director's remake of their own film.
    if film.runtime_minutes and other.runtime_minutes and not director:
        return abs(film.runtime_minutes - other.runtime_minutes) <= OTHER_LENGTH_SHARE * other.runtime_minutes
    return True
