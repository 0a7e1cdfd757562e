"""Throughput and memory of `matinee run` on the London evening, beside an echo bot.

The load lasts SERVING_MINUTES (default 1). Set it to 60 for the memory target. The listings are rebuilt under
the load: every ten minutes as usual, or every 20 seconds in a run too short for that.
"""

import asyncio
import itertools
import os
import random
import time
from dataclasses import dataclass
from datetime import timedelta
from tempfile import TemporaryDirectory

import numpy as np
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.figure import Figure
from benchmarks.london import LISTINGS, MESSAGES, REPLAY
from bot.jobs.refresh import FRESH_FOR
from tests.support.serving import MATINEE_RUN, Process, running
from tests.support.telegram import Telegram
from tests.support.telegram_people import TelegramUser

CHATS = 1000
AT_ONCE = 32  # Chats that are waiting for an answer at any moment.
ROUND_TRIP_SECONDS = 0.05
TELEGRAM_CEILING = 30
PEER_SECONDS = 10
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
ALWAYS_STALE = "import bot.jobs.refresh as refresh; refresh.FRESH_FOR *= 0; from bot.cli.main import main; main()"


@dataclass(frozen=True)
class Load:
    waits: list[float]
    with_picks: int
    seconds: float


def run() -> list[Figure]:
    if not LISTINGS.is_dir():
        return [Figure("Serving", f"not run: no listings at {LISTINGS}")]
    return asyncio.run(_measure(float(os.environ.get("SERVING_MINUTES", 1))))


async def _measure(minutes: float) -> list[Figure]:
    async with Telegram(delay=ROUND_TRIP_SECONDS) as telegram, running(telegram, ("-c", ECHO_BOT)):
        await telegram.person().ask("hello")
        echo = await _load([telegram.person() for _ in range(CHATS)], PEER_SECONDS)
    echo_rate = len(echo.waits) / echo.seconds

    with TemporaryDirectory() as home:
        environment = {f"MATINEE_{name.upper()}": str(value) for name, value in (REPLAY | {"home": home}).items()}
        command = MATINEE_RUN if timedelta(minutes=minutes) > FRESH_FOR else ("-c", ALWAYS_STALE, "run")
        async with Telegram(delay=ROUND_TRIP_SECONDS) as telegram, running(telegram, command, **environment) as bot:
            people = [telegram.person() for _ in range(CHATS)]
            await people[0].ask("/start")
            await _load(people, 5)
            readings, loads = [await _metrics(bot)], []
            for _ in range(4):
                loads.append(await _load(people, minutes * 15))
                readings.append(await _metrics(bot))

    waits, seconds = [wait for load in loads for wait in load.waits], sum(load.seconds for load in loads)
    rate, p99 = len(waits) / seconds, float(np.percentile(waits, 99))
    spent = {name: readings[-1][name] - before for name, before in readings[0].items()}
    blocks = spent["matinee_loop_lag_seconds_count"] - spent["matinee_loop_lag_seconds_bucket0.05"]
    memory = [reading["process_resident_memory_bytes"] / 2**20 for reading in readings[1:]]
    return [
        Figure(
            f"Recommendations a second through `matinee run`: {CHATS:,} chats, {AT_ONCE} waiting at a time",
            f"{rate:.0f} ({1000 * spent['process_cpu_seconds_total'] / len(waits):.1f} ms of CPU each; "
            f"{sum(load.with_picks for load in loads) / len(waits):.0%} had picks)",
            f"echo bot on python-telegram-bot's defaults: {echo_rate:.0f}; Telegram's ceiling: {TELEGRAM_CEILING}",
            "4 times the first, twice the second",
            rate >= max(4 * echo_rate, 2 * TELEGRAM_CEILING),
        ),
        Figure("Message to answer under that load, p99", f"{p99:.2f} s", target="under 1 s", met=p99 < 1),
        Figure("Times that the event loop woke over 50 ms late", f"{blocks:.0f}"),
        Figure(
            f"Memory at each quarter of {minutes:g} min of that load",
            ", ".join(f"{megabytes:.0f}" for megabytes in memory) + " MB",
            target="after an hour: under 500 MB, and flat",
            met=memory[-1] < 500 and memory[-1] < memory[1] * 1.05 if minutes >= 60 else None,
        ),
    ]


async def _load(people: list[TelegramUser], seconds: float) -> Load:
    """The chats take turns. Each sends a new request from somewhere in inner London, and waits for its answer."""
    chance, started, waits, picked = random.Random(len(people[0].texts)), time.monotonic(), [], []

    async def keep_asking(chats: list[TelegramUser]) -> None:
        for person in itertools.cycle(chats):
            place = f"{chance.uniform(51.47, 51.56):.4f},{chance.uniform(-0.2, -0.04):.4f}"
            asked = time.monotonic()
            answer = await person.ask(f"/tonight {chance.choice(MESSAGES)} near {place}")
            waits.append(answer.at - asked)
            picked.append("leave by" in answer.text)
            if answer.at > started + seconds:
                return

    await asyncio.gather(*(keep_asking(people[lane::AT_ONCE]) for lane in range(AT_ONCE)))
    return Load(waits, sum(picked), time.monotonic() - started)


async def _metrics(bot: Process) -> dict[str, float]:
    _, text = await bot.get("/metrics")
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {sample.name + "".join(sample.labels.values()): sample.value for sample in samples}
