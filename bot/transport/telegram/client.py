"""python-telegram-bot's `Bot`, over aiohttp, which keeps up with many more calls at once than its own client."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp
from telegram import Bot
from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError
from telegram.request import BaseRequest, RequestData

from bot.settings.serving import ServingSettings
from bot.store.queues.inbox import Upload
from engine.errors import MatineeError

PUBLIC_URL = "https://api.telegram.org"
READ_SECONDS = 30.0
MAX_DOWNLOAD_BYTES = 20 * 2**20
TOO_BIG = "That file is too big: Telegram lets me fetch up to 20 MB."


class AiohttpRequest(BaseRequest):
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        """The session belongs to `open_bot`."""

    async def shutdown(self) -> None:
        """The session belongs to `open_bot`."""

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: object, **__: object
    ) -> tuple[int, bytes]:
        form = aiohttp.FormData(request_data.json_parameters if request_data else {}, quote_fields=False)
        for name, (filename, content, kind) in (request_data.multipart_data if request_data else {}).items():
            form.add_field(name, content, filename=filename, content_type=kind)
        try:
            async with self._session.request(method, url, data=form if request_data else None) as response:
                body = bytearray()
                async for chunk in response.content.iter_any():
                    body += chunk
                    if len(body) > MAX_DOWNLOAD_BYTES:
                        raise BadRequest("file is too big")
                # A proxy's own 400 or 403 must not pass for Telegram's word that a reply cannot be delivered.
                if method == "POST" and b'"ok"' not in body:
                    raise NetworkError("the answer is not Telegram's")
                return response.status, bytes(body)
        except (aiohttp.ClientError, TimeoutError) as error:
            raise NetworkError(type(error).__name__) from None  # Its message holds the address, and so the token.
        except ValueError:
            raise BadRequest("not encodable") from None  # The library would call it a network error, to be retried.


@dataclass(frozen=True, slots=True)
class TelegramFile:
    bot: Bot
    upload: Upload

    @property
    def name(self) -> str:
        return self.upload.name

    @property
    def size(self) -> int:
        return self.upload.size

    async def read(self) -> bytes:
        if self.size > MAX_DOWNLOAD_BYTES:
            raise MatineeError(TOO_BIG)
        try:
            file = await self.bot.get_file(self.upload.file_id)
            return bytes(await file.download_as_bytearray())
        except BadRequest as error:
            gone = "Telegram no longer has that file. Please send it again."
            raise MatineeError(TOO_BIG if "too big" in error.message.lower() else gone) from None


def telegram_address(settings: ServingSettings) -> tuple[str, str]:
    """The API's address and the token."""
    if not settings.telegram_token:
        raise MatineeError("MATINEE_TELEGRAM_TOKEN is not set: get a token from @BotFather, and run `matinee setup`")
    if settings.offline and not settings.telegram_url:
        raise MatineeError(
            f"MATINEE_OFFLINE=1 shuts out Telegram: use `matinee chat`, or set MATINEE_TELEGRAM_URL={PUBLIC_URL}"
        )
    return settings.telegram_url or PUBLIC_URL, settings.telegram_token.get_secret_value()


@asynccontextmanager
async def open_bot(settings: ServingSettings) -> AsyncIterator[Bot]:
    """A client that has not called Telegram yet: `sign_in` comes first."""
    url, token = telegram_address(settings)
    os.environ["PTB_TIMEDELTA"] = "1"  # Or the library warns at every 429.
    timeout = aiohttp.ClientTimeout(total=120, sock_connect=10, sock_read=READ_SECONDS)
    async with aiohttp.ClientSession(timeout=timeout, trust_env=url == PUBLIC_URL) as session:
        request = AiohttpRequest(session)
        yield Bot(token, f"{url}/bot", f"{url}/file/bot", request=request, get_updates_request=request)


async def sign_in(bot: Bot) -> str:
    """The bot's username. A wrong token is a `MatineeError`; a `TelegramError` may pass."""
    try:
        await bot.initialize()
    except InvalidToken:
        raise MatineeError("Telegram refused MATINEE_TELEGRAM_TOKEN: ask @BotFather for it again") from None
    return bot.username


def asked_wait(error: TelegramError) -> float:
    """The seconds that Telegram asked us to wait, if it did."""
    if not isinstance(error, RetryAfter):
        return 0.0
    wait = error.retry_after
    return wait if isinstance(wait, int) else wait.total_seconds()
