"""Awards and nominations, which are named as Wikidata names them: "Academy Award for Best Picture"."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.domain.film import Film

OSCAR = "Academy Award"

_FOR = re.compile(r" for | [-–] |: ")
_OSCARS = re.compile(r"(?:the )?(?:oscars?|academy awards?)", re.IGNORECASE)
_DISHONOUR = re.compile(r"raspberr|razzie|\bworst\b|stinker", re.IGNORECASE)
_FIRST = re.compile(r"best (?:picture|film|motion picture)$|best (?:international|animated|documentary) feature", re.I)
_CRAFT = re.compile(r"sound|song|score|music|effects|make-?up|costume|art direction|design|dance", re.IGNORECASE)


def ceremony_of(award: str) -> str:
    name = _FOR.split(award, maxsplit=1)[0].strip()
    return OSCAR if _OSCARS.fullmatch(name) else name


def category_of(award: str) -> str:
    return "".join(_FOR.split(award, maxsplit=1)[1:])


def by_ceremony(awards: Sequence[str]) -> dict[str, list[str]]:
    """Prizes for being bad are left out."""
    found = defaultdict(list)
    for award in awards:
        if not _DISHONOUR.search(award):
            found[ceremony_of(award)].append(award)
    return dict(found)


def fuller_list(these: Sequence[str], those: Sequence[str]) -> tuple[str, ...]:
    """Sources word a category differently, so each ceremony is taken from the one that lists more of it."""
    lists = by_ceremony(these)
    for ceremony, awards in by_ceremony(those).items():
        lists[ceremony] = max(lists.get(ceremony, []), awards, key=len)
    return tuple(award for awards in lists.values() for award in awards)


def honours(film: Film) -> tuple[str, ...]:
    """All that it was up for, won or not."""
    return fuller_list(film.nominations, film.awards) if film.nominations or film.awards else ()


def honour_counts(film: Film) -> Counter[str]:
    """How many are for the film, its acting, writing or direction (`main`), and how many for a `craft`."""
    return Counter("craft" if _CRAFT.search(category_of(award)) else "main" for award in honours(film))


def honours_in_words(film: Film) -> list[str]:
    """A phrase for each ceremony, the weightiest first: "won 2 Oscars, including Best Picture"."""
    won, phrases = by_ceremony(film.awards), []
    ceremonies = by_ceremony(honours(film))
    for name in sorted(ceremonies, key=lambda name: (name != OSCAR, name not in won, -len(ceremonies[name]))):
        awards, verb = (won[name], "won") if name in won else (ceremonies[name], "nominated for")
        prize = "Oscar" if name == OSCAR else name
        chief = min(map(category_of, awards), key=lambda one: (not _FIRST.search(one), bool(_CRAFT.search(one))))
        if len(awards) > 1:
            phrases.append(f"{verb} {len(awards)} {prize.removesuffix('s')}s{f', including {chief}' * bool(chief)}")
        else:
            phrases.append(f"{verb} the {prize}{f' for {chief}' * bool(chief)}")
    return phrases
