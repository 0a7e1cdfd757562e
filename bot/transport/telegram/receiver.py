"""Stores what polling or the webhook brings, before Telegram is told that it arrived."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from telegram import Bot, Update
from telegram.error import TelegramError

from bot.runtime.intake import IncomingUpdate, admit
from bot.runtime.waiting import WakeSignal
from bot.settings.serving import ServingSettings
from bot.store.queues.chats import SentPoll, find_poll
from bot.store.sql.database import Database
from bot.store.sql.engines import StoreUnavailableError
from bot.transport.telegram.updates import read_update

log = logging.getLogger(__name__)

POLL_PAUSES = (0.05, 0.25, 0)


@dataclass
class Receiver:
    bot: Bot
    database: Database
    settings: ServingSettings
    clock: Callable[[], datetime]
    wake_signals: Sequence[WakeSignal]
    _answers: set[asyncio.Task[None]] = field(default_factory=set)

    async def receive(self, updates: Sequence[dict[str, Any]]) -> None:
        """Once this returns, the updates are on disk."""
        arrivals = [arrival for raw in updates if (arrival := await self._read(raw))]
        if not arrivals:
            return
        for arrival in await self._store(arrivals):
            if arrival.tap_id:
                answer = asyncio.create_task(self._stop_spinner(arrival.tap_id))
                self._answers.add(answer)
                answer.add_done_callback(self._answers.discard)
        for wake_signal in self.wake_signals:
            wake_signal.wake()

    async def _store(self, arrivals: list[IncomingUpdate]) -> list[IncomingUpdate]:
        try:
            return await self.database.transact(admit, arrivals, self.settings, self.clock())
        except StoreUnavailableError:
            raise
        except Exception:
            if len(arrivals) > 1:
                return [new for arrival in arrivals for new in await self._store([arrival])]
            log.exception("skipped an update that could not be stored")
            return []

    async def _read(self, raw: dict[str, Any]) -> IncomingUpdate | None:
        await asyncio.sleep(0)  # A hundred updates take too long to parse in one go.
        try:
            update = Update.de_json(raw, self.bot)
            poll = await self._find_poll(poll_id) if (poll_id := _voted_in(update)) else None
            return read_update(update, self.bot.bot, poll)
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
            log.exception("skipped an update that could not be read")
            return None

    async def _find_poll(self, poll_id: str) -> SentPoll | None:
        """A quick vote can arrive before the sender has noted where its poll went."""
        for pause in POLL_PAUSES:
            if poll := await self.database.read(find_poll, poll_id):
                return poll
            await asyncio.sleep(pause)
        return None

    async def _stop_spinner(self, tap_id: str) -> None:
        with suppress(TelegramError):  # A tap that is too old to answer is still acted on.
            await self.bot.answer_callback_query(tap_id)


def _voted_in(update: Update) -> str | None:
    """The totals of a poll matter only if it does not say who voted."""
    if update.poll_answer:
        return update.poll_answer.poll_id
    return update.poll.id if update.poll and update.poll.is_anonymous else None
