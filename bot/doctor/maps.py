"""Checks places, travel and weather, each provider on its own and with one unit of anything paid."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime

from bot.doctor.finding import OFFLINE, Finding, Installation, State, run_check
from bot.settings import Settings
from bot.store.installation.rate_limits import StoredRateLimits
from bot.wiring.listings import area_served
from bot.wiring.places import build_osrm, build_overpass, build_planner, build_weather, google_matrices, place_sources
from engine.domain.journey import JourneyQuery
from engine.domain.place import Area, Mode, Point
from engine.errors import MatineeError
from engine.ports import Router
from providers.memory import MemoryBudget, MemoryCache
from providers.net.http import ServiceError
from providers.places.matches import PlaceSource
from providers.places.overpass import Overpass
from providers.places.stored_map import StoredMap
from providers.showtimes.clusterflick import LONDON
from providers.travel.google import GoogleRouter

_TIMEOUT_SECONDS = 8.0
_OSRM_TIMEOUT_SECONDS = 20.0  # The public servers hold a call for up to 10 s if the running bot has just made one.
_ADDRESSES = {
    "Google Geocoding": "MATINEE_GOOGLE_MAPS_URL",
    "Google Distance Matrix": "MATINEE_GOOGLE_MAPS_URL",
    "Google Routes": "MATINEE_GOOGLE_ROUTES_URL",
    "Photon": "MATINEE_PHOTON_URL",
}


async def check_places(install: Installation) -> list[Finding]:
    settings, area = install.settings, _area(install.settings)

    async def name_the_centre(source: PlaceSource) -> str:
        return f"the middle of the area is {await source.neighbourhood(area.centre.rounded(3), '') or 'unnamed'}"

    # A budget of its own, so that a key can be tried on a day when the cap has been reached.
    sources = place_sources(settings, install.http, MemoryBudget(), area, _TIMEOUT_SECONDS)
    found = await asyncio.gather(
        *(run_check("places", s.service.name, name_the_centre(s), _ADDRESSES[s.service.name]) for s in sources)
    )
    off = {"Google Geocoding": _why_no_google(settings), "Photon": OFFLINE}
    tested = {finding.name for finding in found}
    return [*found, *(Finding("places", name, State.OFF, why) for name, why in off.items() if name not in tested)]


async def check_area_map(install: Installation) -> list[Finding]:
    settings, stored = install.settings, StoredMap(install.cache, _area(install.settings))
    if fetched_at := await stored.fetched_at():
        detail = f"a map of {len((await stored.load()).places):,} places is kept, from {fetched_at:%Y-%m-%d}"
        return [Finding("places", "Overpass", State.OK, detail)]
    if (overpass := build_overpass(settings, install.http)) is None:
        return [Finding("places", "Overpass", State.OFF, OFFLINE if settings.area_map else "MATINEE_AREA_MAP is off")]

    async def reach(overpass: Overpass) -> str:
        await overpass.check()
        return "answers; `matinee run` will fetch the map of the area"

    found = await run_check("places", "Overpass", reach(overpass), "MATINEE_OVERPASS_URL")
    # The public server is often busy. The bot tries again by itself, and a geocoder stands in.
    return [replace(found, state=State.LIMITED) if found.state is State.BROKEN and not settings.overpass_url else found]


async def check_google_travel(install: Installation) -> list[Finding]:
    settings, found = install.settings, []
    for matrix in google_matrices(settings, install.http, _TIMEOUT_SECONDS):
        router, name = GoogleRouter(install.http, [matrix], MemoryBudget()), matrix.service.name
        found.append(await run_check("travel", name, _short_trip(router, settings, Mode.WALK), _ADDRESSES[name]))
        # As in the bot, the legacy API is a stand-in only for one that Google refuses.
        if not router.is_refused(matrix):
            break
    if not found:
        why = "MATINEE_GOOGLE_TRAVEL is off" if settings.google_travel == "off" else _why_no_google(settings)
        return [Finding("travel", "Google Routes", State.OFF, f"transit times in lists are estimates: {why}")]
    if len(found) > 1 and found[1].state is State.OK:
        return [replace(found[0], state=State.LIMITED), found[1]]
    return found[:1]


async def check_osrm(install: Installation) -> list[Finding]:
    osrm = build_osrm(install.settings, install.http, _OSRM_TIMEOUT_SECONDS)
    if osrm is None:
        return [Finding("travel", "OSRM", State.OFF, OFFLINE)]

    async def trip(mode: Mode) -> str:
        try:
            return await _short_trip(osrm, install.settings, mode)
        except ServiceError as error:
            if error.status == 429 and osrm.is_public(mode):
                return "answers, but this IP address has used its 6 calls a minute. Estimates stand in meanwhile"
            raise

    async def check(mode: Mode) -> Finding:
        own = f"osrm_{mode}_url"
        address = f"MATINEE_{own if getattr(install.settings, own) else 'osrm_url'}".upper()
        return await run_check("travel", f"OSRM ({mode})", trip(mode), address)

    # The public servers' limit is over all modes, so one call stands for them all.
    public = [mode for mode in osrm.urls if osrm.is_public(mode)]
    modes = [mode for mode in osrm.urls if mode not in public[1:]]
    found = dict(zip(modes, await asyncio.gather(*map(check, modes)), strict=True))
    for mode in public[1:]:
        detail = f"not tried: it shares a host, and 6 calls a minute, with OSRM ({public[0]})"
        found[mode] = replace(found[public[0]], name=f"OSRM ({mode})", detail=detail)
    return [found[mode] for mode in osrm.urls]


async def check_journeys(install: Installation) -> list[Finding]:
    settings, area = install.settings, _area(install.settings)
    limits = StoredRateLimits(install.database) if install.database else None
    planner = build_planner(settings, install.http, limits, area)
    if planner is None:
        why = OFFLINE if settings.offline else "outside London, set MATINEE_MOTIS_URL for real journeys on cards"
        return [Finding("travel", "Journeys", State.OFF, why if settings.journeys else "MATINEE_JOURNEYS is off")]

    async def journey() -> str:
        north = Point(area.centre.lat + 0.027, area.centre.lon)
        found = await planner.journeys(JourneyQuery(area.centre, north, datetime.now(UTC)))
        if not (ridden := [one for one in found if one.rides]):
            return "answers, but finds no public transport from the middle of the area: it may lack the timetable"
        return f"3 km from the middle of the area takes {min(one.minutes for one in ridden)} minutes"

    address = "MATINEE_MOTIS_URL" if settings.motis_url else "MATINEE_TFL_URL and MATINEE_TFL_KEY"
    return [await run_check("travel", planner.name, journey(), address)]


async def check_weather(install: Installation) -> list[Finding]:
    settings = install.settings
    weather = build_weather(settings, install.http, MemoryCache(), patience=2 * _TIMEOUT_SECONDS)
    if weather is None:
        return [Finding("weather", "Open-Meteo", State.OFF, OFFLINE if settings.weather else "MATINEE_WEATHER is off")]

    async def sky() -> str:
        forecast = await weather.forecast(_area(settings).centre, datetime.now(UTC))
        return f"it is {forecast.sky} now" if forecast else "answers, but has no forecast for this hour"

    return [await run_check("weather", "Open-Meteo", sky(), "MATINEE_OPEN_METEO_URL")]


async def _short_trip(router: Router, settings: Settings, mode: Mode) -> str:
    centre = _area(settings).centre.rounded(3)
    (minutes,) = (await router.routes(centre, [Point(centre.lat - 0.009, centre.lon)], mode, leave=None)).minutes
    if minutes is None:
        return "answers, but finds no route from the middle of the area"
    return f"a kilometre takes {minutes:.0f} minutes"


def _area(settings: Settings) -> Area:
    try:
        return area_served(settings, serving=True)
    except MatineeError:
        return LONDON  # The showtimes check reports the fault, and any place will do to try a key.


def _why_no_google(settings: Settings) -> str:
    return OFFLINE if settings.google_maps_key else "set MATINEE_GOOGLE_MAPS_KEY to use Google"
