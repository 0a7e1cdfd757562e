"""The sentence encoder and the operator's own data."""

from bot.settings.general import GeneralSettings


class ModelSettings(GeneralSettings):
    pass
