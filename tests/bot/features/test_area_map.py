"""Places in a conversation, once the map of the area has been fetched."""

import pytest

from bot.jobs.area_map import update_map
from engine.domain.place import Point
from providers.memory import MemoryCache
from providers.net.http import Http
from providers.places.overpass import Overpass
from providers.places.stored_map import StoredMap
from providers.showtimes.positions import CinemaLocator
from tests.support.atlas import LONDON
from tests.support.conversations import FRIDAY, LARKHAVEN, serving
from tests.support.overpass import MockOverpass, node
from tests.support.photon import MockPhoton


@pytest.fixture
async def mapped():
    places = [node("Fallowfield", 52.953, -0.452, place="suburb"), node("Tanyard", 52.94, -0.43, railway="station")]
    async with (
        MockOverpass(places) as overpass,
        MockPhoton() as photon,
        serving(LARKHAVEN, **overpass.settings, **photon.settings) as bot,
    ):
        yield bot, overpass, photon


async def update(bot):
    await update_map(bot.wired.refresher, bot.wired.overpass)
    await bot.wired.refresher.refresh_if_due()


async def test_places_on_the_map_reach_no_geocoder(mapped):
    bot, _, photon = mapped
    await update(bot)
    heard = await bot.person().say("something funny near Falowfield")
    assert "Near Fallowfield" in heard and "OpenStreetMap" in heard
    assert "Near Tanyard" in await bot.person("Ben").say("tanyard station")
    cleo = bot.person("Cleo")
    assert "Near Tanyard" in await cleo.share_location(52.9405, -0.4301)
    await cleo.tap("save-place:home")
    assert "home is Fallowfield" in await cleo.share_location(52.954, -0.455)
    assert not photon.requests

    await cleo.say("near Angel")
    assert len(photon.requests) == 1


async def test_a_fetch_that_fails_is_tried_again_and_one_that_works_is_not(mapped):
    bot, overpass, _ = mapped
    overpass.failure = "overloaded"
    await update(bot)
    assert "Near Old Town" in await bot.person().say("near Old Town")
    overpass.failure = None
    await update(bot)
    await bot.restart(days=2)
    await update(bot)
    assert "Near Fallowfield" in await bot.person("Ben").say("near Fallowfield")
    assert len(overpass.requests) == 2


async def test_a_cinema_with_no_position_is_placed_from_the_map():
    cache = MemoryCache()
    async with MockOverpass() as overpass, Http() as http:
        await StoredMap(cache, LONDON).refresh(Overpass(http, overpass.url), FRIDAY)
    assert (await CinemaLocator(None, cache, LONDON).find("The Lantern, 7 Mill Road")).point == Point(51.5497, -0.0755)
