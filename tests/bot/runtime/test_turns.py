"""Order, failures and limits, through the loopback Telegram."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import text

from bot.messages.event import Event, Trigger
from bot.messages.outcome import deferred
from bot.runtime import turn, worker
from bot.runtime.intake import TOO_MANY_MESSAGES, TOO_MANY_UPLOADS
from bot.settings import Settings
from bot.store.queues import chats, inbox
from bot.store.sql.database import open_database
from engine.errors import ProviderError
from tests.support.databases import count_rows
from tests.support.serving import in_process
from tests.support.telegram import Telegram
from tests.support.toy_app import app_of, open_toy, say, stored_notes


@pytest.fixture
async def telegram(monkeypatch):
    monkeypatch.setattr(turn, "RETRY_PAUSES", (0.01, 0.01))
    async with Telegram() as telegram:
        yield telegram


async def test_a_slow_chat_stays_in_order_and_holds_up_no_other(telegram):
    released = asyncio.Event()

    async def respond(event):
        if event.text == "slow":
            await released.wait()
        return say(event.text)

    async with in_process(telegram, app_of(respond)):
        ana, ben = telegram.person(), telegram.person()
        await ana.say("slow")
        await ana.say("quick")
        await ben.ask("hello")
        assert ana.texts == []
        released.set()
        await ana.reply("quick")

    assert ana.texts == ["slow", "quick"]


async def test_an_update_delivered_twice_is_applied_once(telegram, database_url):
    ana = telegram.person()
    async with in_process(telegram, open_toy, database_url=database_url):
        update = await ana.say("/note once")
        telegram.push(update)
        await ana.reply()
        await telegram.confirmed()
    telegram.push(update)
    async with in_process(telegram, open_toy, database_url=database_url) as served:
        await ana.ask("after a restart")

        assert await served.database.read(stored_notes) == [(ana.id, "once")]
    assert len(ana.texts) == 2


async def test_updates_whose_ids_start_again_are_not_discarded(telegram, monkeypatch):
    monkeypatch.setattr("bot.transport.telegram.polling.WAIT_SECONDS", 0)
    async with in_process(telegram, open_toy):
        await (ana := telegram.person()).ask("before the quiet week")
        await telegram.confirmed()
        await asyncio.sleep(0.1)
        telegram.push({"update_id": 7, "message": ana.chat.envelope(7, ana.user) | {"text": "after it"}})

        await ana.reply("after it")


@pytest.mark.parametrize("fault", ["raises", "hangs", "bad change"])
async def test_an_update_that_keeps_failing_gets_an_apology_and_changes_nothing(telegram, monkeypatch, fault):
    monkeypatch.setattr(turn, "TURN_SECONDS", 0.05)

    async def respond(event):
        if event.text == "raises":
            raise KeyError
        if event.text == "hangs":
            await asyncio.Event().wait()
        if event.text == "bad change":
            return say("saved", deferred(chats.block, 1, served.clock()), lambda c: c.execute(text("nonsense")))
        return say("fine")

    async with in_process(telegram, app_of(respond)) as served:
        await (ana := telegram.person()).say(fault)
        await ana.ask("next", containing="fine")

        assert ana.texts == [turn.APOLOGY, "fine"]
        assert await served.database.read(count_rows, chats.blocked_chats) == 0


async def test_a_passing_fault_is_retried_and_our_own_error_is_the_reply(telegram):
    faults = [ConnectionError(), None, ProviderError("Listings <today> are down."), None]

    async def respond(event):
        if fault := faults.pop(0):
            raise fault
        return say("fine")

    async with in_process(telegram, app_of(respond)):
        ana = telegram.person()
        assert [(await ana.ask("hello")).text for _ in range(2)] == ["fine", "Listings <today> are down."]


async def test_an_update_that_kills_its_workers_is_set_aside(telegram):
    ana = telegram.person()
    with open_database(Settings()) as database:
        await database.write(deferred(inbox.add, Event(Trigger.TEXT, ana.id, ana.id)))
        for death in range(worker.MAX_CLAIMS):
            await database.transact(inbox.claim, f"worker {death}", [], 1)

    async with in_process(telegram, open_toy):
        assert (await ana.reply()).text == turn.APOLOGY


async def test_a_flood_gets_one_notice_spares_others_and_passes(telegram):
    async with in_process(telegram, open_toy, messages_per_minute=3) as served:
        ana, ben = telegram.person(), telegram.person()
        for number in range(10):
            await ana.say(str(number))
        await ben.ask("hello")
        served.clock.advance(timedelta(minutes=1))
        await ana.ask("later", containing="later")

    assert sorted(ana.texts) == [TOO_MANY_MESSAGES, "text 0", "text 1", "text 2", "text later"]


async def test_too_many_uploads_stop_only_uploads(telegram):
    async with in_process(telegram, open_toy, uploads_per_hour=1):
        ana = telegram.person()
        for _ in range(3):
            await ana.send_document("a.csv", b"x")
        await ana.ask("hello", containing="hello")

    assert sorted(ana.texts) == [TOO_MANY_UPLOADS, "document", "text hello"]


async def test_a_private_bot_tells_a_stranger_their_id_once(telegram):
    ana, stranger = telegram.person(), telegram.person()
    async with in_process(telegram, open_toy, allowed_users=f"1, {ana.id}") as served:
        for _ in range(3):
            await stranger.say("/note let me in")
        await ana.ask("/note mine")

        assert await served.database.read(stored_notes) == [(ana.id, "mine")]
    assert [str(stranger.id) in notice for notice in stranger.texts] == [True]
