"""Carries an age limit or an access need from a private message to the group nights that its sender has joined."""

from dataclasses import replace

from bot.messages.reply import Reply
from bot.services.turn import Turn
from bot.store.people.parties import GroupNight, close_poll, guests_of, needs_of, nights_of, save_needs, update_guest
from bot.views.plans import group, joining
from engine.domain.request import Wishes
from engine.language.change import Change
from engine.language.refine import needs, refine_needs, with_needs


async def update_nights(turn: Turn, change: Change) -> list[Reply]:
    if not change.concerns_needs:
        return []
    if change.window or change.place:  # It may be about another outing, so it withdraws nothing from these.
        change = Change(wishes=change.wishes)
    replies, read = [], turn.services.database.read
    for night in await read(nights_of, turn.event.user_id, turn.now):
        await withdraw_group_needs(turn, night, change)
        guests = await read(guests_of, night.token, turn.now)
        if not (guest := guests.get(turn.event.user_id)):
            continue
        before, after = needs(guest.request.wishes), refine_needs(guest.request.wishes, change)
        if after != before:
            own = with_needs(guest.request, after)
            turn.save(update_guest, night.token, request=own)
            replies += [joining.needs_changed(night, own.wishes, turn.now), *end_poll(turn, night, len(guests))]
    return replies


async def withdraw_group_needs(turn: Turn, night: GroupNight, change: Change) -> None:
    """What someone stated in the group, they can withdraw in private. What they add in private stays private."""
    stated = await turn.services.database.read(needs_of, night.token)
    if own := stated.get(turn.event.user_id):
        turn.save(save_needs, night, refine_needs(own, replace(change, wishes=Wishes())))


def end_poll(turn: Turn, night: GroupNight, people: int) -> list[Reply]:
    """Its options may now be out of somebody's reach, or past their limits."""
    if not night.poll:
        return []
    turn.commit(close_poll, night.token)
    return [group.party_changed(night, people)]
