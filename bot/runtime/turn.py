"""One turn: ask the features, then save what they said, whatever goes wrong on the way."""

import asyncio
import html
import logging
import time
from collections.abc import Awaitable, Callable

from bot.messages.event import Event, Trigger
from bot.messages.outcome import Outcome, Responder
from bot.messages.reply import Reply
from bot.ops import metrics
from bot.store.sql.engines import StoreUnavailableError
from engine.errors import MatineeError

log = logging.getLogger(__name__)

APOLOGY = "Sorry, something went wrong on my side, and I had to skip that. Please try again in a moment."
RETRY_PAUSES = (0.1, 0.5)
TURN_SECONDS = 120  # Far beyond any real turn; it frees a chat whose handler hangs.

Commit = Callable[[Outcome, str], Awaitable[None]]  # Saves an outcome and its result: answered, refused or failed.


async def take_turn(event: Event, respond: Responder, commit: Commit) -> None:
    """Commit exactly one outcome. Only `StoreUnavailableError` escapes, and then the turn may be taken again."""
    started = time.perf_counter()
    for pause in (*RETRY_PAUSES, None):
        try:
            async with asyncio.timeout(TURN_SECONDS) as limit:
                outcome = await respond(event)
            await commit(outcome, result := "answered")
        except StoreUnavailableError:
            raise
        except MatineeError as error:
            await commit(Outcome((Reply(html.escape(str(error), quote=False)),)), result := "refused")
        except Exception:
            log.exception("a %s turn failed", event.trigger)
            if pause and not limit.expired():
                await asyncio.sleep(pause)
                continue
            await commit(apology(event), result := "failed")
        break
    metrics.turns.labels(event.trigger, result).inc()
    metrics.observe_stage("turn", time.perf_counter() - started)


def apology(event: Event) -> Outcome:
    if event.trigger is Trigger.JOB:
        return Outcome((Reply("Sorry, I had a reminder or some news for you, and could not prepare it.", alert=True),))
    return Outcome((Reply(APOLOGY),))
