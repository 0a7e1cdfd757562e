"""`matinee run` as an operator meets it: signals, outages, several workers and its logs."""

import asyncio
import json
import signal
import socket

import aiohttp
import pytest

from bot.settings import Settings
from bot.transport.telegram.client import open_bot, sign_in
from bot.transport.telegram.webhook import SECRET_HEADER
from engine.errors import MatineeError
from tests.support.databases import disk_full, postgres_away
from tests.support.serving import Process, in_process, running
from tests.support.telegram import TOKEN, Telegram
from tests.support.telegram_people import eventually
from tests.support.toy_app import TOY_RUN, open_toy, stored_notes

on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


@pytest.fixture
async def telegram():
    async with Telegram() as telegram:
        yield telegram


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def test_sigterm_finishes_the_work_in_hand_and_a_second_run_on_sqlite_is_refused(telegram):
    async with running(telegram, TOY_RUN) as bot:
        await (second := Process(telegram.environment, TOY_RUN)).start()
        assert await second.exit_code() == 1
        assert "already running" in second.log
        assert second.log.count("\n") == 1

        await (ana := telegram.person()).say("/slow 0.5")
        await ana.say("/note behind it")
        await telegram.confirmed()
        assert await bot.stop() == 0

    assert ana.texts == ["command slow 0.5", "noted behind it"]


async def test_logs_and_metrics_hold_no_token_text_or_coordinate(telegram):
    async with running(telegram, TOY_RUN, MATINEE_LOG_LEVEL="DEBUG") as bot:
        ana = telegram.person("Anastasia")
        await ana.ask("/fail my private words")
        await ana.share_location(51.53219, -0.10587)
        await ana.reply()
        telegram.push({"message": {"text": "my private words"}})
        await ana.ask("my private words")
        (health, _), (_, metrics) = await bot.get("/healthz"), await bot.get("/metrics")
        await bot.stop()

    errors = [error for line in bot.log.splitlines() for error in json.loads(line).get("errors", ())]
    assert "ValueError" in {error["type"] for error in errors}
    assert "could not be read" in bot.log
    assert (health, 'matinee_turns_total{result="failed",trigger="location"} 1.0' in metrics) == (200, True)
    for secret in (TOKEN.partition(":")[2], "private words", "51.53219", "0.10587", "Anastasia"):
        assert secret not in bot.log + metrics


async def test_a_full_disk_or_a_database_that_is_away_loses_nothing(telegram, database, database_url):
    async with running(telegram, TOY_RUN, MATINEE_DATABASE_URL=database_url) as bot:
        await (ana := telegram.person()).say("/slow 1")
        await ana.say("/remind during")
        await telegram.confirmed()
        with postgres_away(database_url) if database_url.startswith("postgres") else disk_full(bot.pid):
            await ana.say("/note during")
            await eventually(lambda: "the database is unavailable" in bot.log)
            await asyncio.sleep(1.5)
            assert telegram.pending  # Telegram has not been told that it arrived.
            assert (await bot.get("/healthz"))[0] == 503
        await eventually(lambda: len(ana.texts) == 4)

    assert sorted(ana.texts) == ["command slow 1", "noted during", "reminder during", "will do"]
    database.engine.dispose()
    assert sorted(text for _, text in await database.read(stored_notes)) == ["during", "reminded during"]


async def test_a_webhook_is_registered_checks_its_secret_and_applies_an_update_once(telegram):
    port = free_port()
    url = f"http://127.0.0.1:{port}/hook"
    async with in_process(telegram, open_toy, webhook_url=url, webhook_port=port) as served:
        ana = telegram.person()
        telegram.push(await ana.say("/note once"))
        await telegram.confirmed()
        forged = {"update_id": 1, "message": ana.chat.envelope(1, ana.user) | {"text": "/note forged"}}
        statuses = []
        for secret, body in (("", forged), ("guess é", forged), (telegram.webhook["secret_token"], None)):
            async with aiohttp.request("POST", url, json=body, headers={SECRET_HEADER: secret}) as response:
                statuses.append(response.status)
        await ana.ask("done", containing="done")

        assert statuses == [403, 403, 400]
        assert await served.database.read(stored_notes) == [(ana.id, "once")]
        assert telegram.calls["getUpdates"] == 0

    async with in_process(telegram, open_toy):
        await ana.ask("back to polling")


@on_postgres
async def test_a_frozen_leader_is_replaced_and_does_no_harm_when_it_wakes(telegram, database, database_url):
    shared = {"MATINEE_DATABASE_URL": database_url, "MATINEE_TAKEOVER_SECONDS": "3"}
    async with running(telegram, TOY_RUN, **shared) as first:
        await (ana := telegram.person()).say("/slow 2")
        await ana.say("/note after")
        await telegram.confirmed()
        await database.write(lambda _: first.send_signal(signal.SIGSTOP))  # At a moment when it holds no lock.
        async with running(telegram, TOY_RUN, **shared):
            await ana.reply("noted after")
            first.send_signal(signal.SIGCONT)
            await eventually(lambda: "no longer leading" in first.log)
            await ana.ask("/note last")

    assert ana.texts == ["command slow 2", "noted after", "noted last"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"telegram_token": None}, "MATINEE_TELEGRAM_TOKEN is not set"),
        ({"telegram_token": "123:wrong"}, "Telegram refused MATINEE_TELEGRAM_TOKEN"),
        ({"telegram_url": None}, "MATINEE_OFFLINE=1"),
    ],
)
async def test_a_bad_set_up_is_explained(telegram, given, message):
    with pytest.raises(MatineeError, match=message):
        async with open_bot(Settings(**{"telegram_token": TOKEN, "telegram_url": telegram.url} | given)) as bot:
            await sign_in(bot)
