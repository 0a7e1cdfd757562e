"""Runs a piece of a feature for the person at the terminal, outside any conversation."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.clock import Clock
from bot.messages.event import LOCAL_USER, Event, Trigger
from bot.ops.logs import start_logging
from bot.services.turn import Turn
from bot.settings import load_settings
from bot.store.people.dialogues import Dialogue
from bot.store.people.preferences import load_person
from bot.store.sql.database import open_database
from bot.wiring.services import wire
from engine.errors import MatineeError


@asynccontextmanager
async def local_turn() -> AsyncIterator[Turn]:
    """It has the local user's taste and settings, and none of the chat's dialogue. Nothing is saved by itself."""
    gc.disable()  # The process ends with this turn.
    settings = load_settings()
    start_logging(settings, quiet=True)
    with open_database(settings) as database:
        async with wire(settings, database, Clock(settings.now), serving=False) as wired:
            snapshot, person = await wired.refresher.current(), await database.read(load_person, LOCAL_USER)
            if snapshot.problem:
                raise MatineeError(snapshot.problem)
            yield Turn(Event(Trigger.TEXT, LOCAL_USER, LOCAL_USER), wired.services, snapshot, person, Dialogue())
