"""Where showtimes and film facts come from."""

from bot.settings.general import GeneralSettings


class ListingSettings(GeneralSettings):
    pass
