"""Geocoding, routing and weather."""

from bot.settings.general import GeneralSettings


class PlaceSettings(GeneralSettings):
    pass
