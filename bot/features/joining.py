"""Joining a group night in private, where the group cannot see the place."""

from dataclasses import replace

from bot.features.asking import feel, read
from bot.features.locating import find_places, shared_place
from bot.features.turn import Feature, Turn, one_of
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store.parties import Night, find_night, guests_of, join, leave
from bot.views import group as view
from bot.views import questions
from engine.domain.place import Place
from engine.domain.request import Request
from engine.errors import MatineeError
from engine.language.refine import refine

feature = Feature()

LARGEST_PARTY = 30


async def invited(turn: Turn, token: str) -> list[Reply]:
    night = await _night(turn, token)
    turn.remember(awaiting="party-place", about=night.token, request=Request(), shown=())
    return [view.where_from(night, turn.preferences.places)]


@feature.on(Trigger.TEXT, "party-place")
@feature.on(Trigger.LOCATION, "party-place")
async def place_given(turn: Turn) -> list[Reply]:
    if turn.event.point:
        return await _join(turn, turn.dialogue.about, shared_place(turn, turn.event.point))
    text, change = turn.event.text, read(turn, turn.event.text)
    if turn.edition.gazetteer.exact(text):
        change = replace(change, place=text)
    else:
        turn.remember(request=refine(turn.dialogue.request, change, turn.now))
    words = change.place or change.mood_text.strip(" ,.!?") or text
    if change.place:
        turn.ask_for(mood=await feel(turn, change.mood_text))
    places = await find_places(turn, words)
    if len(places) > 1:
        return [questions.which_place(places, turn.offer(places=tuple(places)), button="party-place")]
    if not places:
        turn.remember(awaiting="party-place")
        return [questions.unknown_place(words, turn.edition.programme)]
    return await _join(turn, turn.dialogue.about, places[0])


@feature.button("party-place")
async def place_chosen(turn: Turn) -> list[Reply]:
    return await _join(turn, turn.dialogue.about, turn.chosen(turn.dialogue.places))


@feature.button("join-from")
async def saved_place_chosen(turn: Turn) -> list[Reply]:
    token, name = turn.parts(2)
    return await _join(turn, token, one_of(turn.preferences.places, name))


@feature.button("drop-out")
async def drop_out(turn: Turn) -> list[Reply]:
    turn.commit(leave, turn.event.text, turn.event.user_id)
    return [view.DROPPED_OUT]


async def _night(turn: Turn, token: str) -> Night:
    if night := await turn.services.database.read(find_night, turn.now, token=token):
        return night
    raise MatineeError("That group night is over. Send /tonight in the group to start another.")


async def _join(turn: Turn, token: str, place: Place) -> list[Reply]:
    night = await _night(turn, token)
    others = (await turn.services.database.read(guests_of, token)).keys()
    new = turn.event.user_id not in others
    if new and len(others) >= LARGEST_PARTY:
        raise MatineeError(f"That night is full: I can plan for {LARGEST_PARTY} people at most.")
    turn.ask_for(place=place)
    turn.ask_for(wishes=replace(turn.dialogue.request.wishes, unchecked=()))
    turn.commit(join, night, turn.event.user_id, turn.dialogue.request)
    told = [view.joined(night, turn.event.user_name, len(others) + 1)] if new else []
    return [view.you_are_in(night, place, turn.dialogue.request, turn.preferences), *told]
