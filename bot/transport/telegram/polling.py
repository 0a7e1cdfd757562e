"""Asks Telegram for updates. The library's own loop confirms them before they are stored, so it is not used."""

import asyncio
import logging
import warnings
from collections.abc import Callable

from telegram.error import Conflict, TelegramError

from bot.runtime.waiting import backoff, retry_while_store_is_down
from bot.transport.telegram.client import asked_wait
from bot.transport.telegram.receiver import Receiver
from bot.transport.telegram.updates import WANTED

log = logging.getLogger(__name__)

WAIT_SECONDS = 20


async def poll(receiver: Receiver, heard: Callable[[], None]) -> None:
    """Poll until cancelled. `heard` is called whenever Telegram has answered and its updates are stored."""
    # Updates are fetched raw, so that one that the library cannot parse does not hold up the rest for ever.
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
    bot, offset, failures, webhook_gone = receiver.bot, None, 0, False
    while True:
        try:
            webhook_gone = webhook_gone or await bot.delete_webhook()
            asked = {"offset": offset, "timeout": WAIT_SECONDS, "allowed_updates": WANTED}
            updates = await bot.do_api_request("getUpdates", asked)
        except TelegramError as error:
            if isinstance(error, Conflict):
                log.error("another program is using this token: stop it, or share a PostgreSQL database with it")
            else:
                log.warning("could not fetch updates (%s)", type(error).__name__)
            failures += 1
            await asyncio.sleep(asked_wait(error) or backoff(failures, longest=10))
            continue
        await retry_while_store_is_down(receiver.receive, updates)
        # An offset is used only until it has confirmed its updates: after a quiet week, ids start again at random.
        offset, failures = updates[-1]["update_id"] + 1 if updates else None, 0
        heard()
        if not updates:
            await asyncio.sleep(0.02)  # In case a proxy answers at once instead of waiting.
