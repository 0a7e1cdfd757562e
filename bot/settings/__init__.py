"""Every setting, read from `MATINEE_*` variables or `.env`."""

from pydantic import ValidationError

from bot.settings.general import GeneralSettings
from bot.settings.listings import ListingSettings
from bot.settings.models import ModelSettings
from bot.settings.places import PlaceSettings
from bot.settings.posts import PostSettings
from bot.settings.serving import ServingSettings
from engine.errors import MatineeError


class Settings(ListingSettings, PlaceSettings, PostSettings, ModelSettings, ServingSettings, GeneralSettings):
    pass


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # The value is left out: it may be a key.
        fault = error.errors()[0]
        name = f"MATINEE_{str(fault['loc'][0]).upper()}: " if fault["loc"] else ""
        raise MatineeError(name + fault["msg"].removeprefix("Value error, ")) from None
