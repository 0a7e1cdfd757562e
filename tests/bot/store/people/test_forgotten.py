import asyncio
import subprocess
from datetime import UTC, datetime

from sqlalchemy import select

from bot.messages.event import Event, Trigger
from bot.messages.outcome import deferred
from bot.settings import Settings
from bot.store.installation.budget import StoredBudget, spent_since
from bot.store.people.dialogues import Dialogue, save_dialogue
from bot.store.people.forgotten import forget, last_forgotten_at
from bot.store.queues import inbox, jobs
from bot.store.sql import writer
from bot.store.sql.database import open_database
from bot.store.sql.schema import all_tables
from tests.support.serving import in_process
from tests.support.telegram import Telegram
from tests.support.telegram_people import eventually
from tests.support.toy_app import app_of, say

NOW = datetime(2027, 1, 8, 19, tzinfo=UTC)
ANA, BEN = 5_000_000_001, 5_000_000_002


def on_disk(settings):
    # Another process reads them, as closing the file here would drop SQLite's locks on it.
    return subprocess.run(["cat", *settings.home.iterdir()], capture_output=True, check=True).stdout


def remind(user_id, payload):
    return deferred(jobs.schedule, key=payload, kind="k", chat_id=-1, user_id=user_id, due=NOW, payload=payload)


async def test_every_row_of_theirs_goes_and_nobody_elses(database):
    for user in (ANA, BEN):
        await StoredBudget(database, lambda: NOW, {"maps": 10}, 0.5).spend("maps", 1, user=str(user))
        job = Event(Trigger.JOB, user, user)
        await database.write(
            remind(user, str(user)), deferred(save_dialogue, user, Dialogue(), NOW), deferred(inbox.add, job)
        )

    await database.write(deferred(forget, ANA, NOW))

    rows = await database.read(lambda c: {t.name: str(c.execute(select(t)).all()) for t in all_tables()})
    assert [name for name in rows if str(ANA) in rows[name]] == []
    assert {name for name in rows if str(BEN) in rows[name]} == {"jobs", "dialogues", "inbox", "user_spending"}
    assert await database.read(spent_since, NOW.date()) == {"maps": 2}  # What was spent stays spent.
    assert await database.read(last_forgotten_at) == NOW


async def test_nothing_of_theirs_lingers_in_the_file_or_its_log():
    with open_database(settings := Settings()) as database:
        await database.write(remind(ANA, "a private matter"), remind(BEN, "somebody else's"))
        assert b"a private matter" in on_disk(settings)

        await database.write(deferred(forget, ANA, NOW))

        assert b"a private matter" not in on_disk(settings)
        assert b"somebody else's" in on_disk(settings)


async def test_the_goodbye_is_sent_a_later_message_is_answered_and_no_text_stays_on_disk(monkeypatch):
    monkeypatch.setattr(writer, "SCRUB_SECONDS", 0.05)

    async def respond(event):
        await asyncio.sleep(0.05)
        return say("goodbye", deferred(forget, event.user_id, NOW)) if event.name else say(f"re {event.text}")

    async with Telegram() as telegram, in_process(telegram, app_of(respond)) as served:
        ana = telegram.person()
        await ana.say("/forget")
        await ana.say("a private matter")
        await ana.reply("re ")

        assert ana.texts == ["goodbye", "re a private matter"]
        await eventually(lambda: b"private matter" not in on_disk(served.settings))
