"""Empties the outbox: one message at a time to each chat, within Telegram's limits."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.messages.outcome import DeferredWrite, deferred
from bot.ops import metrics
from bot.runtime.send_limits import OVERALL, SendLimiter
from bot.runtime.waiting import WakeSignal, backoff, retry_while_store_is_down
from bot.store.installation import incidents
from bot.store.queues import chats, outbox
from bot.store.sql.database import Database
from bot.transport.telegram.client import asked_wait
from bot.transport.telegram.messages import refused_part, send_reply, with_addressed_commands

log = logging.getLogger(__name__)

MAX_BUSY_CHATS = 500
LONGEST_PAUSE = 30.0


@dataclass
class Sender:
    bot: Bot
    database: Database
    clock: Callable[[], datetime]
    replied: WakeSignal
    send_limiter: SendLimiter | None
    leading: Callable[[], bool]
    group_commands: Collection[str] = ()
    _busy: dict[int, asyncio.Task[None]] = field(default_factory=dict)  # Chats being sent to, or resting.
    _in_flight: set[int] = field(default_factory=set)  # Replies that Telegram may have, and the outbox still has.
    _failures: Counter[int] = field(default_factory=Counter)  # In a row, by chat.
    _last_throttled: tuple[int, float] = (0, 0.0)  # The private chat that last got a 429, and when that ends.
    _paused_until: float = 0.0
    _closing: bool = False

    async def dispatch(self) -> None:
        """Send until cancelled. Messages already on their way then carry on, so that they are not sent twice."""
        while True:
            await asyncio.sleep(self._wait(alert=False))
            room = min(OVERALL, MAX_BUSY_CHATS - len(self._busy))
            for queued in await retry_while_store_is_down(
                self.database.read, outbox.next_replies, list(self._busy), room
            ):
                if wait := self._wait(alert=queued.reply.alert):
                    asyncio.get_running_loop().call_later(wait, self.replied.wake)
                if wait or not self.leading() or (self._closing and queued.reply.alert):
                    break
                self._in_flight.add(queued.id)
                if self.send_limiter:
                    self.send_limiter.begin()
                self._busy[queued.chat_id] = asyncio.create_task(self._deliver(queued))
                self.replied.wake()  # There may be more behind these.
            await self.replied.wait()

    async def drain(self) -> None:
        """Start no more alerts, and wait until every answer is sent."""
        self._closing = True
        while await retry_while_store_is_down(self.database.read, outbox.has_answers) or len(self._in_flight):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def close(self) -> None:
        for task in self._busy.values():
            task.cancel()
        await asyncio.gather(*self._busy.values(), return_exceptions=True)

    def _wait(self, *, alert: bool) -> float:
        now = time.monotonic()
        return max(self._paused_until - now, self.send_limiter.wait(now, alert=alert) if self.send_limiter else 0.0)

    async def _deliver(self, queued: outbox.QueuedReply) -> None:
        changes, pause = [], 0.0
        try:
            changes = await self._send(queued)
            del self._failures[queued.chat_id]
        except TelegramError as error:
            pause = self._pause_after(error, queued.chat_id)
        now = time.monotonic()
        rests_until = max(now + pause, self.send_limiter.end(queued.chat_id, now) if self.send_limiter else now)
        try:
            await retry_while_store_is_down(self.database.write, *changes)
        except Exception:
            log.exception("could not record what became of a reply")
            rests_until += LONGEST_PAUSE
        self._in_flight.remove(queued.id)
        await asyncio.sleep(rests_until - time.monotonic())
        del self._busy[queued.chat_id]
        self.replied.wake()

    async def _send(self, queued: outbox.QueuedReply) -> list[DeferredWrite]:
        """What to record. A `TelegramError` escapes only if the same queued is worth sending again."""
        now, done = self.clock(), deferred(outbox.remove, queued.id)
        if queued.blocked:
            return [done]
        in_group = queued.chat_id < 0
        reply = with_addressed_commands(queued.reply, self.group_commands, self.bot.username, in_group=in_group)
        try:
            message = await send_reply(self.bot, queued.chat_id, reply)
        except ChatMigrated as moved:
            return [deferred(chats.move_chat, queued.chat_id, moved.new_chat_id)]
        except Forbidden:
            metrics.sends.labels("blocked").inc()
            return [done, deferred(chats.block, queued.chat_id, now)]
        except Exception as error:
            if isinstance(error, TelegramError) and not isinstance(error, BadRequest):
                raise
            log.exception(
                "gave up on a reply (%s)", refused_part(error) if isinstance(error, BadRequest) else "unexpected"
            )
            metrics.sends.labels("refused").inc()
            return [done, deferred(incidents.count, incidents.Incident.UNDELIVERABLE, now.date())]
        metrics.sends.labels("sent").inc()
        if message and message.poll:
            tag = queued.reply.poll_tag
            poll = chats.SentPoll(message.poll.id, queued.chat_id, message.message_id, tag, now)
            return [done, deferred(chats.remember_poll, poll)]
        return [done]

    def _pause_after(self, error: TelegramError, chat_id: int) -> float:
        if not (wait := asked_wait(error)):
            log.warning("could not send (%s), and will try again", type(error).__name__)
            metrics.sends.labels("failed").inc()
            metrics.count_provider_error("telegram")
            self._failures[chat_id] += 1
            return backoff(self._failures[chat_id], LONGEST_PAUSE)
        metrics.sends.labels("throttled").inc()
        if chat_id > 0:
            # A 429 does not say which limit it means. Two private chats at once means the overall one.
            other, other_until = self._last_throttled
            self._last_throttled = chat_id, time.monotonic() + wait
            if other != chat_id:
                self._paused_until = max(self._paused_until, min(other_until, self._last_throttled[1]))
        return wait
