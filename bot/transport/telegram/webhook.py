"""Lets Telegram post updates to us."""

import asyncio
import hashlib
import hmac
import logging
from collections.abc import Callable

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest, TelegramError

from bot.store.sql.engines import StoreUnavailableError
from bot.transport.telegram.client import asked_wait
from bot.transport.telegram.receiver import Receiver
from bot.transport.telegram.updates import WANTED
from engine.errors import MatineeError

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
CHECK_SECONDS = 30


def webhook_secret(token: str) -> str:
    """Made from the token, so that every worker knows it and nobody has to choose one."""
    return hmac.new(token.encode(), b"webhook", hashlib.sha256).hexdigest()


def webhook_app(receiver: Receiver) -> web.Application:
    secret = webhook_secret(receiver.bot.token).encode()

    async def accept(request: web.Request) -> web.Response:
        if not hmac.compare_digest(request.headers.get(SECRET_HEADER, "").encode(errors="replace"), secret):
            raise web.HTTPForbidden
        try:
            update = await request.json()
        except (ValueError, LookupError, RecursionError):
            raise web.HTTPBadRequest from None
        try:
            await receiver.receive([update])
        except StoreUnavailableError:
            raise web.HTTPServiceUnavailable from None  # Telegram will post it again.
        return web.Response()

    app = web.Application()
    app.router.add_post("/{path:.*}", accept)  # Any path, as a proxy may have changed it.
    return app


async def watch_webhook(bot: Bot, url: str, heard: Callable[[], None]) -> None:
    """Register the webhook, then call `heard` for as long as Telegram says that it gets through."""
    registered, last_error = False, None
    while True:
        try:
            registered = registered or await bot.set_webhook(
                url, allowed_updates=WANTED, secret_token=webhook_secret(bot.token)
            )
            info = await bot.get_webhook_info()
        except TelegramError as error:
            if isinstance(error, BadRequest) and not registered:
                raise MatineeError(f"Telegram refused MATINEE_WEBHOOK_URL: {error.message}") from None
            log.warning("could not check the webhook (%s)", type(error).__name__)
            await asyncio.sleep(asked_wait(error) or (CHECK_SECONDS if registered else 1))
            continue
        if info.url != url:
            log.error("another program has taken this token's webhook")
        elif info.pending_update_count and info.last_error_date != last_error:
            log.error("Telegram cannot reach the webhook; %d updates wait", info.pending_update_count)
        else:
            heard()
        last_error = info.last_error_date
        await asyncio.sleep(CHECK_SECONDS)
