"""A tiny bot for testing the runtime. `python -m tests.support.toy_app` serves it as `matinee run` would.

It echoes each event. `/note X` stores X, `/remind X` sets a job, `/slow` takes a while, and `/fail` always fails.
"""

import asyncio
import html
import random
from contextlib import asynccontextmanager
from datetime import timedelta

from sqlalchemy import Column, MetaData, Table, Text, select

from bot.messages.event import Trigger
from bot.messages.outcome import Outcome, deferred
from bot.messages.reply import Reply
from bot.runtime.app import App
from bot.store.queues import jobs
from bot.store.sql.schema import Id, Serial

TOY_RUN = ("-m", "tests.support.toy_app")

# With no unique key, so that a turn applied twice would show.
notes = Table("notes", MetaData(), Column("id", Serial, primary_key=True), Column("who", Id), Column("text", Text))


def stored_notes(connection):
    return [tuple(row) for row in connection.execute(select(notes.c.who, notes.c.text).order_by(notes.c.id))]


def say(text, *changes, **fields):
    return Outcome((Reply(html.escape(text), **fields),), changes)


def app_of(respond, periodic_tasks=()):
    """An `open_app` for one function."""

    @asynccontextmanager
    async def open_app(settings, database, clock):
        yield App(respond, {"start": "Begin"}, periodic_tasks, clock, {"tonight": "Plan a film"})

    return open_app


@asynccontextmanager
async def open_toy(settings, database, clock):
    async def respond(event):
        match event.trigger, event.name:
            case Trigger.COMMAND, "note":
                await asyncio.sleep(random.random() / 50)
                row = {"who": event.user_id, "text": event.text}
                return say(f"noted {event.text}", lambda connection: connection.execute(notes.insert(), row))
            case Trigger.COMMAND, "remind":
                job = {"key": f"{event.chat_id}:{event.text}", "chat_id": event.chat_id, "user_id": event.user_id}
                due = clock() + timedelta(seconds=0.5)
                return say("will do", deferred(jobs.schedule, kind="remind", due=due, payload=event.text, **job))
            case Trigger.JOB, _:
                row = {"who": event.user_id, "text": f"reminded {event.text}"}
                return say(f"reminder {event.text}", lambda c: c.execute(notes.insert(), row), alert=True)
            case Trigger.COMMAND, "slow":
                await asyncio.sleep(float(event.text))
            case (Trigger.COMMAND, "fail") | (Trigger.LOCATION, _):
                raise ValueError(f"{event} with {settings.telegram_token.get_secret_value()}")
        return say(f"{event.trigger} {event.name} {event.text}".replace("  ", " "))

    await database.transact(notes.create, checkfirst=True)
    yield App(respond, {"note": "Keep a note"}, (), clock)


if __name__ == "__main__":
    import sys

    from bot.settings import load_settings
    from bot.transport.telegram.process import run
    from engine.errors import MatineeError

    try:
        run(load_settings(), open_toy)
    except MatineeError as error:
        sys.exit(f"matinee: {error}")
