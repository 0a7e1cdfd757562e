"""A night out for a group. Nothing said here depends visibly on any one member."""

import secrets
from collections import Counter
from dataclasses import replace
from datetime import timedelta

from bot.messages.event import Trigger
from bot.messages.reply import Reply
from bot.services.conversation.understanding import read_message
from bot.services.groups.party import first_day, party_of
from bot.services.turn import Feature, Turn
from bot.store.installation.usage import Use, count_use
from bot.store.people.parties import (
    GroupNight,
    Guest,
    close_poll,
    find_night,
    guests_of,
    needs_of,
    save_needs,
    save_night,
    save_totals,
    update_guest,
)
from bot.views.plans import group as view
from bot.views.plans import joining
from engine.domain.cinema_day import cinema_day
from engine.domain.request import Request, Window, Wishes, bounds
from engine.errors import MatineeError
from engine.language.change import Change
from engine.language.refine import needs, refine, refine_needs, time_question, with_needs

feature = Feature(in_groups=True)

OPTIONS = 3
SMALLEST_PARTY = 2  # The picks of one person would show the group where they are and what they like.


@feature.command("start")
@feature.command("help", "What I do in a group")
async def introduce(turn: Turn) -> list[Reply]:
    return [view.INTRODUCTION]


@feature.command("tonight", "Plan a film for this group")
async def propose(turn: Turn) -> list[Reply]:
    """Another /tonight changes the time or the wishes. Those who have joined stay in, and everyone's needs stay."""
    change = read_message(turn, turn.event.text)
    under_way = await turn.services.database.read(find_night, turn.now, chat_id=turn.event.chat_id)
    guests = await _guests(turn, under_way) if under_way else {}
    if under_way and not _has_a_say(turn, guests):
        return [view.members_only(under_way)]
    if question := time_question(Request(), change, turn.now):
        return [view.unclear_time(question)]
    asked = refine(Request(), change, turn.now)
    request = replace(
        asked, mode=None, within_minutes=None, wishes=replace(asked.wishes, unchecked=(), sensitive=frozenset())
    )
    request = with_needs(request, needs(under_way.request.wishes) if under_way else Wishes())
    night, notices = _move(turn, under_way, request, guests)
    stated = await _state_needs(turn, night, change, guests)
    invitation = view.invitation(night, stated, change, len(guests), turn.now)
    return [*([view.POLL_REPLACED] if under_way and under_way.poll else []), invitation, *notices]


@feature.button("find")
async def find(turn: Turn) -> list[Reply]:
    night = await _night(turn, turn.event.text)
    if not _has_a_say(turn, await _guests(turn, night)):
        return [view.members_only(night)]
    return [view.poll_is_open(night)] if night.poll else await _hold_poll(turn, night)


@feature.button("next-day")
async def next_day(turn: Turn) -> list[Reply]:
    token, day = turn.parts(2)
    night = await _night(turn, token)
    if not _has_a_say(turn, guests := await _guests(turn, night)):
        return [view.members_only(night)]
    window, first = night.request.window, first_day(night.request.window, turn.now)
    if day != str(first.toordinal()):  # Somebody else has pressed it already.
        return []
    shift = cinema_day(bounds(window, turn.now)[1])[0] - first + timedelta(days=1)

    def shifted(one: Window) -> Window:
        moments = (one.earliest_start or first, one.latest_start, one.latest_end)
        start, last_start, end = (moment and moment.astimezone(first.tzinfo) + shift for moment in moments)
        return Window(start, last_start, end, tuple(map(shifted, one.days)))

    night, notices = _move(turn, night, replace(night.request, window=shifted(window)), guests)
    return [*await _hold_poll(turn, night), *notices]


@feature.on(Trigger.POLL)
async def voted(turn: Turn) -> list[Reply]:
    night = await turn.services.database.read(find_night, turn.now, chat_id=turn.event.chat_id)
    if night is None or not night.poll or night.poll != turn.event.text:
        return []
    guests, voter = await _guests(turn, night), turn.event.user_id
    if voter == night.chat_id:
        night = replace(night, votes=turn.event.votes)
        turn.commit(save_totals, night)
    elif voter in guests:
        guests[voter] = replace(guests[voter], vote=next(iter(turn.event.votes), None))
        turn.save(update_guest, night.token, vote=guests[voter].vote)
    else:
        return []
    return await _settle(turn, night, guests) if _tally(night, guests).total() >= max(len(guests), 1) else []


@feature.button("settle")
async def settle_now(turn: Turn) -> list[Reply]:
    token, poll = turn.parts(2)
    night = await _night(turn, token)
    if not _has_a_say(turn, guests := await _guests(turn, night)):
        return [view.members_only(night)]
    if not night.poll or poll != night.poll:
        return [view.poll_is_closed(night)]
    return await _settle(turn, night, guests) if _tally(night, guests).total() else [view.NO_VOTES]


async def _night(turn: Turn, token: str) -> GroupNight:
    if night := await turn.services.database.read(find_night, turn.now, token=token, chat_id=turn.event.chat_id):
        return night
    raise MatineeError(view.NIGHT_IS_OVER)


async def _guests(turn: Turn, night: GroupNight) -> dict[int, Guest]:
    return await turn.services.database.read(guests_of, night.token, turn.now)


def _has_a_say(turn: Turn, guests: dict[int, Guest]) -> bool:
    return not guests or turn.event.user_id in guests


def _move(
    turn: Turn, before: GroupNight | None, request: Request, guests: dict[int, Guest]
) -> tuple[GroupNight, list[Reply]]:
    """A later night keeps the mover's place for longer. The others are asked, in private."""
    token = before.token if before else secrets.token_urlsafe(9)
    night = GroupNight(token, turn.event.chat_id, cinema_day(bounds(request.window, turn.now)[1])[1], request)
    turn.commit(save_night, night)
    turn.save(update_guest, token, expires=night.expires)
    return night, [
        replace(joining.moved_later(night, one.expires, turn.now), chat_id=id)
        for id, one in guests.items()
        if id != turn.event.user_id and before and before.expires < night.expires
    ]


async def _state_needs(turn: Turn, night: GroupNight, change: Change, guests: dict[int, Guest]) -> Wishes:
    """A message adds to, or withdraws, only its sender's needs. Gives all that have been stated in the group."""
    stated, sender = await turn.services.database.read(needs_of, night.token), turn.event.user_id
    stated[sender] = refine_needs(stated.get(sender, Wishes()), change)
    turn.save(save_needs, night, stated[sender])
    if one := guests.get(sender):
        still_needed = refine_needs(one.request.wishes, replace(change, wishes=Wishes()))
        turn.save(update_guest, night.token, request=with_needs(one.request, still_needed))
    return needs(night.request.wishes, *stated.values())


async def _hold_poll(turn: Turn, night: GroupNight) -> list[Reply]:
    turn.need_listings()
    party = await party_of(turn, night)
    if len(party) < SMALLEST_PARTY:
        return [view.too_few(night)]
    found = await turn.snapshot.recommender.recommend(party, turn.now, OPTIONS)
    if not found.picks:
        return [view.nothing_for_all(night, first_day(night.request.window, turn.now), turn.now)]
    turn.commit(count_use, Use.OFFERED, turn.now)
    if len(found.picks) == 1:
        return [view.settled(found.picks[0].showing, turn.snapshot.programme, turn.now, only_choice=True)]
    night = replace(night, poll=secrets.token_hex(4), options=tuple(p.showing.id for p in found.picks))
    turn.commit(save_night, night)
    return view.poll(night, found, len(party), turn.snapshot.programme, turn.now)


async def _settle(turn: Turn, night: GroupNight, guests: dict[int, Guest]) -> list[Reply]:
    """A tie goes to the better prediction, which is listed first. Settings may have changed since the poll began."""
    party, votes = await party_of(turn, night), _tally(night, guests)
    turn.commit(close_poll, night.token)
    ranked = [night.options[number] for number in sorted(+votes, key=lambda number: (-votes[number], number))]
    winners = turn.snapshot.browser.open_to_all(party, ranked, turn.now)
    return [view.settled(winners[0], turn.snapshot.programme, turn.now) if winners else view.too_late(night)]


def _tally(night: GroupNight, guests: dict[int, Guest]) -> Counter[int]:
    named = Counter(one.vote for one in guests.values())
    anonymous = Counter(dict(enumerate(night.votes)))
    return Counter({number: named[number] + anonymous[number] for number in range(len(night.options))})
