"""Each performance as a showing, with its own labels and rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from engine.domain.film import Certificate, Film
from engine.domain.listing import Access, Cinema
from engine.domain.programme import FORMATS, Audience, Showing
from engine.identity.index import short_id
from engine.listings.certificates import ADULT_AGE, read_certificate, strictest
from engine.listings.claims import Claim
from engine.listings.conditions import Conditions, in_order
from engine.listings.schedules import Schedule, ShowingEvidence, is_for_children
from engine.text.languages import local_language

PLACEHOLDER_RUNTIME = 0.85  # A listed runtime under this share of the film's is a guess made before its release.
ID_LENGTH, MINUTE_DIGITS = 16, 7  # An id opens with its start in hexadecimal minutes, so ids sort by start.
_NO_TIME = datetime.min.replace(tzinfo=UTC)
_VERSIONS = frozenset(FORMATS) - {"2D", "Dolby", "subtitled", "Q&A"}


def showings_of(
    claim: Claim,
    schedule: Schedule,
    films: Sequence[Film],
    evidence: ShowingEvidence,
    cinemas: Mapping[str, Cinema],
    country: str,
) -> Iterator[Showing]:
    for conditions, performances in schedule.items():
        if conditions.cancelled:
            continue
        like = _template(claim, conditions, films, evidence, country)
        version = (*sorted(conditions.labels & _VERSIONS), conditions.language, *like.other_film_ids)
        rules = (like.labels, like.language, like.access, like.audience, like.other_film_ids)
        for cinema_id, run in performances:
            zone, stem = ZoneInfo(cinemas[cinema_id].zone), _id_stem(cinema_id, like.film_id, version)
            for one in run:
                # By position, which is several times faster than `replace`.
                yield Showing(
                    f"{int(one.starts.timestamp()) // 60:0{MINUTE_DIGITS}x}{stem}",
                    like.film_id,
                    cinema_id,
                    like.listed_title,
                    one.starts.astimezone(zone),
                    like.runtime_minutes,
                    like.certificate,
                    one.booking_url,
                    one.screen,
                    one.sold_out or conditions.sold_out,
                    *rules,
                )


def without_repeats(showings: Iterable[Showing]) -> tuple[Showing, ...]:
    """By start. The screen is in an id only where two screens clash, so a change of screen does not lose a plan."""
    first: dict[str, Showing] = {}
    clashes = defaultdict(list)
    for showing in showings:
        if first.setdefault(showing.id, showing) is not showing:
            clashes[showing.id].append(showing)
    for showing_id, others in clashes.items():
        first |= {distinct.id: distinct for distinct in _one_per_screen([first[showing_id], *others])}
    return tuple(first[showing_id] for showing_id in sorted(first))


def _id_stem(*parts: object) -> str:
    return short_id(*parts)[: ID_LENGTH - MINUTE_DIGITS]


def _one_per_screen(clash: list[Showing]) -> list[Showing]:
    screens: dict[str, list[Showing]] = {}
    for showing in sorted(clash, key=lambda showing: (not showing.screen, showing.screen, showing.booking_url)):
        screens.setdefault(showing.screen or next(iter(screens), ""), []).append(showing)
    distinct: list[Showing] = []
    for screen, copies in screens.items():
        fullest = max(copies, key=lambda copy: (bool(copy.audience), len(copy.access), len(copy.labels)))
        distinct.append(
            replace(
                fullest,
                id=fullest.id[:MINUTE_DIGITS] + _id_stem(fullest.id, screen) if distinct else fullest.id,
                screen=screen,
                sold_out=any(copy.sold_out for copy in copies),
                booking_url=fullest.booking_url or max(copy.booking_url for copy in copies),
                certificate=strictest(copy.certificate for copy in copies),
            )
        )
    return distinct


def _template(
    claim: Claim, conditions: Conditions, films: Sequence[Film], evidence: ShowingEvidence, country: str
) -> Showing:
    """What every performance with these conditions shares. It has no id, cinema or time of its own."""
    film, local = films[0], local_language(country)
    dubbed = "dubbed" in conditions.labels
    language = conditions.language or (local if dubbed else film.language)
    foreign = language != local if language else evidence.translated
    certificate = _certificate(claim, conditions, films, country)

    access = set(conditions.access - conditions.denied)
    labels = [language] if language and foreign else []
    labels += in_order(conditions.labels)
    if captions := _captions_label(conditions, foreign):
        labels.append(captions)
        access.add(Access.CAPTIONS)
    elif conditions.subtitles:
        labels.append("subtitled")
    if foreign and not language and local and "subtitled" not in labels:
        labels.append(f"not in {local}")
    labels += (
        ["signed"] * conditions.signed + ["relaxed"] * (Access.RELAXED in access) + ["double bill"] * (len(films) > 1)
    )
    if conditions.subtitles and (foreign or captions):
        access.add(Access.CAPTIONS)
    if not any(one.flashing_lights for one in films):
        access.add(Access.NO_FLASHING)

    for_children = conditions.for_children or is_for_children(film)
    return Showing(
        id="",
        film_id=film.id,
        cinema_id="",
        listed_title=claim.listing.title,
        starts=_NO_TIME,
        runtime_minutes=_runtime(claim.listing.runtime_minutes, films),
        certificate=certificate,
        labels=tuple(labels),
        language=language,
        access=frozenset(access),
        audience=conditions.audience or (Audience.BABIES if conditions.baby_friendly and not for_children else None),
        other_film_ids=tuple(other.id for other in films[1:]),
    )


def _captions_label(conditions: Conditions, foreign: bool) -> str | None:
    if Access.CAPTIONS in conditions.denied:
        return None
    if conditions.caption_device and not conditions.subtitles:
        return "caption device"
    if Access.CAPTIONS in conditions.access or (conditions.subtitles and (conditions.hearing_access or not foreign)):
        return "captions"
    return "hard of hearing" if conditions.hearing_access and not conditions.signed else None


def _certificate(claim: Claim, conditions: Conditions, films: Sequence[Film], country: str) -> Certificate | None:
    own = strictest(
        read_certificate(label, country) for label in (claim.listing.certificate, *sorted(conditions.certificates))
    )
    rule = read_certificate(str(conditions.minimum_age), country) if conditions.minimum_age else None
    graded = own is not None or all(film.certificate for film in films)
    certificate = strictest([*(film.certificate for film in films), own, rule])
    # "Over 12s" on a film that nobody has graded does not make it fit for a twelve-year-old.
    return certificate if graded or (certificate and certificate.minimum_age >= ADULT_AGE) else None


def _runtime(listed: int | None, films: Sequence[Film]) -> int | None:
    lengths = [film.runtime_minutes or 0 for film in films]
    if listed and listed >= PLACEHOLDER_RUNTIME * sum(lengths):
        return listed
    return sum(lengths) if all(lengths) else None
