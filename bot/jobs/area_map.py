"""Fetches the map of the area when the bot first runs, and seldom after."""

import logging

from bot.jobs.refresh import Refresher
from engine.errors import ProviderError
from providers.places.overpass import Overpass

log = logging.getLogger(__name__)


async def update_map(refresher: Refresher, overpass: Overpass | None) -> None:
    """Other workers find the new map at their next refresh."""
    try:
        if overpass and await refresher.stored_map.refresh(overpass, refresher.clock()):
            refresher.expire()
    except ProviderError as error:
        log.warning("the map of the area will be asked for again later: %s", error)
