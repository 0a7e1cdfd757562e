"""A night out for a group. Nothing said here depends visibly on any one member."""

import secrets
from dataclasses import replace
from datetime import timedelta

from bot.features.party import first_day, party_of
from bot.features.turn import Feature, Turn
from bot.features.understanding import read
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store.parties import Night, close_poll, count_votes, find_night, guests_of, save_night
from bot.store.usage import Use, count_use
from bot.views import group as view
from engine.domain.request import Request, Window
from engine.errors import MatineeError
from engine.language.days import cinema_day
from engine.language.refine import refine, time_question
from engine.stages.sieve import bounds

feature = Feature(in_groups=True)

OPTIONS = 3
SMALLEST_PARTY = 2  # The picks of one person would show the group where they are and what they like.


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
    request = refine(Request(), change, turn.now)
    night = _save(turn, token, replace(request, wishes=replace(request.wishes, unchecked=())))
    joined = await turn.services.database.read(guests_of, token)
    invitation = view.invitation(night, len(joined), turn.now, request.wishes.unchecked, place_named=bool(change.place))
    return [view.POLL_REPLACED, invitation] if under_way and under_way.poll else [invitation]


@feature.button("find")
async def find(turn: Turn) -> list[Reply]:
    night = await _night(turn, turn.event.text)
    return [view.poll_is_open(night)] if night.poll else await _hold_poll(turn, night)


@feature.button("next-day")
async def next_day(turn: Turn) -> list[Reply]:
    token, day = turn.parts(2)
    night = await _night(turn, token)
    window, first = night.request.window, first_day(night.request.window, turn.now)
    if day != str(first.toordinal()):  # Somebody else has pressed it already.
        return []
    shift = cinema_day(bounds(window, turn.now)[1])[0] - first + timedelta(days=1)
    moments = (window.earliest_start or first, window.latest_start, window.latest_end)
    later = Window(*(moment and moment.astimezone(first.tzinfo) + shift for moment in moments))
    return await _hold_poll(turn, _save(turn, night.token, replace(night.request, window=later)))


@feature.on(Trigger.POLL)
async def voted(turn: Turn) -> list[Reply]:
    night = await turn.services.database.read(find_night, turn.now, chat_id=turn.event.chat_id)
    if night is None or not night.poll or night.poll != turn.event.text:
        return []
    night = replace(night, votes=turn.event.votes)
    guests = await turn.services.database.read(guests_of, night.token)
    if sum(night.votes) >= max(len(guests), 1):
        return _settle(turn, night)
    turn.commit(count_votes, night)
    return []


@feature.button("settle")
async def settle_now(turn: Turn) -> list[Reply]:
    token, poll = turn.parts(2)
    night = await _night(turn, token)
    if not night.poll or poll != night.poll:
        return [view.poll_is_closed(night)]
    return _settle(turn, night) if any(night.votes) else [view.NO_VOTES]


async def _night(turn: Turn, token: str) -> Night:
    if night := await turn.services.database.read(find_night, turn.now, token=token, chat_id=turn.event.chat_id):
        return night
    raise MatineeError(view.NIGHT_IS_OVER)


def _save(turn: Turn, token: str, request: Request) -> Night:
    expires = cinema_day(bounds(request.window, turn.now)[1])[1]
    night = Night(token, turn.event.chat_id, expires, request)
    turn.commit(save_night, night)
    return night


async def _hold_poll(turn: Turn, night: Night) -> list[Reply]:
    turn.need_listings()
    party = await party_of(turn, night)
    if len(party) < SMALLEST_PARTY:
        return [view.too_few(night)]
    found = await turn.edition.recommender.recommend(party, turn.now, OPTIONS)
    if not found.picks:
        return [view.nothing_for_all(night, first_day(night.request.window, turn.now), turn.now)]
    turn.commit(count_use, Use.OFFERED, turn.now)
    if len(found.picks) == 1:
        return [view.settled(found.picks[0].showing, turn.edition.programme, turn.now, only_choice=True)]
    night = replace(night, poll=secrets.token_hex(4), options=tuple(p.showing.id for p in found.picks), votes=())
    turn.commit(save_night, night)
    return view.poll(night, found, len(party), turn.edition.programme, turn.now)


def _settle(turn: Turn, night: Night) -> list[Reply]:
    """A tie goes to the better prediction, which is listed first."""
    board = turn.edition.recommender.board
    turn.commit(close_poll, night.token)
    ranked = sorted(zip(night.options, night.votes, strict=False), key=lambda option: -option[1])
    listed = (board.showings[board.row_of[id]] for id, votes in ranked if votes and id in board.row_of)
    winner = next((showing for showing in listed if showing.starts > turn.now and not showing.sold_out), None)
    return [view.settled(winner, board.programme, turn.now) if winner else view.too_late(night)]
