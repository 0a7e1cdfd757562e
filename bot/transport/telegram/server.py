"""Puts the parts of `matinee run` together, starts them, and stops them in order."""

import asyncio
import itertools
import logging
import uuid
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from datetime import datetime, timedelta
from functools import partial

from telegram import Bot, BotCommandScopeAllGroupChats
from telegram.error import BadRequest, TelegramError

from bot.ops.health import Health, watch_loop_lag
from bot.ops.listening import listening
from bot.runtime.app import App, PeriodicTask
from bot.runtime.heartbeat import Heartbeat
from bot.runtime.intake import release_jobs
from bot.runtime.periodic import running_periodically
from bot.runtime.send_limits import SendLimiter
from bot.runtime.waiting import WakeSignal, backoff
from bot.runtime.worker import Worker
from bot.settings.serving import ServingSettings
from bot.store.pruning import prune
from bot.store.sql.database import Database
from bot.store.sql.engines import sqlite_file
from bot.transport.telegram.client import TelegramFile, asked_wait
from bot.transport.telegram.polling import poll
from bot.transport.telegram.receiver import Receiver
from bot.transport.telegram.sender import Sender
from bot.transport.telegram.webhook import watch_webhook, webhook_app

log = logging.getLogger(__name__)

FINISH_TURNS_SECONDS = 15
FINISH_SENDING_SECONDS = 8


class Server:
    """`bot` must be signed in."""

    def __init__(
        self, bot: Bot, app: App, database: Database, settings: ServingSettings, clock: Callable[[], datetime]
    ) -> None:
        self._bot, self._app, self._database, self._settings, self._clock = bot, app, database, settings, clock
        alone = sqlite_file(database.engine.url) is not None
        # Under a fixed name, a process that restarts on SQLite picks up its leases and claims with no wait.
        name = "only" if alone else uuid.uuid4().hex
        self._arrived, replied = WakeSignal(1.0 if alone else 0.1), WakeSignal(1.0 if alone else 0.05)
        self._heartbeat = Heartbeat(name, database, settings.takeover_seconds)
        self._receiver = Receiver(bot, database, settings, clock, (self._arrived, replied))
        self._worker = Worker(name, database, clock, app.respond, partial(TelegramFile, bot), self._arrived, replied)
        send_limiter = SendLimiter() if settings.send_pacing else None
        self._sender = Sender(bot, database, clock, replied, send_limiter, self._heartbeat.leading, app.group_menu)
        self._health = Health(database, clock, app.listings_published_at, self._heartbeat.leading)

    async def serve(self, stop: asyncio.Event) -> None:
        """Serve until `stop` is set, then finish the work in hand. What does not fit in the time stays queued."""
        settings = self._settings
        port_is_default = "metrics_port" not in settings.model_fields_set
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(
                listening(
                    self._health.app(), "metrics", settings.metrics_host, settings.metrics_port, or_any=port_is_default
                )
            )
            stack.push_async_callback(self._sender.close)
            await self._heartbeat.renew()
            group = await stack.enter_async_context(asyncio.TaskGroup())
            background = [
                group.create_task(self._heartbeat.keep(partial(self._lead, stop))),
                group.create_task(watch_loop_lag()),
            ]
            working = group.create_task(self._worker.work())
            await self._take_in(stop)

            log.info("stopping")
            self._worker.close()
            await asyncio.wait([working], timeout=FINISH_TURNS_SECONDS)
            if self._heartbeat.leading():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._sender.drain(), FINISH_SENDING_SECONDS)
            for task in (working, *background):
                task.cancel()

    async def _take_in(self, stop: asyncio.Event) -> None:
        settings = self._settings
        periodic_tasks = (
            PeriodicTask("jobs", timedelta(seconds=1), self._release_jobs, exclusive=False),
            PeriodicTask("pruning", timedelta(minutes=10), lambda: self._database.transact(prune, self._clock())),
            *self._app.periodic_tasks,
        )
        async with AsyncExitStack() as stack:
            if settings.webhook_url:
                app = webhook_app(self._receiver)
                await stack.enter_async_context(
                    listening(app, "webhook", settings.webhook_host, settings.webhook_port, or_any=False)
                )
            await stack.enter_async_context(running_periodically(periodic_tasks, self._database))
            log.info("serving as @%s", self._bot.username)
            await stop.wait()

    async def _lead(self, stop: asyncio.Event) -> None:
        self._health.heard()
        url, heard = self._settings.webhook_url, self._health.heard
        async with asyncio.TaskGroup() as group:
            group.create_task(self._sender.dispatch())
            group.create_task(self._register_menu())
            fetching = group.create_task(watch_webhook(self._bot, url, heard) if url else poll(self._receiver, heard))
            await stop.wait()
            fetching.cancel()

    async def _release_jobs(self) -> None:
        while await self._database.transact(release_jobs, self._clock()):
            self._arrived.wake()

    async def _register_menu(self) -> None:
        for failures in itertools.count(1):
            try:
                await self._bot.set_my_commands(list(self._app.menu.items()))
                await self._bot.set_my_commands(list(self._app.group_menu.items()), BotCommandScopeAllGroupChats())
                return
            except BadRequest:
                log.error("Telegram refused the command menu")
                return
            except TelegramError as error:
                await asyncio.sleep(asked_wait(error) or backoff(failures, longest=600))
