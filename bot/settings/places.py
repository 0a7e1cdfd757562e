"""Geocoding, routing, journeys and weather."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from bot.settings.general import GeneralSettings
from bot.settings.kinds import Address, Key

_TravelApi = Annotated[
    Literal["routes", "distance-matrix", "off"], BeforeValidator(lambda name: name.strip().lower().replace("_", "-"))
]


class PlaceSettings(GeneralSettings):
    google_maps_key: Key | None = Field(
        None, description="With it, Google geocodes and routes; without it, Photon and OSRM."
    )
    google_travel: _TravelApi = Field(
        "routes", description="routes (then Distance Matrix, if Routes is refused), distance-matrix or off."
    )
    google_traffic: bool = Field(True, description="Allow for traffic when driving, at twice the price.")
    google_geocoding_daily_cap: int = Field(
        320, ge=0, description="Geocoding requests a day. The default stays inside the free 10,000 a month."
    )
    google_travel_daily_cap: int = Field(
        320,
        ge=0,
        description="Travel times a day; one with traffic counts twice. The default stays inside the free allowance.",
    )
    google_maps_url: Address | None = Field(
        None, description="Geocoding and Distance Matrix. Default: https://maps.googleapis.com"
    )
    google_routes_url: Address | None = Field(None, description="Default: https://routes.googleapis.com")
    photon_url: Address | None = Field(None, description="Default: https://photon.komoot.io")
    area_map: bool = Field(True, description="Keep a map of the area's districts, stations and landmarks.")
    overpass_url: Address | None = Field(None, description="Gives that map. Default: https://overpass-api.de")
    osrm_url: Address | None = Field(
        None, description="Holds /routed-foot, /routed-bike and /routed-car. Default: https://routing.openstreetmap.de"
    )
    osrm_walk_url: Address | None = Field(None, description="Your own OSRM server for walking.")
    osrm_cycle_url: Address | None = Field(None, description="Your own OSRM server for cycling.")
    osrm_drive_url: Address | None = Field(None, description="Your own OSRM server for driving.")
    journeys: bool = Field(True, description="Give the real journey by public transport on cards and in reminders.")
    tfl_url: Address | None = Field(None, description="Plans journeys in London. Default: https://api.tfl.gov.uk")
    tfl_key: Key | None = Field(None, description="Free, and raises TfL's limit from 50 calls a minute to 500.")
    motis_url: Address | None = Field(
        None, description="A MOTIS server to plan journeys anywhere: your own, or https://api.transitous.org"
    )
    weather: bool = Field(True, description="Ask Open-Meteo for the forecast.")
    open_meteo_url: Address | None = Field(None, description="Default: https://api.open-meteo.com")
    open_meteo_key: Key | None = Field(None, description="Open-Meteo is free only for non-commercial use.")
