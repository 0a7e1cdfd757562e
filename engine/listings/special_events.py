"""The listings that are not films, as things to go to: one for each show, however the cinemas word it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from engine.domain.listing import Cinema
from engine.domain.programme import EventKind, SpecialEvent
from engine.identity.index import short_id
from engine.identity.titles import from_capitals, title_key
from engine.listings.claims import Claim
from engine.listings.double_bills import is_announced_bill
from engine.listings.facts import film_from_claims
from engine.listings.schedules import evidence_from_showings, schedule_of, with_showing_evidence
from engine.listings.showings import showings_of, without_repeats

MARATHON_MINUTES = 480
DISTINCT_FROM_WORDS = 4  # A name this long is the same show as any longer name that holds all its words.

# Each is matched on `title_key`s.
_NOT_FOR_THE_PUBLIC = re.compile(
    r"\b(?:do not book|private (?:hire|event|screening)|gift (?:card|voucher)|online only)\b"
)
# The first that fits the title decides; failing that, the first that fits the cinemas' genres and categories.
_KINDS = {
    kind: re.compile(rf"\b(?:{words})\b")
    for kind, words in {
        EventKind.QUIZ: "quiz|bingo|board games",
        EventKind.MARATHON: "marathons?|all nighter|trilogy|quadrilogy",
        EventKind.TALK: "talk|lecture|symposium|in conversation|masterclass|workshop|an evening with|introduc\\w+",
        EventKind.SCREENING: r"shorts|short films?|\w{0,3}sff|(?:film|animation) festival|mystery (?:movie|film)"
        r"|(?:secret|surprise) (?:scre\w+|film|movie|cinema)|scre(?:en|am) unseen"
        r"|tv|(?:sky|netflix) original|doctor who|documentary",
        EventKind.BALLET: r"ballet(?! and opera)|swan lake|nutcracker|sleeping beauty|giselle|dance",
        EventKind.OPERA: r"(?<!ballet and )opera(?! music)|the met|la scala|glyndebourne",
        EventKind.THEATRE: "nt ?live|theatre|rsc|shakespeare|globe on screen|musical|staged|drama",
        EventKind.MUSIC: r"concert|(?:world|arena|stadium) tour|playback|listening party|karaoke|quartet|orchestra"
        r"|philharmoni\w+|unplugged|music",
        EventKind.SPORT: r"sport|uefa|fifa|nfl|ufc|wwe|six nations|league|super bowl|grand prix",
        EventKind.COMEDY: "comedy|open mic|stand up",
    }.items()
}
# Two companies may stage the same work in one season.
_COMPANIES = {
    name: re.compile(rf"\b(?:{words})\b")
    for name, words in {
        "met": r"(?:the )?met(?:ropolitan)? (?:opera|live|\d+)",
        "royal": "(?:the )?royal (?:ballet and opera|ballet|opera(?: house)?)|rbo|roh",
        "national": "nt ?live|national theatre",
        "paris": "opera de paris|paris opera(?: ballet)?",
    }.items()
}
_PACKAGING = re.compile(
    r"\b(?:live|encore|captured|in hd|in cinemas|season|the|and|\d+(?:th)? ann\w*|20\d\d|\d\d \d\d)\b"
)
_SEASON = re.compile(r"\b(?:20)?\d\d[-/]\d\d\b")
_COMPOSER = re.compile(r"\b\w+['’]s\b", re.I)


def special_events(claims: Iterable[Claim], cinemas: Mapping[str, Cinema], country: str) -> tuple[SpecialEvent, ...]:
    shows: dict[frozenset[str], list[Claim]] = defaultdict(list)
    public = (claim for claim in claims if not _NOT_FOR_THE_PUBLIC.search(title_key(claim.listing.title)))
    for name, claim in sorted(((_name(claim), claim) for claim in public), key=lambda named: len(named[0])):
        shows[next((short for short in shows if len(short) >= DISTINCT_FROM_WORDS and short < name), name)].append(
            claim
        )
    events = (_event(short_id("event", *sorted(name)), group, cinemas, country) for name, group in shows.items())
    return tuple(event for event in events if event.showings)


def _name(claim: Claim) -> frozenset[str]:
    """The words that tell one show from another."""
    title = _SEASON.sub(" 2000 ", claim.listing.title)
    company = next((name for name, words in _COMPANIES.items() if words.search(title_key(title))), None)
    key = _COMPANIES[company].sub(company, title_key(_COMPOSER.sub("", title))) if company else title_key(title)
    return frozenset(_PACKAGING.sub("", key).split() or [key])


def _event(event_id: str, claims: Sequence[Claim], cinemas: Mapping[str, Cinema], country: str) -> SpecialEvent:
    schedules = [(claim, schedule_of(claim)) for claim in claims]
    evidence = evidence_from_showings(schedules)
    titles = Counter(" ".join(listing.title.split()) for claim in claims for listing in claim.listings)
    title = from_capitals(max(titles, key=lambda title: (not title.isupper(), titles[title], title)))
    film = with_showing_evidence(replace(film_from_claims(claims), id=event_id, title=title), evidence)
    showings = without_repeats(
        showing
        for claim, schedule in schedules
        for showing in showings_of(claim, schedule, [film], evidence, cinemas, country)
    )
    return SpecialEvent(_kind(claims, film.runtime_minutes or 0), film, showings)


def _kind(claims: Sequence[Claim], minutes: int) -> EventKind:
    if minutes >= MARATHON_MINUTES:
        return EventKind.MARATHON
    if any(map(is_announced_bill, claims)):
        return EventKind.DOUBLE_BILL
    titles = [claim.listing.title for claim in claims]
    labels = [label for claim in claims for label in (*claim.listing.genres, claim.listing.category)]
    for said in (" / ".join(map(title_key, texts)) for texts in (titles, labels)):
        if kind := next((kind for kind, words in _KINDS.items() if words.search(said)), None):
            return kind
    return EventKind.OTHER
