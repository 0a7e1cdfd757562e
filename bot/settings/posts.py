"""The networks whose posts are read."""

from bot.settings.general import GeneralSettings


class PostSettings(GeneralSettings):
    pass
