"""The facts that remove showings. An estimate does only if it is nearly sure: see `avoidance`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np

from engine.domain.answer import Limit, RuledOut
from engine.domain.party import Member, Party
from engine.domain.people import Company, Viewer
from engine.domain.place import Point
from engine.domain.programme import Audience
from engine.domain.request import Window, Wishes, bounds
from engine.identity.evidence import support
from engine.stages.avoidance import avoided
from engine.stages.showing_table import Mask, ShowingTable
from engine.stages.trips import Trips

OLDEST_TODDLER = 4
CHILDRENS_FILMS_UNDER = 8


@dataclass(frozen=True, slots=True)
class Filtered:
    """What is left after each stage that can remove a showing."""

    programme: Mask
    mood: Mask
    time: Mask
    travel: Mask


@dataclass(frozen=True, slots=True)
class _Rule:
    limit: Limit
    kept: Mask
    value: str = ""


def apply_filters(table: ShowingTable, party: Party, trips: Trips, now: datetime) -> Filtered:
    """Apply everyone's limits. Travel is judged hopefully, as a router may know a quicker way."""
    programme = on_sale(table, now) & trips.around[table.cinema]
    mood = programme & suitable(table, party)
    time = mood & inside(table, party[0].request.window, local_time(table, party[0].origin, now))
    return Filtered(programme, mood, time, trips.keep_reachable(time, trips.hopeful))


def suitable(table: ShowingTable, party: Party) -> Mask:
    """The showings that would do for everyone, whenever and wherever they are."""
    kept: Mask = np.logical_and.reduce([allowed(table, member) & unseen(table, member) for member in party])
    return kept


def local_time(table: ShowingTable, point: Point | None, now: datetime) -> datetime:
    """The time at the nearest cinema, whose zone decides what "tonight" means."""
    if not table.cinemas:
        return now
    nearest = int(table.km_from(point).argmin()) if point else 0
    return now.astimezone(ZoneInfo(table.cinemas[nearest].zone))


def on_sale(table: ShowingTable, now: datetime) -> Mask:
    bookable: Mask = (table.starts > now.timestamp()) & ~table.sold_out
    return bookable


def allowed(table: ShowingTable, member: Member) -> Mask:
    """The showings that break none of the member's exclusions, limits and needs."""
    kept = ~table.having("reserved") | table.having("audience", _audiences(member.request.wishes))
    for rule in _rules(table, member):
        kept &= rule.kept
    return kept


def _audiences(wishes: Wishes) -> set[Audience]:
    """Those that were asked for, and those that the party's children belong to."""
    audiences = set(wishes.audiences)
    if wishes.company is Company.CHILDREN:
        toddler = wishes.youngest_age is not None and wishes.youngest_age <= OLDEST_TODDLER
        audiences |= {Audience.CHILDREN, Audience.TODDLERS} if toddler else {Audience.CHILDREN}
    return audiences


def ruled_out(table: ShowingTable, member: Member, titles: Iterable[str]) -> Iterator[RuledOut]:
    """Says nothing of a film that only the time, the trip or a mix of limits keeps out."""
    for title in sorted(titles):
        rows = np.flatnonzero(table.having("title", [title]))
        if not len(rows):
            yield RuledOut(title)
        elif broken := next((rule for rule in _rules(table, member) if not rule.kept[rows].any()), None):
            known = rows[~np.isnan(table.minimum_age[rows])]
            yield RuledOut(title, table.showings[known[0] if len(known) else rows[0]], broken.limit, broken.value)


def _rules(table: ShowingTable, member: Member) -> Iterator[_Rule]:
    """The gravest first."""
    all_limits = (member.request.wishes, *member.limits)
    for wishes in all_limits:
        if wishes.youngest_age is not None:
            yield _Rule(Limit.NO_CERTIFICATE, ~np.isnan(table.minimum_age))
            yield _Rule(Limit.AGE, table.minimum_age <= wishes.youngest_age)
            if wishes.company is Company.CHILDREN and wishes.youngest_age < CHILDRENS_FILMS_UNDER:
                yield from _for_a_young_child(table, member.request.wishes)
        yield from (_Rule(Limit.ACCESS, table.having("access", [need]), need) for need in sorted(wishes.access))
    for wishes in all_limits:
        yield from _exclusions(table, wishes)
    named = table.having("title", member.request.wishes.titles)
    yield from (_Rule(Limit.THEME, (each.degree < each.removed_from) | named) for each in avoided(table, member))


def _for_a_young_child(table: ShowingTable, asked: Wishes) -> Iterator[_Rule]:
    """A certificate says that a film will do no harm, not that a child will sit through it or can read it."""
    yield _Rule(Limit.YOUNG_CHILD, table.having("for children"))
    to_be_read = table.having("translated") & table.having("format", ["subtitled"])
    understood = table.having("language", asked.languages) | table.having("title", asked.titles)
    yield _Rule(Limit.YOUNG_CHILD, ~to_be_read | understood)


def _exclusions(table: ShowingTable, wishes: Wishes) -> Iterator[_Rule]:
    for limit, trait, values in (
        (Limit.GENRE, "possible genre", wishes.no_genres),
        (Limit.TITLE, "title", wishes.no_titles),
        (Limit.PERSON, "person", wishes.no_people),
        (Limit.CINEMA, "cinema", wishes.no_cinemas),
        (Limit.FORMAT, "format", wishes.no_formats),
        (Limit.LANGUAGE, "language", wishes.no_languages),
        (Limit.CLASSIC, "classic", [""] if wishes.no_classics else []),
    ):
        yield from (_Rule(limit, ~table.having(trait, [value]), value) for value in sorted(values))
    if wishes.only_languages:
        yield _Rule(Limit.LANGUAGE, table.having("language", wishes.only_languages))
    if wishes.max_minutes is not None:
        yield _Rule(Limit.LENGTH, table.runtime <= wishes.max_minutes)


def _probably_seen(table: ShowingTable, viewer: Viewer) -> Iterator[str]:
    """The undated films that share a title with one that the viewer has seen, where no fact tells the two apart."""
    for viewing in viewer.viewings:
        if (film := table.undated.get(viewing.film.title.casefold())) and support(film, viewing.film) is not None:
            yield film.id


def unseen(table: ShowingTable, member: Member) -> Mask:
    """The showings of films that are new to the member, or that are asked for by name.

    In a group, so are a named person's films, as the absence of one would tell the others who has seen it.
    """
    request, viewer = member.request, member.viewer
    known = set(viewer.declined)
    if not request.wishes.include_seen:
        known.update(viewing.film.id for viewing in viewer.viewings)
        known.update(_probably_seen(table, viewer))
    if member.like:
        known.add(member.like.id)
    fresh = ~table.having("film", known & table.programme.films.keys()) | table.having("title", request.wishes.titles)
    if member.in_group:
        fresh |= table.having("person", request.wishes.people)
    return fresh & ~table.having("film", request.passed)


def inside(table: ShowingTable, window: Window, now: datetime) -> Mask:
    earliest, latest = bounds(window, now)
    kept = (table.starts >= earliest.timestamp()) & (table.starts <= latest.timestamp())
    if window.days:
        kept &= np.logical_or.reduce([inside(table, day, now) for day in window.days])
    return kept & (table.ends <= window.latest_end.timestamp()) if window.latest_end else kept
