"""The one place where the settings become a working bot."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from threadpoolctl import threadpool_limits

from bot.features import router
from bot.features.turn import Services
from bot.jobs.facts import look_up_facts
from bot.jobs.refresh import Refresher
from bot.jobs.retrain import retrain
from bot.ops.metrics import count_provider_error
from bot.runtime.app import App, Sweep
from bot.settings import Settings
from bot.settings.kinds import address_in_use
from bot.store import models
from bot.store.budget import StoredBudget
from bot.store.cache import StoredCache
from bot.store.database import Database
from bot.store.viewings import any_rating
from bot.wiring import listings, places, posts
from bot.wiring.mood import build_encoder, build_mood_reader
from engine.ports import FilmFacts
from providers.exports.letterboxd_rss import PUBLIC_URL as LETTERBOXD_URL
from providers.exports.letterboxd_rss import LetterboxdDiary
from providers.http import Http

CHECK_LISTINGS_EVERY = timedelta(seconds=20)
LOOK_UP_FACTS_EVERY = timedelta(hours=1)
RETRAIN_EVERY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Wired:
    services: Services
    refresher: Refresher
    facts: FilmFacts | None


@asynccontextmanager
async def wire(
    settings: Settings, database: Database, clock: Callable[[], datetime], *, serving: bool
) -> AsyncIterator[Wired]:
    threadpool_limits(1, "blas")  # A request's matrices are small: more threads would only spin, and starve the rest.
    area, cache = listings.area_served(settings, serving=serving), StoredCache(database, clock)
    caps = {**places.daily_caps(settings), **listings.daily_caps(settings), **posts.daily_caps(settings)}
    budget = StoredBudget(database, clock, caps, settings.user_share)
    made_up = listings.source_names(settings, serving=serving) == [listings.SAMPLE]
    # No real service knows the sample city's streets.
    outdoors = settings.model_copy(update={"offline": True}) if made_up else settings
    async with Http(contact=settings.contact, on_error=count_provider_error) as http:
        geocoder = places.build_geocoder(outdoors, http, cache, budget, area)
        showtimes = listings.build_showtimes(settings, http, cache, budget, geocoder, serving=serving)
        encoder = await asyncio.to_thread(build_encoder, settings)
        reader = build_mood_reader(encoder)
        travel, weather = places.build_router(outdoors, http, budget), places.build_weather(outdoors, http, cache)
        refresher = Refresher(
            settings, database, clock, area.country, showtimes, travel, weather, encoder, reader, in_background=serving
        )
        diaries = address_in_use(settings, settings.letterboxd_url, LETTERBOXD_URL)
        services = Services(
            database=database,
            clock=clock,
            edition=refresher.current,
            area=area,
            reader=reader,
            geocoder=geocoder,
            networks=posts.build_posts(settings, http, budget),
            letterboxd=LetterboxdDiary(http, diaries) if diaries else None,
            seen_by=_seen_by(settings, geocoding=geocoder is not None, weather=weather is not None),
        )
        yield Wired(services, refresher, listings.build_film_facts(settings, http, cache, serving=serving))


@asynccontextmanager
async def open_app(
    settings: Settings, database: Database, clock: Callable[[], datetime], *, serving: bool
) -> AsyncIterator[App]:
    async with wire(settings, database, clock, serving=serving) as wired:
        refresher = wired.refresher

        async def refresh() -> None:
            await refresher.refresh_if_due()

        async def learn() -> None:
            # A stored model is looked at even with no ratings left, as it may remember somebody since forgotten.
            stored = await database.read(models.current_version)
            if stored or await database.read(any_rating):
                await retrain(settings, database)

        def published_at() -> datetime | None:
            edition = refresher.edition
            return edition.programme.published_at if edition and not edition.problem else None

        sweeps = (
            Sweep("listings", CHECK_LISTINGS_EVERY, refresh, exclusive=False),
            Sweep("facts", LOOK_UP_FACTS_EVERY, partial(look_up_facts, refresher, wired.facts)),
            Sweep("retraining", RETRAIN_EVERY, learn),
        )
        yield App(partial(router.respond, services=wired.services), router.MENU, sweeps, published_at)


def _seen_by(settings: Settings, *, geocoding: bool, weather: bool) -> dict[str, str]:
    maps = "Google Maps, or Photon and OSRM" if settings.google_maps_key else "Photon and OSRM (OpenStreetMap)"
    return {
        **({maps: "places that you type, and your position to about 100 m, without your name"} if geocoding else {}),
        **({"Open-Meteo": "your position to about 10 km"} if weather else {}),
        "Wikipedia": "the titles of films that I don't know, without your name",
        "Networks that you link": "that I asked for your public posts",
    }
