"""The settings that every command shares."""

from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.settings.env_file import ENCODING, ENV_FILE, PREFIX
from engine.domain.place import Area, Point


class GeneralSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_file=ENV_FILE, env_file_encoding=ENCODING, env_ignore_empty=True, extra="ignore"
    )

    home: Path = Field(
        default_factory=lambda: user_data_path("matinee"),
        description="The folder for the database and caches. Default: your user data folder.",
    )
    now: datetime | None = Field(None, description="Start the clock at this ISO time, to replay old listings.")
    offline: bool = Field(False, description="1 uses fakes and estimates for every service whose address is not set.")
    area: Annotated[Area | None, NoDecode] = Field(
        None, description="Latitude, longitude, radius in km and country, if the source does not imply them."
    )
    contact: str = Field(
        "",
        pattern=r"^[ -~]*$",
        description="Your email or web address, sent to the free services. Wikipedia answers 20 times faster with it.",
    )
    user_share: float = Field(0.2, gt=0, le=1, description="The part of a daily cap that one user may spend.")

    @field_validator("home")
    @classmethod
    def _expand(cls, home: Path) -> Path:
        return home.expanduser()

    @field_validator("now")
    @classmethod
    def _aware(cls, now: datetime | None) -> datetime | None:
        return now.replace(tzinfo=UTC) if now and now.tzinfo is None else now

    @field_validator("area", mode="before")
    @classmethod
    def _read_area(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        try:
            lat, lon, radius, country = value.replace(",", " ").strip().split(maxsplit=3)
            area = Area(Point(float(lat), float(lon)), float(radius.lower().removesuffix("km")), country.upper())
        except ValueError:
            area = None
        if not (area and abs(area.centre.lat) <= 90 and abs(area.centre.lon) <= 180 and area.radius_km > 0):
            raise ValueError("give latitude, longitude, radius in km and country, as in 52.52,13.40,25,DE")
        code = "GB" if area.country == "UK" else area.country
        if code not in _country_codes():
            raise ValueError(f'the country "{country}" is unknown: give its two-letter ISO code, such as GB, US or DE')
        return Area(area.centre, area.radius_km, code)


def _country_codes() -> set[str]:
    """ISO 3166 alpha-2, as the time zone database lists it, and the code that Kosovo uses."""
    lines = files("tzdata.zoneinfo").joinpath("iso3166.tab").read_text(encoding="utf-8").splitlines()
    return {line[:2] for line in lines if not line.startswith("#")} | {"XK"}
