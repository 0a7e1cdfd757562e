"""Throughput and memory of `matinee run` on the London evening, beside an echo bot.

The load lasts SERVING_MINUTES (default 1). It is as heavy as the bot can take, or else SERVING_RATE messages a second.
The listings are refreshed under the load: every ten minutes as usual, or every 20 seconds in a run too short for that.
The films file changes after the first quarter, so at least one refresh works everything out again.
A run of three minutes or more also has a retraining. The hour of the targets is SERVING_MINUTES=60 SERVING_RATE=60.
"""

import asyncio
import itertools
import os
import random
import re
import shutil
import time
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.figure import Figure
from benchmarks.london import LISTINGS, MESSAGES, REPLAY
from benchmarks.recommend import add_crowd
from bot.jobs.refresh import FRESH_FOR
from bot.settings import Settings
from bot.store.queues import leases
from bot.store.sql.database import open_database
from tests.support.serving import Process, running
from tests.support.telegram import Telegram
from tests.support.telegram_people import TelegramUser

CHATS = 1000
AT_ONCE = 32  # Chats that are waiting for an answer at any moment.
ROUND_TRIP_SECONDS = 0.05
TELEGRAM_CEILING = 30
PEER_SECONDS = 10
RETRAINS_FROM_MINUTES = 3
RATERS = 2000
REFRESHES = "matinee_stage_seconds_countrefresh"
ECHO_BOT = """
import os
from telegram.ext import Application, MessageHandler

async def echo(update, _):
    await update.message.reply_text(update.message.text)

url = os.environ["MATINEE_TELEGRAM_URL"] + "/bot"
application = Application.builder().token(os.environ["MATINEE_TELEGRAM_TOKEN"]).base_url(url).build()
application.add_handler(MessageHandler(None, echo))
print("serving as an echo", flush=True)
application.run_polling()
"""
# The metrics count the loop's delays, but do not give the longest.
BOT = """
from bot.cli.main import main
from bot.jobs import refresh
from bot.ops.metrics import loop_lag

def observe(seconds, count=loop_lag.observe):
    count(seconds)
    if seconds > 0.01:
        print(f"late by {{seconds:.3f}}\\n", end="", flush=True)

loop_lag.observe = observe
refresh.FRESH_FOR *= {lasts}
main()
"""


@dataclass
class Load:
    """Each message is a new request from somewhere in inner London."""

    people: list[TelegramUser]
    chance: random.Random = field(default_factory=lambda: random.Random(0))
    waits: list[float] = field(default_factory=list)
    with_picks: int = 0
    seconds: float = 0

    async def run(self, seconds: float, rate: float = 0) -> "Load":
        started = time.monotonic()
        async with asyncio.TaskGroup() as group:
            if rate:
                for number, person in zip(range(round(seconds * rate)), itertools.cycle(self.people)):
                    await asyncio.sleep(started + number / rate - time.monotonic())
                    group.create_task(self._ask(person))
            else:
                for lane in range(AT_ONCE):
                    group.create_task(self._keep_asking(self.people[lane::AT_ONCE], until=started + seconds))
        self.seconds += seconds if rate else time.monotonic() - started
        return self

    async def _keep_asking(self, chats: list[TelegramUser], until: float) -> None:
        for person in itertools.takewhile(lambda _: time.monotonic() < until, itertools.cycle(chats)):
            await self._ask(person)

    async def _ask(self, person: TelegramUser) -> None:
        place = f"{self.chance.uniform(51.47, 51.56):.4f},{self.chance.uniform(-0.2, -0.04):.4f}"
        person.chat.history.clear()  # An hour's would slow this process down.
        person.chat.messages.clear()
        asked = time.monotonic()
        answer = await person.ask(f"/tonight {self.chance.choice(MESSAGES)} near {place}")
        self.waits.append(answer.at - asked)
        self.with_picks += "leave by" in answer.text


def run() -> list[Figure]:
    if not LISTINGS.is_dir():
        return [Figure("Serving", f"not run: no listings at {LISTINGS}")]
    return asyncio.run(_measure(float(os.environ.get("SERVING_MINUTES", 1)), float(os.environ.get("SERVING_RATE", 0))))


async def _measure(minutes: float, rate: float) -> list[Figure]:
    async with Telegram(delay=ROUND_TRIP_SECONDS) as telegram, running(telegram, ("-c", ECHO_BOT)):
        await telegram.person().ask("hello")
        echo = await Load([telegram.person() for _ in range(CHATS)]).run(PEER_SECONDS)

    with TemporaryDirectory() as home:
        if minutes >= RETRAINS_FROM_MINUTES:
            await _plan_retraining(Path(home), after_seconds=20 * minutes)
        films = shutil.copyfile(LISTINGS / "films.csv", Path(home, "films.csv"))
        settings = REPLAY | {"home": home, "films_file": films}
        environment = {f"MATINEE_{name.upper()}": str(value) for name, value in settings.items()}
        command = ("-c", BOT.format(lasts=int(timedelta(minutes=minutes) > FRESH_FOR)), "run")
        async with Telegram(delay=ROUND_TRIP_SECONDS) as telegram, running(telegram, command, **environment) as bot:
            load = Load([telegram.person() for _ in range(CHATS)])
            await load.people[0].ask("/start")
            # The second refresh reads every synopsis, which an installation does only once.
            while (await _metrics(bot)).get(REFRESHES, 0) < 2:  # noqa: ASYNC110
                await asyncio.sleep(1)
            await Load(load.people, random.Random(1)).run(5)
            readings, logged = [await _metrics(bot)], len(bot.log)
            for quarter in range(4):
                if quarter == 1:
                    films.touch()
                await load.run(minutes * 15, rate)
                readings.append(await _metrics(bot))
    return _figures(load, echo, readings, bot.log[logged:], minutes, rate)


async def _plan_retraining(home: Path, after_seconds: float) -> None:
    with open_database(Settings(_env_file=None, home=home)) as database:
        await database.transact(add_crowd, [], RATERS)
        await database.transact(leases.hold, "sweep:retraining", "benchmark", after_seconds)


def _figures(
    load: Load, echo: Load, readings: list[dict[str, float]], log: str, minutes: float, steady: float
) -> list[Figure]:
    answers, p99 = len(load.waits), float(np.percentile(load.waits, 99))
    rate, echo_rate = answers / load.seconds, len(echo.waits) / echo.seconds
    spent = {name: readings[-1][name] - before for name, before in readings[0].items()}
    delays = np.array(re.findall(r"late by ([\d.]+)", log), dtype=float)
    memory = [reading["process_resident_memory_bytes"] / 2**20 for reading in readings]
    return [
        Figure(
            f"Recommendations a second through `matinee run`: {CHATS:,} chats, "
            + ("at a steady rate" if steady else f"{AT_ONCE} waiting at a time"),
            f"{rate:.0f} ({1000 * spent['process_cpu_seconds_total'] / answers:.1f} ms of CPU each; "
            f"{load.with_picks / answers:.0%} had picks)",
            f"echo bot on python-telegram-bot's defaults: {echo_rate:.0f}; Telegram's ceiling: {TELEGRAM_CEILING}",
            "twice the ceiling",
            rate >= 2 * TELEGRAM_CEILING,
        ),
        Figure("Message to answer under that load, p99", f"{p99:.2f} s", target="under 1 s", met=p99 < 1),
        Figure(
            "The event loop's longest delay",
            f"{1000 * delays.max(initial=0):.0f} ms; {(delays > 0.05).sum()} over 50, {(delays > 0.1).sum()} over 100",
            f"{spent[REFRESHES]:.0f} refreshes; " + next(iter(re.findall(r'retraining: [^"]*', log)), "no retraining"),
            "100 ms",
            not (delays > 0.1).any(),
        ),
        Figure(
            f"Memory at the start, and after each quarter of {minutes:g} min of that load",
            ", ".join(f"{megabytes:.0f}" for megabytes in memory) + " MB",
            target="after an hour: under 500 MB, and flat",
            met=memory[-1] < 500 and memory[-1] < memory[2] * 1.05 if minutes >= 60 else None,
        ),
    ]


async def _metrics(bot: Process) -> dict[str, float]:
    _, text = await bot.get("/metrics")
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {sample.name + "".join(sample.labels.values()): sample.value for sample in samples}
