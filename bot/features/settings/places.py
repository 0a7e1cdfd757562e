"""Saved places: home, work, and a few with names of the user's own."""

import re
from dataclasses import replace

from bot.features.asking import message
from bot.features.settings.pages import page
from bot.messages.event import Trigger
from bot.messages.reply import LOCATION_BUTTON_LABEL, Reply
from bot.services.conversation.new_requests import is_new_request
from bot.services.conversation.understanding import read_message
from bot.services.locating import find_places, place_to_keep
from bot.services.turn import Feature, StaleButtonError, Turn
from bot.views.account import typed_settings as view
from bot.views.picks import questions
from engine.domain.place import Place
from engine.fingerprint.wishes.phrases import read_phrase
from engine.language.change import Intent
from engine.language.wishes.lexicon import REPLIES

feature = Feature()

LONGEST_NAME_BYTES = 24  # It travels in buttons.
_NAME = re.compile(r"[^\W\d_][\w' -]*")
_ABOUT = "place:"  # Other questions use the dialogue's `about` too.


@feature.button("save-place")
async def ask_place(turn: Turn) -> list[Reply]:
    if not turn.event.text:
        turn.remember(awaiting="place-name")
        return [view.WHAT_NAME]
    if turn.event.text not in (*view.USUAL_PLACES, *turn.preferences.places):
        raise StaleButtonError
    return _ask_where(turn, turn.event.text)


@feature.on(Trigger.TEXT, "place-name")
async def name_given(turn: Turn) -> list[Reply]:
    name = " ".join(turn.event.text.replace("’", "'").casefold().split()).strip(".!?")
    name = re.sub("^(the|my) ", "", name)
    is_a_noun = " " not in name and (name,) not in REPLIES  # What kind of message one word is, is only a guess.
    if not is_a_noun and is_new_request(turn):
        return await message(turn)
    change = replace(read_message(turn, name), intent=Intent.RECOMMEND, question=None)
    # Any noun could be a film's subject, so only the words that are known wishes stand in the way.
    known = frozenset(words for words in change.wishes.described if read_phrase(words).is_known)
    means_nothing_else = replace(change, place=None, wishes=replace(change.wishes, described=known)).is_empty
    if _NAME.fullmatch(name) and len(name.encode()) <= LONGEST_NAME_BYTES and means_nothing_else:
        return _ask_where(turn, name)
    return [view.BAD_NAME]


@feature.on(Trigger.TEXT, "saved-place")
@feature.on(Trigger.LOCATION, "saved-place")
async def place_given(turn: Turn) -> list[Reply]:
    if turn.event.point:
        return _keep(turn, await place_to_keep(turn, turn.event.point))
    text, change = turn.event.text.strip(), read_message(turn, turn.event.text)
    if text == LOCATION_BUTTON_LABEL:
        turn.remember(awaiting="saved-place")
        return [questions.LOCATION_FAILED]
    if not turn.snapshot.gazetteer.exact(text) and is_new_request(turn):
        return await message(turn)
    places = await find_places(turn, change.place or text)
    if len(places) > 1:
        return [questions.which_place(places, turn.offer(places=tuple(places)), button="saved-place")]
    if places:
        return _keep(turn, places[0])
    if not replace(change, place=None).is_empty:
        return await message(turn)
    turn.remember(awaiting="saved-place")
    return [questions.unknown_place(text, turn.snapshot.programme)]


@feature.button("saved-place")
async def place_chosen(turn: Turn) -> list[Reply]:
    return _keep(turn, turn.chosen(turn.dialogue.places))


@feature.button("drop-place")
async def drop_place(turn: Turn) -> list[Reply]:
    turn.prefer(places={name: place for name, place in turn.preferences.places.items() if name != turn.event.text})
    return [page(turn, "places")]


def _ask_where(turn: Turn, name: str) -> list[Reply]:
    if len({*turn.preferences.places, *view.USUAL_PLACES, name}) > view.MOST_PLACES:
        return [view.TOO_MANY_PLACES]
    turn.remember(awaiting="saved-place", about=_ABOUT + name)
    return [view.where_is(name)]


def _keep(turn: Turn, place: Place) -> list[Reply]:
    if not turn.dialogue.about.startswith(_ABOUT):
        raise StaleButtonError
    turn.prefer(places={**turn.preferences.places, turn.dialogue.about.removeprefix(_ABOUT): place})
    return [page(turn, "places")]
