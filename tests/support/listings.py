"""Builds showtime sources from settings, as the bot does, over one cache and one budget."""

from contextlib import AsyncExitStack
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.settings import Settings
from bot.wiring.listings import build_showtimes, build_sources, daily_caps
from providers.memory import MemoryBudget, MemoryCache
from providers.net.http import Http

NOW = datetime(2025, 1, 24, 17, tzinfo=UTC)


class Rig(AsyncExitStack):
    """Each `build` is a new process: it shares only the cache and the budget with those before it."""

    def __init__(self):
        super().__init__()
        self.cache, self.budget, self.geocoder = MemoryCache(), MemoryBudget(), None

    async def serve(self, mock):
        return await self.enter_async_context(mock)

    def http(self):
        http = Http()
        self.push_async_exit(http)
        return http

    def build(self, **settings):
        return build_showtimes(*self._parts(settings), serving=True)

    async def check(self, **settings):
        ((source,),) = build_sources(*self._parts(settings), serving=True).values()
        return await source.check(NOW)

    def _parts(self, values):
        settings = Settings(**values)
        self.budget.caps = daily_caps(settings)
        return settings, self.http(), self.cache, self.budget, self.geocoder


class ListedGeocoder:
    def __init__(self, places):
        self.places, self.asked = places, []

    async def find(self, text, *, user=""):
        self.asked.append(text)
        return self.places.get(text, [])


def shows(feed):
    """Each showing as its title and its start on the cinema's own clock."""
    zones = {cinema.id: ZoneInfo(cinema.zone) for cinema in feed.cinemas}
    return sorted(
        (listing.title, f"{one.starts.astimezone(zones[listing.cinema_id]):%Y-%m-%d %H:%M}")
        for listing in feed.listings
        for one in listing.performances
    )
