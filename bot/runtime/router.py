"""Hands each event to the conversation that it belongs to."""

import asyncio

from sqlalchemy import Connection

from bot.features import (
    accounts,
    adjusting,
    afterwards,
    asking,
    cards,
    going,
    group_night,
    importing,
    joining,
    lists,
    plans,
    pointing,
    privacy,
    questions,
    rating,
    settings,
    taste,
    watchlist,
    welcome,
)
from bot.messages.event import Event, Trigger
from bot.messages.outcome import Outcome
from bot.services.conversation.edits import remember_for_an_edit, rewind_dialogue, undo_stored
from bot.services.turn import Handler, Services, Turn
from bot.store.people.dialogues import Dialogue, load_dialogue
from bot.store.people.preferences import Person, load_person
from bot.views.taste.rating import taken_back

_MODULES = (
    asking,
    adjusting,
    cards,
    pointing,
    questions,
    lists,
    going,
    plans,
    afterwards,
    rating,
    taste,
    importing,
    watchlist,
    settings,
    accounts,
    group_night,
    joining,
    privacy,
    welcome,
)


def _menu(*, in_groups: bool) -> dict[str, str]:
    features = (module.feature for module in _MODULES if module.feature.in_groups == in_groups)
    return {command: description for feature in features for command, description in feature.menu.items()}


MENU, GROUP_MENU = _menu(in_groups=False), _menu(in_groups=True)
_HANDLERS = {
    (module.feature.in_groups, *key): handler for module in _MODULES for key, handler in module.feature.handlers.items()
}


async def respond(event: Event, services: Services) -> Outcome:
    undone = await undo_stored(event, services)
    turn = await begin(event, services)
    async with services.starting:  # Turns that arrive together start one by one, or they would hold up the loop.
        await asyncio.sleep(0)
    rewind_dialogue(turn)
    met = turn.dialogue
    handler = _route(event, met.awaiting)
    if event.trigger not in (Trigger.JOB, Trigger.OTHER):
        turn.remember(awaiting="")  # A question waits for one message only, so nobody is ever stuck in it.
    replies = await handler(turn)
    remember_for_an_edit(turn, met)
    return Outcome((*([taken_back(undone)] if undone else ()), *replies), turn.changes())


async def begin(event: Event, services: Services) -> Turn:
    def state(connection: Connection) -> tuple[Person, Dialogue]:
        return load_person(connection, event.user_id), load_dialogue(connection, event.chat_id, services.clock())

    return Turn(event, services, await services.snapshot(), *await services.database.read(state))


def _route(event: Event, awaiting: str) -> Handler:
    if event.trigger in (Trigger.COMMAND, Trigger.BUTTON, Trigger.JOB):
        names = [event.name]
    else:
        names = [""] if event.forwarded and event.trigger is Trigger.TEXT else [awaiting, ""]
    found = (_HANDLERS.get((event.in_group, event.trigger, name)) for name in names)
    return next(filter(None, found), welcome.not_understood)
