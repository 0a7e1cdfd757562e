"""Listings that sell two or three films on one ticket."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.domain.film import Film
from engine.identity.index import FilmIndex
from engine.identity.titles import loose_key
from engine.listings.claims import Claim
from engine.listings.listed_titles import read_listed_title, tidy

LONGEST_BILL = 4
_ANNOUNCED = re.compile(r"\b(?:double|triple)[- ](?:bill|feature)\b", re.I)
_A_WHOLE_TITLE = re.compile(r"(?:the|a) \S+ \S", re.I)
_JOINS = (" + ", " / ", " & ", " and ")  # The surest first.


def is_announced_bill(claim: Claim) -> bool:
    return claim.listing.category in {"multiple-movies", "double-bill"} or bool(_ANNOUNCED.search(claim.listing.title))


def split_bills(claims: Sequence[Claim], known: FilmIndex) -> list[list[Claim]]:
    """For each claim, one claim per film that it shows. A bill that does not name its films gives none."""
    listed = {loose_key(claim.film.title) for claim in claims}
    credited = {loose_key(claim.film.title) for claim in claims if _is_one_film(claim)}
    return [_split(claim, listed, credited, known) for claim in claims]


def _split(claim: Claim, listed: set[str], credited: set[str], known: FilmIndex) -> list[Claim]:
    title, announced = claim.film.title, is_announced_bill(claim)
    join = next((join for join in (_JOINS if announced else _JOINS[:-1]) if join in title), None)
    if join is None:
        return [] if announced else [claim]
    halves = [half.strip() for half in title.split(join)]
    if not announced:
        if claim.listing.category == "movie" or loose_key(title) in credited or known.titled(title):
            return [claim]
        on_alone = sum(loose_key(half) in listed for half in halves)
        known_alone = sum(bool(known.titled(half)) for half in halves)
        # Many a name is also a film, so "Stan & Ollie" takes more than finding its halves somewhere.
        names_only = all(len(half.split()) == 1 for half in halves)
        if join == " + ":
            is_bill = not names_only or on_alone or known_alone == len(halves)
        else:
            is_bill = not names_only and (
                on_alone or known_alone == len(halves) or all(map(_A_WHOLE_TITLE.match, halves))
            )
        if not is_bill:
            return [claim]
    return [_half(claim, half) for half in halves] if len(halves) <= LONGEST_BILL and all(halves) else []


def _is_one_film(claim: Claim) -> bool:
    """One film's credits and one film's length. A director's double bill has the first but not the second."""
    runtime = claim.film.runtime_minutes or 0
    return bool(claim.film.directors) and runtime < 160 and not is_announced_bill(claim)


def _half(claim: Claim, title: str) -> Claim:
    """The bill's facts are a mixture, so each film keeps only its own name and the year written beside it."""
    dated = re.search(rf"{re.escape(title)} [(\[][^)\]]*[)\]]", tidy(claim.listing.title))
    film = Film("", title, year=read_listed_title(dated[0]).year if dated else None)
    return replace(claim, film=film, in_double_bill=True)
