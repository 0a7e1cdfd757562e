"""From what the cinemas say to what is on."""

from engine.domain.film import Film
from engine.domain.listing import Feed
from engine.domain.programme import Entry, ListingKind, Programme
from engine.identity.index import FilmIndex
from engine.listings.claims import Claim, gather_claims
from engine.listings.double_bills import split_bills
from engine.listings.events import find_events
from engine.listings.facts import film_from_claims, merged
from engine.listings.grouping import group_claims
from engine.listings.releases import recognise, repertory_sources
from engine.listings.schedules import (
    Schedule,
    ShowingEvidence,
    cancellations,
    evidence_from_showings,
    schedule_of,
    with_showing_evidence,
)
from engine.listings.showings import showings_of, without_repeats
from engine.listings.special_events import special_events
from engine.listings.strands import strip_strands


def understand(feed: Feed, known: FilmIndex, country: str) -> Programme:
    """Read every listing. A film that is in `known` keeps its id, and supplies the facts that the listings lack."""
    cinemas = {cinema.id: cinema for cinema in feed.cinemas}
    this_year = feed.published_at.year
    as_listed = gather_claims(feed.listings, cinemas, country, this_year)
    claims = strip_strands(as_listed, known)
    events = find_events(as_listed, claims, known)
    screened = [claim for at, claim in enumerate(claims) if at not in events]
    bills = {claim: bill for claim, bill in zip(screened, split_bills(screened, known), strict=True) if bill}
    schedules = {claim: schedule_of(claim) for claim in bills}

    by_part = {part: schedules[claim] for claim, bill in bills.items() for part in bill}
    films, evidence, id_of = _films(by_part, known, this_year)
    film_ids = {claim: tuple(dict.fromkeys(id_of[part] for part in bill)) for claim, bill in bills.items()}
    showings = without_repeats(
        showing
        for claim, ids in film_ids.items()
        for showing in showings_of(claim, schedules[claim], [films[i] for i in ids], evidence[ids[0]], cinemas, country)
    )
    ids_of_listing = {id(listing): film_ids.get(claim, ()) for claim in claims for listing in claim.listings}
    entries = tuple(
        Entry(listing.cinema_id, listing.title, _kind(ids), ids)
        for listing in feed.listings
        if (ids := ids_of_listing.get(id(listing))) is not None
    )
    cancelled = frozenset(
        (cinema_id, ids[0], starts)
        for claim, ids in film_ids.items()
        for cinema_id, starts in cancellations(schedules[claim])
    )
    others = special_events((claim for claim in claims if claim not in bills), cinemas, country)
    return Programme(
        cinemas, films, showings, entries, feed.published_at, feed.credits, feed.notes, feed.coverage, cancelled, others
    )


def _films(
    schedules: dict[Claim, Schedule], known: FilmIndex, this_year: int
) -> tuple[dict[str, Film], dict[str, ShowingEvidence], dict[Claim, str]]:
    films: dict[str, Film] = {}
    evidence: dict[str, ShowingEvidence] = {}
    groups: dict[str, list[Claim]] = {}
    repertory = repertory_sources(schedules, known, this_year)
    for listed, group in group_claims(schedules, this_year):
        film = recognise(listed, group, known, this_year, repertory)
        if film.id in groups:  # Two groups that only the known film could show to be one.
            group = groups[film.id] + group
            film = merged(film_from_claims(group), films[film.id])
        groups[film.id] = group
        evidence[film.id] = evidence_from_showings([(claim, schedules[claim]) for claim in group])
        films[film.id] = with_showing_evidence(film, evidence[film.id])
    return films, evidence, {claim: film_id for film_id, group in groups.items() for claim in group}


def _kind(film_ids: tuple[str, ...]) -> ListingKind:
    return ListingKind.DOUBLE_BILL if len(film_ids) > 1 else ListingKind.FILM if film_ids else ListingKind.EVENT
