"""The kinds of setting that every service has: an address and a key."""

from typing import Annotated

from pydantic import AfterValidator, SecretStr

from bot.settings.general import GeneralSettings


def _web_address(value: str) -> str:
    if not value.strip().startswith(("https://", "http://")):
        raise ValueError("give an address that starts with https:// or http://")
    return value.strip().rstrip("/")


Address = Annotated[str, AfterValidator(_web_address)]
Key = Annotated[SecretStr, AfterValidator(lambda key: SecretStr(key.get_secret_value().strip()))]


def address_in_use(settings: GeneralSettings, given: str | None, public: str) -> str | None:
    """None if the service is not to be called."""
    return given or (None if settings.offline else public)
