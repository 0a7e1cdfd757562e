"""Starts the bot against the loopback Telegram: inside the test's own process, or as `matinee run`."""

import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from bot.clock import Clock
from bot.settings import Settings
from bot.store.sql.database import Database
from bot.transport.telegram.client import open_bot, sign_in
from bot.transport.telegram.server import Server
from tests.support.databases import open_quickly
from tests.support.telegram_people import PATIENCE, eventually

ROOT = Path(__file__).resolve().parents[2]
MATINEE_RUN = ("-c", "from bot.cli.main import main; main()", "run")


@dataclass
class Served:
    settings: Settings
    database: Database
    clock: Clock  # `advance` it, and jobs fall due within a second.


@asynccontextmanager
async def in_process(telegram, open_app, **overrides):
    """Serve `open_app(settings, database, clock)`. The keywords are settings, as in `uploads_per_hour=2`."""
    aimed = {name.removeprefix("MATINEE_").lower(): value for name, value in telegram.environment.items()}
    settings = Settings(**aimed | overrides)
    clock, stop = Clock(settings.now), asyncio.Event()
    with open_quickly(settings) as database:
        async with open_bot(settings) as bot, open_app(settings, database, clock) as app:
            await sign_in(bot)
            serving = asyncio.create_task(Server(bot, app, database, settings, clock).serve(stop))
            try:
                yield Served(settings, database, clock)
            finally:
                stop.set()
                await serving


class Process:
    """A bot in a process of its own. `log` is all that it has printed, over every start."""

    def __init__(self, environment, arguments=MATINEE_RUN):
        self.environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment
        self.arguments = arguments
        self.log = ""

    async def start(self):
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        self._process = await asyncio.create_subprocess_exec(
            sys.executable, *self.arguments, env=self.environment, **pipes
        )
        self.pid, self._log_start = self._process.pid, len(self.log)
        self._reading = asyncio.create_task(self._read())

    async def ready(self):
        await eventually(lambda: "serving as" in self.log[self._log_start :] or self._reading.done())
        assert not self._reading.done(), self.log

    async def exit_code(self):
        await asyncio.wait_for(asyncio.shield(self._reading), PATIENCE)
        return await self._process.wait()

    def send_signal(self, number):
        with suppress(ProcessLookupError):
            self._process.send_signal(number)

    async def stop(self, number=signal.SIGTERM):
        self.send_signal(number)
        return await self.exit_code()

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def get(self, path):
        """The status and text of /healthz or /metrics."""
        port = re.findall(r"metrics on \S+ port (\d+)", self.log)[-1]
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
            return response.status, await response.text()

    async def _read(self):
        async for line in self._process.stdout:
            self.log += line.decode()


@asynccontextmanager
async def running(telegram, arguments=MATINEE_RUN, **environment):
    """`matinee run`, ready to answer. The keywords are added to its environment."""
    process = Process(telegram.environment | environment, arguments)
    await process.start()
    try:
        await process.ready()
        yield process
    finally:
        await process.kill()
