"""A listing's performances by what is said of them, and what that reveals about the film."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from engine.domain.film import Film
from engine.domain.listing import Access, Performance
from engine.listings.claims import Claim
from engine.listings.conditions import Conditions, read_conditions, warns_of_flashing

ALWAYS_SUBTITLED = 0.8  # A film with subtitles on this share of a source's showings needs them to be understood.
OLDEST_CHILDRENS_AGE = 8

# A claim's performances with their cinemas' ids, by what is said about them.
Schedule = Mapping[Conditions, list[tuple[str, list[Performance]]]]


@dataclass(frozen=True, slots=True)
class ShowingEvidence:
    """What a film's showings reveal about the film."""

    language: str | None
    translated: bool
    flashing: bool
    for_children: bool


def schedule_of(claim: Claim) -> Schedule:
    schedule = defaultdict(list)
    for listing in claim.listings:
        alike = defaultdict(list)
        for one in listing.performances:
            alike[one.notes, one.flags, "imax" in one.screen.lower()].append(one)
        for (notes, flags, imax), run in alike.items():
            conditions = read_conditions(*claim.annotations, notes, *sorted(flags), "imax" * imax)
            schedule[conditions].append((listing.cinema_id, run))
    return schedule


def cancellations(schedule: Schedule) -> list[tuple[str, datetime]]:
    """The cinema and start of each performance that is marked as cancelled."""
    runs = (run for conditions, runs in schedule.items() if conditions.cancelled for run in runs)
    return [(cinema_id, one.starts) for cinema_id, run in runs for one in run]


def evidence_from_showings(schedules: Sequence[tuple[Claim, Schedule]]) -> ShowingEvidence:
    said = [conditions for claim, schedule in schedules if not claim.in_double_bill for conditions in schedule]
    languages = {
        conditions.language for conditions in said if conditions.language and "dubbed" not in conditions.labels
    }
    shown, subtitled = Counter[str](), Counter[str]()
    for claim, schedule in schedules:
        for conditions, performances in schedule.items():
            for_the_deaf = Access.CAPTIONS in conditions.access or conditions.hearing_access
            if "dubbed" not in conditions.labels and not for_the_deaf:
                count = sum(len(run) for _, run in performances)
                shown[claim.source] += count
                subtitled[claim.source] += count * conditions.subtitles
    subtitled = +subtitled
    always = subtitled and subtitled.total() >= ALWAYS_SUBTITLED * sum(shown[source] for source in subtitled)
    # One stray flag among many cinemas' plain showings is a captioned showing.
    always = always and (subtitled.total() > 1 or len(shown) <= 2)
    foreign = any(_is_listed_as_foreign(claim) for claim, _ in schedules)
    return ShowingEvidence(
        language=languages.pop() if len(languages) == 1 else None,  # Of several, all but one are dubs.
        translated=bool(always or foreign or any("dubbed" in conditions.labels for conditions in said)),
        flashing=any(
            warns_of_flashing(claim.film.overview) or any(conditions.flashing for conditions in schedule)
            for claim, schedule in schedules
        ),
        for_children=any(conditions.for_children for conditions in said),
    )


def _is_listed_as_foreign(claim: Claim) -> bool:
    original_title = f"[{claim.wording.other_title}]"
    return original_title in claim.listing.title or any("foreign" in genre.lower() for genre in claim.listing.genres)


def with_showing_evidence(film: Film, evidence: ShowingEvidence) -> Film:
    film = replace(
        film, language=film.language or evidence.language, flashing_lights=film.flashing_lights or evidence.flashing
    )
    # Some chains give no genres, but a film that one of them shows to children is a family film.
    if evidence.for_children and _suits_children(film) and "family" not in film.genres:
        disputed = tuple(genre for genre in film.disputed_genres if genre != "family")
        return replace(film, genres=(*film.genres, "family"), disputed_genres=disputed)
    return film


def _suits_children(film: Film) -> bool:
    return film.certificate is not None and film.certificate.minimum_age <= OLDEST_CHILDRENS_AGE


def is_for_children(film: Film) -> bool:
    return _suits_children(film) and not {"family", "animation"}.isdisjoint(film.genres)
