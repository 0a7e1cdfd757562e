"""References that share a title but are known to be of different films, marked so that no later match merges them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from engine.domain.film import Film, FilmRef
from engine.identity.evidence import AUTHORITIES, rival_ids, same_director
from engine.identity.titles import loose_key

# Aliases, so that stored references keep them.
NAMESAKE = "namesake:"
OF_ANOTHER_YEAR = f"{NAMESAKE}near-year"  # Only the exact year tells it from its namesake.
OF_THE_SAME_YEAR = f"{NAMESAKE}same-year:"  # No year does. What follows, if anything, is its page on its service.

_NEAR_YEARS = 2  # A year matches its neighbours, so two that lie this far apart could match one film.
_MOST_COMPARED = 3  # Of each title and year, as comparing them all would be quadratic.

Sourced = tuple[FilmRef, str]  # With the service that gave it, or "".


def told_apart(refs: Sequence[Sourced]) -> list[FilmRef]:
    """The references, marked where ids differ, or where one service gives a title two years."""
    dated: dict[tuple[str, int], list[Sourced]] = defaultdict(list)
    for ref, source in refs:
        if ref.year and len(group := dated[loose_key(ref.title), ref.year]) < _MOST_COMPARED:
            group.append((ref, source))

    def marked(ref: FilmRef, source: str) -> FilmRef:
        key, years = loose_key(ref.title), range(ref.year - _NEAR_YEARS, ref.year + _NEAR_YEARS + 1) if ref.year else ()
        near = (other for year in years for other in dated.get((key, year), ()))
        rivals = {
            other.year for other, its_source in near if _differ(ref, other, bool(source) and source == its_source)
        }
        if not rivals or is_marked(ref):
            return ref
        return with_mark(ref, OF_THE_SAME_YEAR if ref.year in rivals else OF_ANOTHER_YEAR)

    return [marked(*sourced) for sourced in refs]


def with_mark(ref: FilmRef, mark: str) -> FilmRef:
    return replace(ref, aliases=(*ref.aliases, mark))


def is_marked(described: Film | FilmRef) -> bool:
    return any(alias.startswith(NAMESAKE) for alias in described.aliases)


def same_year_marks(described: Film | FilmRef) -> list[str]:
    return [alias for alias in described.aliases if alias.startswith(OF_THE_SAME_YEAR)]


def could_be_the_namesake(described: Film, known: Film) -> bool:
    """Whether a match by title would rest on a year that fits the namesake too."""
    if not is_marked(described) or same_director(described, known):
        return False
    return described.year != known.year or bool(same_year_marks(described))


def are_apart(one: FilmRef, other: FilmRef) -> bool:
    marked_apart = is_marked(one) and is_marked(other) and not _share_an_id(one, other)
    differ = one.year != other.year or same_year_marks(one) != same_year_marks(other)
    return rival_ids(one.aliases, other.aliases) or (marked_apart and differ)


def _differ(one: FilmRef, other: FilmRef, one_service: bool) -> bool:
    if rival_ids(one.aliases, other.aliases):
        return True
    return one_service and one.year != other.year and not _share_an_id(one, other)


def _share_an_id(one: FilmRef, other: FilmRef) -> bool:
    return any(alias.startswith(AUTHORITIES) and alias in other.aliases for alias in one.aliases)
