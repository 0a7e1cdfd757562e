"""Telegram, the database and what the operator sees."""

from bot.settings.general import GeneralSettings


class ServingSettings(GeneralSettings):
    pass
