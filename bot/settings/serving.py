"""Telegram, the database and what the operator sees."""

import re
from typing import Annotated, Literal

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import NoDecode

from bot.settings.general import GeneralSettings
from bot.settings.kinds import Address


class ServingSettings(GeneralSettings):
    telegram_token: SecretStr | None = Field(None, description="The token that @BotFather gave you.")
    telegram_url: Address | None = Field(None, description="The Bot API's address, if not https://api.telegram.org.")
    webhook_url: Address | None = Field(
        None, description="A public HTTPS address for Telegram to post updates to. Without it, the bot polls."
    )
    webhook_host: str = Field("127.0.0.1", description="Where the webhook listens, behind your HTTPS proxy.")
    webhook_port: int = Field(8080, ge=1, le=65535, description="The port that the webhook listens on.")
    database_url: SecretStr | None = Field(
        None, description="postgresql://USER:PASSWORD@HOST/NAME. Without it, SQLite in MATINEE_HOME."
    )
    takeover_seconds: float = Field(
        15, ge=1, description="How long a PostgreSQL worker may be silent before the others take over its work."
    )
    allowed_users: Annotated[frozenset[int], NoDecode] = Field(
        frozenset(), description="Telegram user ids, with commas, for a private bot. Without it, everyone is served."
    )
    messages_per_minute: int = Field(120, ge=0, description="Messages and taps allowed per user. 0 is no limit.")
    uploads_per_hour: int = Field(20, ge=0, description="Files allowed per user. 0 is no limit.")
    send_pacing: bool = Field(True, description="Keep to Telegram's sending limits. Turn off only against a mock.")
    metrics_host: str = Field("127.0.0.1", description="Where /healthz and /metrics listen.")
    metrics_port: int = Field(9464, ge=0, le=65535, description="Their port. 0 takes any free one, and logs it.")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="debug, info, warning or error."
    )

    @field_validator("telegram_token", mode="before")
    @classmethod
    def _check_token(cls, token: object) -> object:
        if isinstance(token, str) and not re.fullmatch(r"[\w:-]+", token := token.strip(), re.ASCII):
            raise ValueError("a token looks like 123456:ABC-DEF, with no spaces or quotes")
        return token

    @field_validator("allowed_users", mode="before")
    @classmethod
    def _read_users(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        ids = re.split(r"[\s,;]+", value.strip(" ,;"))
        if not all(user.isdecimal() for user in ids):
            raise ValueError("give numeric Telegram ids with commas; the bot tells anyone whom it turns away their id")
        return ids

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower(cls, level: str) -> str:
        return level.lower()
