"""One film's facts, from sources that disagree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_high

from engine.domain.film import Film
from engine.identity.evidence import is_checked
from engine.identity.titles import OTHER_TITLE, from_capitals, loose_key, titles_of
from engine.identity.years import GUESSED_YEAR, stated_year
from engine.listings.certificates import strictest
from engine.listings.claims import Claim
from engine.listings.conditions import read_conditions


def film_from_claims(claims: Sequence[Claim]) -> Film:
    """What the claims say together. It has no id yet."""
    films = [claim.film for claim in claims]
    title = _title(claims)
    other_titles = {loose_key(film.title): OTHER_TITLE + film.title for film in films if film.title != title}
    other_titles.pop(loose_key(title), None)
    genres, disputed = _genres(claims)
    credits = Counter(film.directors for film in films if film.directors)
    # A listing with a talk often counts the talk in its runtime.
    plain = [claim.film.runtime_minutes for claim in claims if not _has_extras(claim)]
    runtimes = list(filter(None, plain)) or [film.runtime_minutes for film in films if film.runtime_minutes]
    return Film(
        id="",
        title=title,
        year=min((film.year for film in films if film.year), default=None),  # The later ones are local releases.
        aliases=tuple(sorted({*(alias for film in films for alias in film.aliases), *other_titles.values()})),
        genres=genres,
        disputed_genres=disputed,
        directors=max(credits, key=lambda names: (credits[names], len(names), names), default=()),
        cast=max((film.cast for film in films), key=lambda names: (len(names), names)),
        runtime_minutes=median_high(runtimes) if runtimes else None,
        certificate=strictest(film.certificate for film in films),
        overview=max((film.overview for film in films), key=len),
        trailer_url=max(film.trailer_url for film in films),
    )


def merged(listed: Film, known: Film) -> Film:
    """The known film, brought up to date. Listings win on what a cinema knows best, and fill the gaps."""
    checked = is_checked(known)
    years = list(filter(None, map(stated_year, (known, listed))))
    # A catalogue may hold a film under its original title, but the poster has the cinema's.
    title = known.title if checked and loose_key(known.title) == loose_key(listed.title) else listed.title
    names = {loose_key(name): OTHER_TITLE + name for name in (*titles_of(listed), *titles_of(known))}
    del names[loose_key(title)]
    dropped = (OTHER_TITLE, GUESSED_YEAR) if years else (OTHER_TITLE,)
    ids = [alias for alias in (*known.aliases, *listed.aliases) if not alias.startswith(dropped)]
    genres = listed.genres or known.genres
    mentioned = dict.fromkeys((*listed.disputed_genres, *known.genres, *known.disputed_genres))
    return replace(
        known,
        title=title,
        year=(checked and stated_year(known)) or min(years, default=known.year),
        aliases=tuple(dict.fromkeys((*ids, *names.values()))),
        genres=genres,
        disputed_genres=tuple(genre for genre in mentioned if genre not in genres),
        directors=listed.directors or known.directors,
        cast=listed.cast or known.cast,
        runtime_minutes=listed.runtime_minutes or known.runtime_minutes,
        certificate=listed.certificate or known.certificate,
        language=known.language or listed.language,
        flashing_lights=listed.flashing_lights or known.flashing_lights,
        overview=known.overview or listed.overview,
        vector=known.vector if known.overview or not listed.overview else None,
        trailer_url=listed.trailer_url or known.trailer_url,
    )


def _has_extras(claim: Claim) -> bool:
    labels = read_conditions(*claim.annotations, claim.notes).labels
    return claim.listing.title.count("+") > claim.film.title.count("+") or not labels.isdisjoint({"Q&A", "intro"})


def _title(claims: Sequence[Claim]) -> str:
    """The name that most sources use, in the spelling that most use. The fuller one breaks a tie."""
    spellings = {(claim.source, claim.film.title) for claim in claims}
    if len(spellings) == 1:
        return from_capitals(claims[0].film.title)
    votes = Counter(title for _, title in spellings)
    names = Counter(name for _, name in {(source, loose_key(title)) for source, title in spellings})

    def rank(title: str) -> tuple[int, bool, int, int, str]:
        return names[loose_key(title)], not (title.isupper() or title.islower()), votes[title], len(title), title

    return from_capitals(max(votes, key=rank))


def _genres(claims: Sequence[Claim]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that most of the sources with genres give, and those that only some do."""
    voters = defaultdict(set)
    for claim in claims:
        for genre in claim.film.genres:
            voters[genre].add(claim.source)
    sources = len({claim.source for claim in claims if claim.film.genres})
    ranked = sorted(voters, key=lambda genre: (-len(voters[genre]), genre))
    # Where the sources are split evenly between "action" and "thriller", both are better than neither.
    agreed = tuple(genre for genre in ranked if 2 * len(voters[genre]) > sources) or tuple(
        genre for genre in ranked if 2 * len(voters[genre]) == sources
    )
    return agreed, tuple(ranked[len(agreed) :])
