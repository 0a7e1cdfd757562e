"""Makes a party of a group night's guests, in which everyone's own limits hold whatever the group asks for."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from bot.features.members import member_of, viewer_of
from bot.features.turn import Turn
from bot.store.parties import Night, guests_of
from bot.store.people import Person, Preferences, load_person
from engine.domain.party import Member
from engine.domain.people import Company, Viewer
from engine.domain.request import Request, Window
from engine.language.days import cinema_day
from engine.stages.sieve import bounds


async def party_of(turn: Turn, night: Night) -> list[Member]:
    def everyone(connection: Connection) -> dict[int, tuple[Request, Person]]:
        return {id: (own, load_person(connection, id)) for id, own in guests_of(connection, night.token).items()}

    guests = await turn.services.database.read(everyone)
    window = _free_together(night.request.window, (own.window for own, _ in guests.values()), turn.now)
    asked = replace(night.request, window=window)
    return [
        guest(turn, asked, own, await viewer_of(turn, id, person), person.preferences)
        for id, (own, person) in guests.items()
    ]


def guest(turn: Turn, asked: Request, own: Request, viewer: Viewer, preferences: Preferences) -> Member:
    """`asked` was said in the group, and `own` in private."""
    request = replace(
        asked,
        place=own.place,
        mode=own.mode or asked.mode,
        within_minutes=own.within_minutes or asked.within_minutes,
        wishes=replace(asked.wishes, company=asked.wishes.company or Company.FRIENDS),
        mood=own.mood,
    )
    standing = member_of(turn, Request(), viewer, preferences).limits
    return replace(member_of(turn, request, viewer, preferences), limits=(*standing, own.wishes))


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
    return (
        Window(
            max(window.earliest_start or earliest for window in windows),
            min(window.latest_start or latest for window in windows),
            min((window.latest_end for window in windows if window.latest_end), default=None),
        )
        if len(windows) > 1
        else asked
    )
