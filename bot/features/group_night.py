"""A night out for a group. Nothing said here depends visibly on any one member."""

import secrets
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import Connection

from bot.features.asking import read
from bot.features.members import member_of, viewer_of
from bot.features.turn import Feature, StaleButtonError, Turn
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store.parties import Night, find_night, guests_of, save_night
from bot.store.people import Person, load_person
from bot.store.usage import Use, count_use
from bot.views import group as view
from engine.domain.party import Member
from engine.domain.request import Request, Window
from engine.language.days import cinema_day
from engine.language.refine import refine, time_question
from engine.stages.sieve import bounds

feature = Feature(in_groups=True)

OPTIONS = 3


@feature.command("start")
@feature.command("help")
async def introduce(turn: Turn) -> list[Reply]:
    return [view.INTRODUCTION]


@feature.command("tonight")
async def propose(turn: Turn) -> list[Reply]:
    """Another /tonight changes the time or the wishes, and those who have joined stay in."""
    change = read(turn, turn.event.text)
    if question := time_question(Request(), change, turn.now):
        return [view.unclear_time(question)]
    under_way = await turn.services.database.read(find_night, turn.now, chat_id=turn.event.chat_id)
    token = under_way.token if under_way else secrets.token_urlsafe(9)
    night = _save(turn, token, refine(Request(), change, turn.now))
    joined = await turn.services.database.read(guests_of, token)
    return [view.invitation(night, len(joined), turn.now)]


@feature.button("find")
async def find(turn: Turn) -> list[Reply]:
    night = await _night(turn)
    return [view.POLL_IS_OPEN] if night.poll else await _hold_poll(turn, night)


@feature.button("next-day")
async def next_day(turn: Turn) -> list[Reply]:
    token, day = turn.parts(2)
    night = await _night(turn, token)
    start = cinema_day(bounds(night.request.window, turn.now)[0])[0]
    if day != str(start.toordinal()):  # Somebody else has pressed it already.
        return []
    window = Window(*cinema_day(start + timedelta(days=1)))
    return await _hold_poll(turn, _save(turn, night.token, replace(night.request, window=window)))


@feature.on(Trigger.POLL)
async def voted(turn: Turn) -> list[Reply]:
    night = await turn.services.database.read(find_night, turn.now, chat_id=turn.event.chat_id)
    if night is None or not night.poll or night.poll != turn.event.text:
        return []
    night = replace(night, votes=turn.event.votes)
    if sum(night.votes) >= len(await turn.services.database.read(guests_of, night.token)):
        return _settle(turn, night)
    turn.commit(save_night, night)
    return []


@feature.button("settle")
async def settle_now(turn: Turn) -> list[Reply]:
    night = await _night(turn)
    if not night.poll:
        return []
    return _settle(turn, night) if any(night.votes) else [view.NO_VOTES]


async def _night(turn: Turn, token: str = "") -> Night:
    key = {"token": token or turn.event.text, "chat_id": turn.event.chat_id}
    if night := await turn.services.database.read(find_night, turn.now, **key):
        return night
    raise StaleButtonError


def _save(turn: Turn, token: str, request: Request) -> Night:
    expires = cinema_day(bounds(request.window, turn.now)[1])[1]
    night = Night(token, turn.event.chat_id, expires, request)
    turn.commit(save_night, night)
    return night


async def _hold_poll(turn: Turn, night: Night) -> list[Reply]:
    def everyone(connection: Connection) -> dict[int, tuple[Request, Person]]:
        return {id: (own, load_person(connection, id)) for id, own in guests_of(connection, night.token).items()}

    party = [
        await _member(turn, night, id, *guest) for id, guest in (await turn.services.database.read(everyone)).items()
    ]
    if not party:
        return [view.nobody_yet(night)]
    found = await turn.edition.recommender.recommend(party, turn.now, OPTIONS)
    if not found.picks:
        return [view.nothing_for_all(night, cinema_day(bounds(night.request.window, turn.now)[0])[0])]
    turn.commit(count_use, Use.OFFERED, turn.now)
    if len(found.picks) == 1:
        return [view.settled(found.picks[0].showing, turn.edition.programme, turn.now, only_choice=True)]
    night = replace(night, poll=secrets.token_hex(4), options=tuple(p.showing.id for p in found.picks), votes=())
    turn.commit(save_night, night)
    return view.poll(night, found, len(party), turn.edition.programme, turn.now)


async def _member(turn: Turn, night: Night, user_id: int, own: Request, person: Person) -> Member:
    request = replace(night.request, place=own.place, mode=own.mode, within_minutes=own.within_minutes, mood=own.mood)
    member = member_of(turn, request, await viewer_of(turn, user_id, person), person.preferences)
    return replace(member, limits=(*member.limits, own.wishes))


def _settle(turn: Turn, night: Night) -> list[Reply]:
    """A tie goes to the better prediction, which is listed first."""
    board = turn.edition.recommender.board
    turn.commit(save_night, replace(night, poll="", options=(), votes=()))
    ranked = sorted(zip(night.options, night.votes, strict=False), key=lambda option: -option[1])
    listed = (board.showings[board.row_of[id]] for id, _ in ranked if id in board.row_of)
    winner = next((showing for showing in listed if showing.starts > turn.now and not showing.sold_out), None)
    return [view.settled(winner, board.programme, turn.now) if winner else view.too_late(night)]
