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
_ONLY_AN_INSTALMENT = re.compile(r"(?:(?:part|pt|vol|volume)\.? \w+|\d\d?|[IVX]+)$", re.I)
_JOINS = (" + ", "/", " & ", " and ")  # The surest first.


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
    halves = [_half(claim, half.strip()) for half in re.split(f"(?:{re.escape(join)})+", title)]
    names = [half.film.title for half in halves]
    if any(not name or _ONLY_AN_INSTALMENT.match(name) for name in names):
        return [claim]
    if not announced and (
        claim.listing.category == "movie" or loose_key(title) in credited or known.established(title)
    ):
        return [claim]

    def is_film(half: Film) -> bool:
        """Many a word is also the title of some film, so one word must be that of a well-known one."""
        found = known.established(half.title) if " " in half.title else known.is_well_known(half.title)
        return bool(found or half.year or loose_key(half.title) in listed)

    films = [half for half in halves if is_film(half.film)]
    one_word_each = not any(" " in name for name in names)
    if announced:
        if one_word_each and join in _JOINS[-2:] and len(films) < len(halves):
            return []  # "Sweet and Sour: Double Bill"
    elif join == " + ":
        beside_a_classic = any(known.is_well_known(name) for name in names)
        shown = [half for half in halves if half in films or not _is_extra(half.film.title, beside_a_classic)]
        if len(shown) == 1 and (films or not one_word_each):
            return [claim.titled(shown[0].film.title, *(half.film.title for half in halves if half not in shown))]
        if not shown or (one_word_each and not films):
            return [claim]
        halves = shown
    else:
        on_alone = any(loose_key(name) in listed for name in names) or bool(halves[0].film.year)
        whole_titles = all(map(_A_WHOLE_TITLE.match, names)) or ("/" in join and all(" " in name for name in names))
        # "Stan & Ollie" takes more than finding its halves somewhere.
        if (one_word_each and join == " & ") or not (on_alone or whole_titles or len(films) == len(halves)):
            return [claim]
    return halves if len(halves) <= LONGEST_BILL else []


def _is_extra(half: str, beside_a_classic: bool) -> bool:
    """Whether what no film is known by reads as "Cheese and wine" or "Folk Session" do, rather than as a title."""
    words = re.split(r"[ -]", half)
    return words[-1].islower() or (beside_a_classic and len(words) <= 2 and words[0].lower() not in ("the", "a"))


def _is_one_film(claim: Claim) -> bool:
    """One film's credits and one film's length. A director's double bill has the first but not the second."""
    runtime = claim.film.runtime_minutes or 0
    return bool(claim.film.directors) and runtime < 160 and not is_announced_bill(claim)


def _half(claim: Claim, title: str) -> Claim:
    """The bill's facts are a mixture, so each film keeps only its own name and the year written beside it."""
    dated = re.search(rf"{re.escape(title)} [(\[][^)\]]*[)\]]", tidy(claim.listing.title))
    film = Film("", title, year=read_listed_title(dated[0]).year if dated else None)
    return replace(claim, film=film, in_double_bill=True)
