"""The one place where the settings become providers and models."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime

from threadpoolctl import threadpool_limits

from bot.jobs.refresh import Refresher
from bot.ops.metrics import count_provider_error
from bot.services.models import build_encoder, build_mood_reader
from bot.services.spent_share import tell_share_is_spent
from bot.services.turn import Services
from bot.settings import Settings
from bot.settings.kinds import address_in_use
from bot.store.installation.budget import StoredBudget
from bot.store.installation.cache import StoredCache
from bot.store.installation.rate_limits import StoredRateLimits
from bot.store.sql.database import Database
from bot.wiring import listings, places, posts
from engine.identity.catalogue import load_catalogue
from engine.ports import FilmFacts, JourneyPlanner
from providers.exports.letterboxd_rss import PUBLIC_URL as LETTERBOXD_URL
from providers.exports.letterboxd_rss import LetterboxdDiary
from providers.net.http import Http
from providers.places.overpass import Overpass
from providers.places.stored_map import StoredMap


@dataclass(frozen=True, slots=True)
class Components:
    services: Services
    refresher: Refresher
    facts: FilmFacts | None
    overpass: Overpass | None


@asynccontextmanager
async def wire(
    settings: Settings, database: Database, clock: Callable[[], datetime], *, serving: bool
) -> AsyncIterator[Components]:
    threadpool_limits(1, "blas")  # A request's matrices are small: more threads would only spin, and starve the rest.
    area, cache = listings.area_served(settings, serving=serving), StoredCache(database, clock)
    caps = {**places.daily_caps(settings), **listings.daily_caps(settings), **posts.daily_caps(settings)}
    budget = StoredBudget(database, clock, caps, settings.user_share, on_share_spent=tell_share_is_spent)
    made_up = listings.source_names(settings, serving=serving) == [listings.SAMPLE]
    # No real service knows the sample city's streets.
    outdoors = settings.model_copy(update={"offline": True}) if made_up else settings
    async with Http(contact=settings.contact, on_error=count_provider_error) as http:
        geocoder = places.build_geocoder(outdoors, http, cache, budget, area)
        showtimes = listings.build_showtimes(settings, http, cache, budget, geocoder, serving=serving)
        # The encoder loads outside the interpreter, so the catalogue, which every refresh needs, is read meanwhile.
        encoder, _ = await asyncio.gather(asyncio.to_thread(build_encoder, settings), asyncio.to_thread(load_catalogue))
        reader = build_mood_reader(encoder)
        limits = StoredRateLimits(database)
        travel = places.build_router(outdoors, http, budget, limits)
        weather = places.build_weather(outdoors, http, cache)
        refresher = Refresher(
            settings,
            database,
            clock,
            area.country,
            showtimes,
            StoredMap(cache, area),
            travel,
            weather,
            encoder,
            reader,
            in_background=serving,
        )
        planner = places.build_planner(outdoors, http, limits, area)
        diaries = address_in_use(settings, settings.letterboxd_url, LETTERBOXD_URL)
        services = Services(
            database=database,
            clock=clock,
            snapshot=refresher.current,
            area=area,
            reader=reader,
            geocoder=geocoder,
            planner=planner,
            networks=posts.build_posts(settings, http, budget),
            letterboxd=LetterboxdDiary(http, diaries) if diaries else None,
            seen_by=_seen_by(settings, planner, geocoding=geocoder is not None, weather=weather is not None),
        )
        facts = listings.build_film_facts(settings, http, cache, area.country, serving=serving)
        yield Components(services, refresher, facts, places.build_overpass(outdoors, http))


def _seen_by(settings: Settings, planner: JourneyPlanner | None, *, geocoding: bool, weather: bool) -> dict[str, str]:
    maps = "Google Maps, or Photon and OSRM" if settings.google_maps_key else "Photon and OSRM (OpenStreetMap)"
    journeys = (
        "for a showing that you open, where you are and your home, to about 100 m, the cinema, "
        "the times, and any need for step-free access, without your name"
    )
    return {
        **(
            {maps: "places that you type and my own map lacks, and your position to about 100 m, without your name"}
            if geocoding
            else {}
        ),
        **({f"{planner.name} (journeys)": journeys} if planner else {}),
        **({"Open-Meteo": "your position to about 10 km"} if weather else {}),
        "Wikipedia": "the titles of films that I don't know, without your name",
        "Networks that you link": "that I asked for your public posts",
    }
