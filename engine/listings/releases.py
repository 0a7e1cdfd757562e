"""Telling a new release from a revival, and so a remake from the film that is already known."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.domain.film import Film, FilmRef
from engine.identity.evidence import same_director, same_runtime, share_most_stars, support
from engine.identity.index import WELL_KNOWN, FilmIndex, new_film, short_id
from engine.identity.titles import title_key, titles_of
from engine.identity.years import with_guessed_year
from engine.listings.claims import Claim
from engine.listings.conditions import read_conditions
from engine.listings.facts import merged
from engine.text.languages import LANGUAGES

NEW_FOR_YEARS = 2  # From a festival to the end of a general release.
FULL_RUN_SHOWINGS = 7  # At one cinema: daily for a week.
WIDE_RELEASE_SOURCES = 4
FEATURE_MINUTES = 55
DISTINCTIVE_WORDS = 3  # A shorter title is too often that of several films.
REPERTORY_SHARE, FEWEST_FOR_REPERTORY = 0.4, 3  # Of a source's titles, those of old films.
MOST_REPERTORY_SHOWINGS = 3
RANK_RATIO = 4  # A film is the one meant if its namesakes rank this many times lower, and are not well known.
REMAKE_MINUTES = 10  # A reissue is as long as the original.

_REVIVAL = re.compile(
    r"\b(?:ann(?:iversary)?|restor\w+|remaster\w*|re-?(?:issue|release|discover|wind)|classics?|throwback|flashback"
    r"|retrospective|cult|(?:director['’]?s|final) cut|sing-a-long-a)\b",
    re.I,
)
_AHEAD_OF_RELEASE = re.compile(r"\bpreviews?\b", re.I)


def is_old(film: Film, this_year: int) -> bool:
    return film.year is not None and film.year < this_year - NEW_FOR_YEARS


def plays_a_full_run(claims: Sequence[Claim]) -> bool:
    return any(len(listing.performances) >= FULL_RUN_SHOWINGS for claim in claims for listing in claim.listings)


def repertory_sources(claims: Iterable[Claim], known: FilmIndex, this_year: int) -> set[str]:
    """Those that show so many old films that a bare title at one is likelier a revival than a namesake."""
    old: dict[str, dict[str, bool]] = defaultdict(dict)
    for claim in claims:
        films = [claim.film] if claim.film.year else known.established(claim.film.title)
        old[claim.source][claim.film.title] = bool(films) and all(is_old(film, this_year) for film in films)
    counts = {source: sum(titles.values()) for source, titles in old.items()}
    return {
        source for source, n in counts.items() if n >= max(FEWEST_FOR_REPERTORY, REPERTORY_SHARE * len(old[source]))
    }


def recognise(listed: Film, claims: Sequence[Claim], known: FilmIndex, this_year: int, repertory: set[str]) -> Film:
    """The listed film with its permanent id, and with whatever else is known of it."""
    may_be_old = _may_be_old(listed, known, this_year)
    reissued = may_be_old and any(claim.wording.reissue for claim in claims)
    revival = reissued or 2 * sum(map(_is_revival, claims)) >= len(claims)
    looks_new = listed.year is None and not revival and _is_on_release(listed, claims, may_be_old=may_be_old)
    guess = _opening_year(claims, this_year) if looks_new else None
    in_repertory = all(_is_repertory(claim, repertory) for claim in claims)
    film = _identified(listed, claims, known, this_year, guess, revival, in_repertory)
    return with_guessed_year(film, guess) if guess and not film.year else film


def _identified(
    listed: Film,
    claims: Sequence[Claim],
    known: FilmIndex,
    this_year: int,
    guess: int | None,
    revival: bool,
    in_repertory: bool,
) -> Film:
    dated, looks_new = replace(listed, year=listed.year or guess), guess is not None
    found = (known.identify(described) for described in dict.fromkeys((listed, dated)))
    film = next((one for one in found if one and not (looks_new and _is_remade(listed, one, this_year))), None)
    billed = all(claim.in_double_bill for claim in claims)
    if plays_a_full_run(claims):
        brought_back = known.is_well_known(listed.title) and _may_be_old(listed, known, this_year)
    else:
        recognisable = known.is_well_known(listed.title) or len(listed.title.split()) >= DISTINCTIVE_WORDS
        brought_back = revival or (in_repertory and recognisable)
    is_old_film = billed or (brought_back and not looks_new)
    if film := film or _by_title_alone(listed, known, this_year, looks_new, revival, is_old_film):
        return merged(listed, film)

    minted = new_film(FilmRef(dated.title, dated.year, dated.directors, dated.aliases)).id
    if namesake := known.get(minted):
        if support(dated, namesake) is not None:  # Stored under these very words, and dated since.
            return merged(listed, namesake)
        return replace(listed, id=f"f{short_id(minted, dated.cast, dated.runtime_minutes)}")
    return replace(listed, id=minted)


def _is_revival(claim: Claim) -> bool:
    headings = [line.partition(":")[0] for line in claim.notes.splitlines()]
    return any(map(_REVIVAL.search, (*claim.annotations, *headings)))


def _is_repertory(claim: Claim, repertory: set[str]) -> bool:
    """On once or twice, from a print or among old films. A new film's makers come to answer questions."""
    labels = read_conditions(*claim.annotations).labels
    briefly = all(len(listing.performances) <= MOST_REPERTORY_SHOWINGS for listing in claim.listings)
    return briefly and "Q&A" not in labels and (claim.source in repertory or bool(labels & {"16mm", "35mm"}))


def _may_be_old(listed: Film, known: FilmIndex, this_year: int) -> bool:
    """Some old film has its title, and nothing in the listing rules that film out."""
    older = (film for film in known.namesakes(listed) if is_old(film, this_year))
    possible = (film for film in older if support(listed, film) is not None and not _other_length(listed, film))
    return any(not (listed.cast and film.cast and _is_remade(listed, film, this_year)) for film in possible)


def _other_length(listed: Film, known: Film) -> bool:
    if not listed.runtime_minutes or not known.runtime_minutes:
        return False
    return abs(listed.runtime_minutes - known.runtime_minutes) > REMAKE_MINUTES


def _is_on_release(listed: Film, claims: Sequence[Claim], *, may_be_old: bool) -> bool:
    """A new feature is previewed, is on at many chains, is sold by its language, or runs all week, as may a revival."""
    claims = [claim for claim in claims if not claim.in_double_bill]
    if not claims or (listed.runtime_minutes or FEATURE_MINUTES) < FEATURE_MINUTES:
        return False
    annotations = {annotation for claim in claims for annotation in claim.annotations}
    return (
        (plays_a_full_run(claims) and not may_be_old)
        or len({claim.source for claim in claims}) >= WIDE_RELEASE_SOURCES
        or any(_AHEAD_OF_RELEASE.search(annotation) or annotation in LANGUAGES for annotation in annotations)
    )


def _opening_year(claims: Sequence[Claim], this_year: int) -> int:
    starts = (show.starts for claim in claims for listing in claim.listings for show in listing.performances)
    return min((start.year for start in starts), default=this_year)


def _is_remade(listed: Film, known: Film, this_year: int) -> bool:
    """A remake may keep the director and a star, but seldom the length and the rest of the cast."""
    if not is_old(known, this_year) or not set(listed.aliases).isdisjoint(known.aliases):
        return False
    if listed.runtime_minutes and known.runtime_minutes:
        return _other_length(listed, known)
    return not (share_most_stars(listed, known) if listed.cast and known.cast else same_director(listed, known))


def _by_title_alone(
    listed: Film, known: FilmIndex, this_year: int, looks_new: bool, revival: bool, is_old_film: bool
) -> Film | None:
    """A namesake that no fact confirms is taken only where it is the one film that could be meant."""
    possible = [film for film in known.namesakes(listed) if support(listed, film) is not None]
    current = [film for film in possible if film.year is None or (film.year >= this_year - 1 and not revival)]
    if len(current) == 1:
        return current[0]
    if not is_old_film:
        possible = [film for film in possible if same_runtime(listed, film) and not looks_new]
    elif possible and not current:
        possible = [film for film in possible if not _other_length(listed, film)]
        # "The Changeling" is not Changeling.
        possible = [film for film in possible if _has_article(listed.title) in map(_has_article, titles_of(film))]
        best = min(map(known.rank, possible), default=0)
        possible = [film for film in possible if known.rank(film) <= max(WELL_KNOWN, RANK_RATIO * best)]
    return possible[0] if len(possible) == 1 else None


def _has_article(title: str) -> bool:
    return title_key(title).startswith(("the ", "a ", "an ")) or title.lower().endswith(", the")
