"""Makes a party of a group night's guests, in which everyone's own limits hold whatever the group asks for."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import partial, reduce

from sqlalchemy import Connection

from bot.services.members import member_of, viewer_of
from bot.services.turn import Turn
from bot.store.people.parties import GroupNight, guests_of, needs_of
from bot.store.people.preferences import Person, Preferences, load_person
from engine.domain.cinema_day import cinema_day
from engine.domain.party import Member
from engine.domain.people import Company, Viewer
from engine.domain.request import Request, Window, Wishes, bounds
from engine.language.refine import needs, with_needs


async def party_of(turn: Turn, night: GroupNight) -> list[Member]:
    def everyone(connection: Connection) -> tuple[dict[int, tuple[Request, Person]], Iterable[Wishes]]:
        guests = guests_of(connection, night.token, turn.now)
        people = {id: (one.request, load_person(connection, id)) for id, one in guests.items()}
        return people, needs_of(connection, night.token).values()

    guests, stated = await turn.services.database.read(everyone)
    window = _free_together(night.request.window, (own.window for own, _ in guests.values()), turn.now)
    asked = with_needs(replace(night.request, window=window), needs(night.request.wishes, *stated))
    return [
        guest(turn, asked, own, await viewer_of(turn, id, person), person.preferences)
        for id, (own, person) in guests.items()
    ]


def guest(turn: Turn, asked: Request, own: Request, viewer: Viewer, preferences: Preferences) -> Member:
    """`asked` was said in the group, and `own` in private.

    The others have no say in how or how far a member travels, and a film that they name is offered whoever has seen it.
    """
    usual = member_of(turn, Request(), viewer, preferences)
    request = replace(
        asked,
        place=own.place,
        mode=own.mode,
        within_minutes=own.within_minutes or usual.within_minutes,
        wishes=replace(asked.wishes, company=asked.wishes.company or Company.FRIENDS),
        mood=own.mood,
    )
    limits = replace(own.wishes, no_titles=own.wishes.no_titles - asked.wishes.titles)
    return replace(member_of(turn, request, viewer, preferences), limits=(*usual.limits, limits), in_group=True)


def first_day(window: Window, now: datetime) -> datetime:
    """The start of the cinema day on which a window opens."""
    return cinema_day(bounds(window, now)[0])[0]


def _free_together(asked: Window, own: Iterable[Window], now: datetime) -> Window:
    """A time that someone gave for another day, before the group moved, no longer binds."""
    earliest, latest = bounds(asked, now)
    days = (cinema_day(earliest)[0], cinema_day(latest)[0])
    windows = [
        asked,
        *(window for window in own if window != Window() and days[0] <= first_day(window, now) <= days[1]),
    ]
    return reduce(partial(_overlap, earliest=earliest, latest=latest), windows)


def _overlap(a: Window, b: Window, *, earliest: datetime, latest: datetime) -> Window:
    """An open start is `earliest`, and an open latest start is `latest`."""
    pairs = [_overlap(one, other, earliest=earliest, latest=latest) for one in a.days for other in b.days]
    shared = [day for day in pairs if (day.earliest_start or earliest) <= (day.latest_start or latest)]
    return Window(
        max(a.earliest_start or earliest, b.earliest_start or earliest),
        min(a.latest_start or latest, b.latest_start or latest),
        min(filter(None, (a.latest_end, b.latest_end)), default=None),
        tuple(shared or pairs[:1]) or a.days or b.days,  # With no day in common, an empty one lets nothing in.
    )
