"""Takes turns from the inbox: many chats at once, and each chat in order."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import Connection

from bot.messages.event import Attachment, Event
from bot.messages.outcome import Outcome, Responder
from bot.messages.splitting import split_reply
from bot.runtime.turn import apology, take_turn
from bot.runtime.waiting import WakeSignal, retry_while_store_is_down
from bot.store.installation import incidents
from bot.store.queues import inbox, outbox
from bot.store.queues.topics import assign_topics
from bot.store.sql.database import Database

log = logging.getLogger(__name__)

MAX_TURNS = 64
MAX_CLAIMS = 25  # An update that has outlived so many workers is probably what kills them.


@dataclass
class Worker:
    name: str
    database: Database
    clock: Callable[[], datetime]
    respond: Responder
    attach: Callable[[inbox.Upload], Attachment]
    arrived: WakeSignal
    replied: WakeSignal
    _turns: dict[int, asyncio.Task[None]] = field(default_factory=dict)
    _closing: bool = False

    async def work(self) -> None:
        """Run until `close` has been called and nothing is in hand or ready."""
        async with asyncio.TaskGroup() as group:
            while True:
                was_last_look = self._closing and not self._turns
                if room := MAX_TURNS - len(self._turns):
                    claims = await retry_while_store_is_down(
                        self.database.transact, inbox.claim, self.name, list(self._turns), room
                    )
                    self._turns |= {claim.id: group.create_task(self._serve(claim)) for claim in claims}
                if was_last_look and not self._turns:
                    return
                await self.arrived.wait()

    def close(self) -> None:
        self._closing = True
        self.arrived.wake()

    async def _serve(self, claim: inbox.ClaimedEvent) -> None:
        event = replace(claim.event, attachment=self.attach(claim.upload)) if claim.upload else claim.event

        async def commit(outcome: Outcome, result: str) -> None:
            await self.database.transact(self._commit, claim.id, event, outcome, result)

        if claim.number > MAX_CLAIMS:
            log.error("set aside a %s update: %d workers stopped with it in hand", event.trigger, MAX_CLAIMS)
            await retry_while_store_is_down(commit, apology(event), "failed")
        else:
            await retry_while_store_is_down(take_turn, event, self.respond, commit)
        del self._turns[claim.id]
        self.arrived.wake()
        self.replied.wake()

    def _commit(self, connection: Connection, row_id: int, event: Event, outcome: Outcome, result: str) -> None:
        # Whoever deletes the row applies the turn, so a worker that was taken for dead does no harm.
        chat_id = inbox.finish(connection, row_id)
        if chat_id is None:
            return
        for change in outcome.changes:
            change(connection)
        replies = [piece for reply in outcome.replies for piece in split_reply(reply, chat_id=chat_id)]
        outbox.add(connection, assign_topics(connection, replies, chat_id, event.topic), chat_id=chat_id)
        incidents.count(
            connection, incidents.Incident.SET_ASIDE if result == "failed" else event.trigger, self.clock().date()
        )
