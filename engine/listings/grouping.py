"""Grouping the claims that are about one film, and keeping namesakes apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from engine.domain.film import Film
from engine.identity.evidence import (
    ENOUGH_SUPPORT,
    MOST_DESCRIPTIONS,
    rival_ids,
    same_director,
    same_runtime,
    share_a_person,
    support,
)
from engine.identity.titles import OTHER_TITLE, instalment_in, loose_key, numbers_in, title_key, titles_of
from engine.listings.claims import Claim
from engine.listings.facts import film_from_claims
from engine.listings.releases import is_old, plays_a_full_run

MOST_TYPOS = 2
ALIKE = 50  # Of 100.
SHORTEST_DISTINCTIVE_SUBTITLE = 3  # Words.


def group_claims(claims: Iterable[Claim], this_year: int) -> list[tuple[Film, list[Claim]]]:
    """Each film, with the claims that it was pooled from."""
    by_title = defaultdict(list)
    for claim in claims:
        by_title[loose_key(claim.film.title)].append(claim)
    groups = [group for namesakes in by_title.values() for group in _split_namesakes(namesakes, this_year)]
    return _join_other_titles(groups)


def _split_namesakes(claims: list[Claim], this_year: int) -> list[list[Claim]]:
    groups: list[list[Claim]] = []
    # The best described go first, so that a bare title chooses among films that are already told apart.
    for claim in sorted(claims, key=_detail, reverse=True):
        fits = [
            (strength, len(group), -at)
            for at, group in enumerate(groups[:MOST_DESCRIPTIONS])
            if (strength := _fit(claim, group, this_year)) is not None
        ]
        if fits:
            groups[-max(fits)[2]].append(claim)
        else:
            groups.append([claim])
    return groups


def _detail(claim: Claim) -> tuple[bool, bool, int, str, str]:
    film = claim.film
    return bool(film.directors), bool(film.year), len(film.cast), claim.source, claim.listing.title


def _fit(claim: Claim, group: list[Claim], this_year: int) -> int | None:
    # The leader has the most facts; a dated member, if it is another, has the one that tells remakes apart.
    compared = [group[0], *[member for member in group[:MOST_DESCRIPTIONS] if member.film.year][:1]]
    strengths = [support(claim.film, member.film) for member in dict.fromkeys(compared)]
    if None in strengths:
        return None
    strength = max(filter(None, strengths), default=0)
    if strength == 0:
        # With nothing in common but the title, a revival must not take in, or join, what may be its remake.
        for dated, undated in (([compared[-1]], [claim]), ([claim], group)):
            if is_old(dated[0].film, this_year) and (undated[0].film.directors or plays_a_full_run(undated)):
                return None
    return strength


def _join_other_titles(groups: list[list[Claim]]) -> list[tuple[Film, list[Claim]]]:
    """Join groups whose titles differ: a typo, a dropped series name, a translation."""
    films = [film_from_claims(group) for group in groups]
    related = defaultdict(list)
    for at, film in enumerate(films):
        for key in _blocking_keys(film):
            related[key].append(at)

    leader = list(range(len(groups)))

    def find(at: int) -> int:
        while leader[at] != at:
            at = leader[at]
        return at

    for places in related.values():
        for one, other in combinations(places[:MOST_DESCRIPTIONS], 2):
            if _are_one_film(films[one], films[other], groups[one], groups[other]):
                leader[find(other)] = find(one)
    joined: dict[int, list[Claim]] = defaultdict(list)
    for at, group in enumerate(groups):
        joined[find(at)] += group
    return [(films[at] if group == groups[at] else film_from_claims(group), group) for at, group in joined.items()]


def _blocking_keys(film: Film) -> set[str]:
    directors = {f"by {title_key(name)}" for name in film.directors}
    return {*_names(film), *directors, *film.aliases}


def _names(film: Film) -> set[str]:
    subtitle = film.title.rpartition(": ")[2]
    distinctive = [subtitle] if len(subtitle.split()) >= SHORTEST_DISTINCTIVE_SUBTITLE else []
    return {loose_key(title) for title in (*titles_of(film), *distinctive)}


def _are_one_film(one: Film, other: Film, these: Sequence[Claim], those: Sequence[Claim]) -> bool:
    if any(alias in other.aliases for alias in one.aliases if not alias.startswith(OTHER_TITLE)):
        return not rival_ids(one.aliases, other.aliases)
    key, other_key = loose_key(one.title), loose_key(other.title)
    if key == other_key:
        return False  # Namesakes, which were told apart already.
    if len({instalment_in(one.title), instalment_in(other.title)} - {""}) > 1:
        return False
    if not _names(one).isdisjoint(_names(other)):
        return bool(support(one, other))
    if not same_runtime(one, other):
        return False
    # A source calls a film by one name, so two names at one source are two films.
    if {claim.source for claim in these} & {claim.source for claim in those}:
        return False
    if not same_director(one, other) or (support(one, other) or 0) < ENOUGH_SUPPORT:
        return False
    if fuzz.ratio(key, other_key) >= ALIKE:  # Either a typo, or the next of a series.
        return OSA.distance(key, other_key) <= MOST_TYPOS and numbers_in(one.title) == numbers_in(other.title)
    translated = one.year and one.year == other.year and one.runtime_minutes == other.runtime_minutes
    return bool(translated and share_a_person(one.cast, other.cast))
