"""Favourite and excluded cinemas and chains."""

import re

from bot.features.asking import message
from bot.features.settings.pages import page
from bot.messages.event import Trigger
from bot.messages.reply import Reply
from bot.services.conversation.new_requests import is_new_request, may_be_a_request
from bot.services.conversation.understanding import read_message
from bot.services.turn import Feature, Turn, one_of
from bot.views.account import typed_settings as view
from engine.identity.index import short_id
from engine.identity.titles import loose_key

feature = Feature()

MOST_AT_ONCE = 20


@feature.button("cinemas")
async def ask_cinemas(turn: Turn) -> list[Reply]:
    question = one_of(view.WHICH_CINEMAS, turn.event.text)
    turn.remember(awaiting="cinemas", about=turn.event.text)
    return [question]


@feature.on(Trigger.TEXT, "cinemas")
async def cinemas_given(turn: Turn) -> list[Reply]:
    if is_new_request(turn):
        return await message(turn)
    typed = [name.strip() for name in re.split("[,;\n]", turn.event.text)[:MOST_AT_ONCE] if name.strip()]
    found = {name: _cinemas_in(turn, name) for name in typed}
    named, unknown = frozenset().union(*found.values()), [name for name in typed if not found[name]]
    if not named and may_be_a_request(turn) and not read_message(turn, turn.event.text).place:
        return await message(turn)
    liked, excluded = turn.preferences.favourite_cinemas - named, turn.preferences.excluded_cinemas - named
    if turn.dialogue.about == "favourite":
        turn.prefer(favourite_cinemas=liked | named, excluded_cinemas=excluded)
    else:
        turn.prefer(favourite_cinemas=liked, excluded_cinemas=excluded | named)
    missed = view.unknown_cinemas(unknown, turn.dialogue.about, turn.snapshot.programme)
    return [page(turn, "cinemas"), *([missed] if unknown else [])] if named else [missed]


@feature.button("drop-cinema")
async def drop_cinema(turn: Turn) -> list[Reply]:
    liked, excluded = turn.preferences.favourite_cinemas, turn.preferences.excluded_cinemas
    gone = {name for name in liked | excluded if short_id(name) == turn.event.text}
    turn.prefer(favourite_cinemas=liked - gone, excluded_cinemas=excluded - gone)
    return [page(turn, "cinemas")]


def _cinemas_in(turn: Turn, words: str) -> frozenset[str]:
    """Here a name is expected, so one that is also an everyday word counts too."""
    names = {
        name for cinema in turn.snapshot.programme.cinemas.values() for name in (cinema.name, cinema.chain) if name
    }
    keys = {loose_key(part) for part in (words, *re.split(r" (?:and|&) ", words))}
    wishes = read_message(turn, f"at {words}").wishes
    return wishes.cinemas | wishes.no_cinemas | {name for name in names if loose_key(name) in keys}
