"""What each source claims about a title, gathered once however many of its cinemas repeat it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.domain.film import Film
from engine.domain.listing import Cinema, Listing
from engine.identity.genres import normalise_genres
from engine.identity.titles import OTHER_TITLE
from engine.listings.certificates import read_certificate
from engine.listings.listed_titles import ListedTitle, read_listed_title

_NOBODY = re.compile(r"various\b.*|tb[acd]|n/?a|unknown|none|.*\?|\W*", re.I)


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    source: str  # A chain, or an independent cinema. Each has one vote.
    listings: tuple[Listing, ...]  # Alike but for their cinemas and performances.
    wording: ListedTitle
    film: Film  # With no id yet.
    notes: str  # Every distinct line of the performances' notes.
    annotations: tuple[str, ...]  # All of the listed title that is not the film's.
    in_double_bill: bool = False

    @property
    def listing(self) -> Listing:
        return self.listings[0]

    def titled(self, title: str, *removed: str) -> "Claim":
        if title == self.film.title and not removed:
            return self
        return replace(self, film=replace(self.film, title=title), annotations=(*self.annotations, *removed))


def gather_claims(listings: tuple[Listing, ...], cinemas: Mapping[str, Cinema], country: str, year: int) -> list[Claim]:
    """A listing at a cinema that is not in `cinemas`, or with no title, is left out."""
    alike: dict[tuple[object, ...], list[Listing]] = {}
    for one in listings:
        if one.cinema_id in cinemas and one.title.strip():
            people = (one.directors, one.cast)
            facts = (one.year, one.genres, one.runtime_minutes, one.certificate, one.aliases, one.category)
            source = cinemas[one.cinema_id].chain or one.cinema_id
            alike.setdefault((source, one.title, people, facts), []).append(one)
    wordings = {title: read_listed_title(title) for title in {group[0].title for group in alike.values()}}
    return [_claim(str(key[0]), group, wordings[group[0].title], country, year) for key, group in alike.items()]


def _claim(source: str, listings: list[Listing], wording: ListedTitle, country: str, this_year: int) -> Claim:
    listing = listings[0]
    other_titles = (OTHER_TITLE + wording.other_title,) if wording.other_title else ()
    film = Film(
        id="",
        title=wording.text(),
        year=_year(wording.year or listing.year, wording, this_year),
        aliases=(*listing.aliases, *other_titles),
        genres=normalise_genres(listing.genres),
        directors=_people(listing.directors),
        cast=_people(listing.cast),
        runtime_minutes=listing.runtime_minutes,
        certificate=read_certificate(listing.certificate or wording.certificate, country),
        overview=max((one.synopsis for one in listings), key=len),
        trailer_url=max(one.trailer_url for one in listings),
    )
    notes = {performance.notes for one in listings for performance in one.performances}
    lines = sorted({line for note in notes for line in note.splitlines()})
    return Claim(source, tuple(listings), wording, film, "\n".join(lines), wording.annotations)


def _year(listed: int | None, wording: ListedTitle, this_year: int) -> int | None:
    """A recent year on a revival is the re-release's. An anniversary tells the real one."""
    if listed is not None and listed < this_year - 1:
        return listed
    if wording.anniversary:
        return this_year - wording.anniversary
    return None if wording.reissue else listed


def _people(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in map(str.strip, names) if not _NOBODY.fullmatch(name))
