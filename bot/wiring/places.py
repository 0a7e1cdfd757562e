"""Builds the geocoder, the router, the journey planner and the weather from the settings."""

from collections.abc import Mapping

from bot.settings.kinds import address_in_use
from bot.settings.places import PlaceSettings
from engine.domain.place import Area, Mode
from engine.errors import MatineeError
from engine.ports import Budget, Cache, Geocoder, RateLimits, Router, Weather
from providers.net.fallbacks import TIMEOUT_SECONDS
from providers.net.google import MAPS_URL, MapsClient
from providers.net.http import Http
from providers.places import google as geocoding
from providers.places.chain import GeocoderChain
from providers.places.overpass import OVERPASS_URL, Overpass
from providers.places.photon import PHOTON_URL, Photon
from providers.travel import google as travel
from providers.travel.chain import RouterChain
from providers.travel.estimate import EstimateRouter
from providers.travel.motis import Motis, is_transitous
from providers.travel.osrm import OSRM_URL, PROFILES, Osrm
from providers.travel.tfl import TFL_AREA, TFL_URL, Tfl
from providers.weather import OPEN_METEO_URL, PAID_OPEN_METEO_URL, OpenMeteo


def build_geocoder(settings: PlaceSettings, http: Http, cache: Cache, budget: Budget, area: Area) -> Geocoder | None:
    sources = place_sources(settings, http, budget, area)
    return GeocoderChain(sources, cache, area) if sources else None


def build_overpass(settings: PlaceSettings, http: Http) -> Overpass | None:
    url = address_in_use(settings, settings.overpass_url, OVERPASS_URL)
    return Overpass(http, url) if url and settings.area_map else None


def build_router(settings: PlaceSettings, http: Http, budget: Budget, limits: RateLimits | None = None) -> Router:
    routers: list[Router] = []
    if matrices := google_matrices(settings, http):
        routers.append(travel.GoogleRouter(http, matrices, budget, traffic=settings.google_traffic))
    if osrm := build_osrm(settings, http, limits=limits):
        routers.append(osrm)
    return RouterChain(routers) if routers else EstimateRouter()


def build_planner(settings: PlaceSettings, http: Http, limits: RateLimits | None, area: Area) -> Tfl | Motis | None:
    if not settings.journeys:
        return None
    if settings.motis_url:
        if is_transitous(settings.motis_url) and not settings.contact:
            raise MatineeError("Transitous's terms ask for a contact: set MATINEE_CONTACT to an email or web address")
        return Motis(http, limits, settings.motis_url)
    in_london = area.centre.km_to(TFL_AREA.centre) <= TFL_AREA.radius_km
    url = address_in_use(settings, settings.tfl_url, TFL_URL) if in_london or settings.tfl_url else None
    return Tfl(http, limits, url, settings.tfl_key.get_secret_value() if settings.tfl_key else "") if url else None


def build_weather(settings: PlaceSettings, http: Http, cache: Cache, patience: float = 0.4) -> Weather | None:
    key = settings.open_meteo_key.get_secret_value() if settings.open_meteo_key else ""
    url = address_in_use(settings, settings.open_meteo_url, PAID_OPEN_METEO_URL if key else OPEN_METEO_URL)
    return OpenMeteo(http, cache, url, key, patience) if url and settings.weather else None


def daily_caps(settings: PlaceSettings) -> Mapping[str, int]:
    return {geocoding.BUDGET: settings.google_geocoding_daily_cap, travel.BUDGET: settings.google_travel_daily_cap}


def place_sources(
    settings: PlaceSettings, http: Http, budget: Budget, area: Area, timeout: float = TIMEOUT_SECONDS
) -> list[geocoding.GoogleGeocoding | Photon]:
    sources: list[geocoding.GoogleGeocoding | Photon] = []
    if client := _maps_client(settings, http, timeout):
        sources.append(geocoding.GoogleGeocoding(client, budget, area))
    if url := address_in_use(settings, settings.photon_url, PHOTON_URL):
        sources.append(Photon(http, area, url, timeout))
    return sources


def google_matrices(settings: PlaceSettings, http: Http, timeout: float = TIMEOUT_SECONDS) -> list[travel.Matrix]:
    matrices: list[travel.Matrix] = []
    url = address_in_use(settings, settings.google_routes_url, travel.ROUTES_URL)
    if settings.google_maps_key and url and settings.google_travel == "routes":
        matrices.append(travel.RoutesMatrix(http, settings.google_maps_key.get_secret_value(), url, timeout))
    if settings.google_travel != "off" and (client := _maps_client(settings, http, timeout)):
        matrices.append(travel.DistanceMatrix(client))
    return matrices


def build_osrm(
    settings: PlaceSettings, http: Http, timeout: float = TIMEOUT_SECONDS, limits: RateLimits | None = None
) -> Osrm | None:
    base = address_in_use(settings, settings.osrm_url, OSRM_URL)
    own = {Mode.WALK: settings.osrm_walk_url, Mode.CYCLE: settings.osrm_cycle_url, Mode.DRIVE: settings.osrm_drive_url}
    urls = {mode: own[mode] or f"{base}/routed-{name}" for mode, name in PROFILES.items() if own[mode] or base}
    return Osrm(http, urls, timeout, limits) if urls else None


def _maps_client(settings: PlaceSettings, http: Http, timeout: float) -> MapsClient | None:
    url = address_in_use(settings, settings.google_maps_url, MAPS_URL)
    key = settings.google_maps_key
    return MapsClient(http, key.get_secret_value(), url, timeout) if key and url else None
