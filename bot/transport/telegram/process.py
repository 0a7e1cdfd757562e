"""`matinee run` as a process: its lock, its signals and how it ends."""

import asyncio
import itertools
import logging
import signal
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from telegram import Bot
from telegram.error import TelegramError

from bot.clock import Clock
from bot.ops.logs import start_logging
from bot.runtime.app import App
from bot.runtime.waiting import backoff
from bot.settings import Settings
from bot.store.sql.database import Database, open_database
from bot.store.sql.exclusive import exclusive_lock
from bot.transport.telegram.client import asked_wait, open_bot, sign_in, telegram_address
from bot.transport.telegram.server import Server
from engine.errors import MatineeError

log = logging.getLogger(__name__)

OpenApp = Callable[[Settings, Database, Clock], AbstractAsyncContextManager[App]]

SIGN_IN_ATTEMPTS = 6


def run(settings: Settings, open_app: OpenApp) -> None:
    telegram_address(settings)
    start_logging(settings)
    with (
        exclusive_lock(settings, "stop it first, or move to PostgreSQL to run several"),
        open_database(settings) as database,
    ):
        try:
            asyncio.run(_serve(settings, database, open_app))
        except asyncio.CancelledError:
            log.info("stopped while starting")
        except Exception as error:
            cause: BaseException = error
            while isinstance(cause, BaseExceptionGroup):
                cause = cause.exceptions[0]
            if isinstance(cause, MatineeError):
                raise cause from None
            log.exception("stopped by a fault")  # Python's own traceback could quote a message or a key.
            raise MatineeError("stopped by a fault, which is logged above; queued work is kept") from None


async def _serve(settings: Settings, database: Database, open_app: OpenApp) -> None:
    clock, stop = Clock(settings.now), asyncio.Event()
    if starting := asyncio.current_task():
        _on_signal(starting.cancel)
    async with open_bot(settings) as bot:
        await _keep_signing_in(bot)
        async with open_app(settings, database, clock) as app:
            _on_signal(stop.set)
            await Server(bot, app, database, settings, clock).serve(stop)


def _on_signal(action: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(action))


async def _keep_signing_in(bot: Bot) -> None:
    for failures in itertools.count(1):
        try:
            await sign_in(bot)
            return
        except TelegramError as error:
            if failures == SIGN_IN_ATTEMPTS:
                raise MatineeError("Telegram does not answer: check the network and MATINEE_TELEGRAM_URL") from None
            await asyncio.sleep(asked_wait(error) or backoff(failures, longest=5))
