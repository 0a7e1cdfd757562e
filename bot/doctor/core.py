"""Checks Telegram, the database and the models."""

import asyncio
from datetime import UTC

from bot.doctor.finding import OFFLINE, Finding, Installation, State, run_check
from bot.services.models import build_encoder, load_rating_model
from bot.settings.train_extra import HOW_TO_INSTALL, can_train
from bot.store.installation import models
from bot.store.installation.budget import spent_since
from bot.store.sql.engines import sqlite_file
from bot.transport.telegram.client import telegram_address
from engine.errors import MatineeError, ProviderError
from providers.net.http import Service, ServiceError, reading

_TELEGRAM = Service("Telegram", retries=1)


async def check_telegram(install: Installation) -> list[Finding]:
    settings = install.settings
    if not settings.telegram_token:
        return [Finding("chat", "Telegram", State.OFF, "get a token from @BotFather and set MATINEE_TELEGRAM_TOKEN")]
    if settings.offline and not settings.telegram_url:
        return [Finding("chat", "Telegram", State.OFF, OFFLINE)]

    async def get_me() -> str:
        url, token = telegram_address(settings)
        try:
            reply = await install.http.json(_TELEGRAM, f"{url}/bot{token}/getMe", json={})
        except ServiceError as error:
            if error.status in (401, 404) and error.json():
                raise ProviderError(
                    "the token is wrong. Send /token to @BotFather, and set MATINEE_TELEGRAM_TOKEN"
                ) from None
            raise
        with reading(_TELEGRAM):
            return f"signed in as @{reply['result']['username']}"

    return [await run_check("chat", "Telegram", get_me(), "MATINEE_TELEGRAM_URL")]


async def check_database(install: Installation) -> list[Finding]:
    """One that would not open has been reported already."""
    if (database := install.database) is None:
        return []

    async def write() -> str:
        spent = await database.transact(spent_since, install.now.astimezone(UTC).date())
        file = sqlite_file(database.engine.url)
        today = ", ".join(f"{units} {service}" for service, units in sorted(spent.items()))
        return (f"SQLite at {file}" if file else "PostgreSQL") + (f"; paid units used today: {today}" if today else "")

    return [await run_check("store", "Database", write(), "MATINEE_DATABASE_URL")]


async def check_encoder(install: Installation) -> list[Finding]:
    settings, without = install.settings, "moods come from counting words, and films from their tags"
    if not settings.encoder:
        state, detail = State.OFF, f"MATINEE_ENCODER is off, so {without}"
    elif encoder := await asyncio.to_thread(build_encoder, settings):
        state, detail = State.OK, f"encodes a sentence as {encoder.encode(['a quiet evening']).shape[1]} numbers"
    elif settings.encoder_folder:
        state, detail = State.BROKEN, "put model_quantized.onnx and tokenizer.json in MATINEE_ENCODER_FOLDER"
    else:
        state = State.LIMITED
        detail = f"not downloaded, so {without}. Let Matinee reach Hugging Face once, or set MATINEE_ENCODER_FOLDER"
    return [Finding("models", "Sentence encoder", state, detail)]


async def check_rating_model(install: Installation) -> list[Finding]:
    async def load() -> str:
        content = await install.database.read(models.current_content) if install.database else None
        try:
            await asyncio.to_thread(load_rating_model, content)
        except MatineeError as error:
            raise MatineeError(f"{error}. {'Run `matinee train`' if content else 'Install Matinee again'}") from None
        return "trained on this bot's own ratings" if content else "the starter model"

    off = Finding("models", "Retraining", State.OFF, f"torch is not installed: {HOW_TO_INSTALL}")
    return [await run_check("models", "Rating model", load()), *([] if can_train() else [off])]
