"""One suite for both geocoders, then what is particular to each and to their chain."""

import json
import logging
from dataclasses import dataclass
from datetime import timedelta

import pytest
from aiohttp import web

from bot.clock import Clock
from bot.settings.places import PlaceSettings
from bot.wiring.places import build_geocoder, place_sources
from engine.domain.place import Point
from engine.errors import ProviderError
from providers.memory import MemoryBudget, MemoryCache
from providers.net.http import Http
from providers.places.chain import GeocoderChain
from tests.support.atlas import ANGEL, LONDON
from tests.support.google import KEY, MockGoogle
from tests.support.photon import MockPhoton
from tests.support.serve import FAILURES, serve


@dataclass
class World:
    http: Http
    google: MockGoogle
    photon: MockPhoton
    cache: MemoryCache
    budget: MemoryBudget

    def geocoder(self, *mocks, deadline=10.0, **changes):
        settings = PlaceSettings(**{k: v for mock in mocks for k, v in mock.settings.items()} | changes)
        return GeocoderChain(place_sources(settings, self.http, self.budget, LONDON, 10), self.cache, LONDON, deadline)


@pytest.fixture
async def world():
    async with MockGoogle() as google, MockPhoton() as photon, Http() as http:
        yield World(http, google, photon, MemoryCache(Clock()), MemoryBudget())


@pytest.fixture(params=["google", "photon"])
def mock(request, world):
    return getattr(world, request.param)


async def test_finds_a_place_and_credits_its_source(world, mock):
    (place,) = await world.geocoder(mock).find("Angel")
    assert place.point == ANGEL and place.name.startswith("Angel, London")
    assert ("Google" if mock is world.google else "OpenStreetMap") in place.credit.text


@pytest.mark.parametrize(
    ("text", "lat"),
    [("Richmond", 51.4613), ("richmond, virginia", 37.5407), ("Paris", 48.8535), ("Paris Garden", 51.5065)],
)
async def test_prefers_the_area_served_unless_another_place_is_plainly_meant(world, mock, text, lat):
    assert [place.point.lat for place in await world.geocoder(mock).find(text)] == [lat]


async def test_offers_namesakes_in_the_area_under_names_that_differ(world, mock):
    geocoder = world.geocoder(mock)
    for _ in range(2):
        assert [place.name[-3:] for place in await geocoder.find("Hayes")] == ["UB3", "BR2"]


async def test_finds_nothing_for_junk_and_asks_nothing_for_no_words(world, mock):
    geocoder = world.geocoder(mock)
    for text in ("zzqx&key=1#", "", " ?! ", "🎬", "Angel " * 700, "\ud83d"):
        assert await geocoder.find(text) == []
    (request,) = mock.requests
    assert "zzqx&key=1#" in request.query.values()


async def test_names_a_point_from_rounded_coordinates_and_keeps_nothing(world, mock):
    geocoder, here = world.geocoder(mock), Point(51.532249, -0.105812)
    place = await geocoder.name(here)
    assert (place.name, place.point) == ("Angel, London", here)
    assert "51.532" in mock.requests[0].query_string and "51.5322" not in mock.requests[0].query_string
    assert await geocoder.name(Point(0, 0)) is None
    assert world.cache.entries == {}


async def test_remembers_a_place_for_under_thirty_days(world, mock):
    (first,) = await world.geocoder(mock).find("Angel")
    (again,) = await world.geocoder(mock).find("  angel ")
    assert (again.point, again.credit, len(mock.requests)) == (first.point, first.credit, 1)
    assert again.name.startswith("Angel")

    world.cache.clock.advance(timedelta(days=30))
    await world.geocoder(mock).find("Angel")
    assert len(mock.requests) == 2


async def test_keeps_no_home_address_typed_words_or_user(world, mock):
    geocoder = world.geocoder(mock)
    assert len(await geocoder.find("12 Acacia Road", user="4242")) == 1
    assert world.cache.entries == {}
    await geocoder.find("Angel by my dentist", user="4242x")
    kept = repr(world.cache.entries)
    assert world.cache.entries and "dentist" not in kept.lower() and "4242x" not in kept


@pytest.mark.parametrize("failure", [*FAILURES, "quota"])
async def test_a_failure_is_an_error_and_is_not_remembered_as_no_such_place(world, mock, failure, caplog):
    caplog.set_level(logging.INFO)
    mock.failure = failure
    with pytest.raises(ProviderError):
        await world.geocoder(mock).find("Angel")
    assert world.cache.entries == {}
    assert "broke" not in caplog.text and KEY not in caplog.text and "Angel" not in caplog.text


async def test_gives_up_on_a_service_that_does_not_answer(world, mock):
    mock.delay = 60
    with pytest.raises(ProviderError):
        await world.geocoder(mock, deadline=0.2).find("Angel")


async def test_of_googles_answer_only_the_coordinates_are_kept(world):
    await world.geocoder(world.google).find("Angel")
    assert "Angel" not in repr(world.cache.entries) and "London" not in repr(world.cache.entries)


async def test_google_is_told_the_area_and_photon_is_left_alone(world):
    await world.geocoder(world.google, world.photon).find("Angel", user="ann")
    query = world.google.requests[0].query
    (south, west), (north, east) = (map(float, corner.split(",")) for corner in query["bounds"].split("|"))
    assert query["region"] == "uk" and south < ANGEL.lat < north < 52 and -1 < west < ANGEL.lon < east
    assert (world.photon.requests, world.budget.spent) == ([], {"google-geocoding": 1})


@pytest.mark.parametrize(
    "failure", ["down", "html", "billing", "quota", "OVER_DAILY_LIMIT", "UNKNOWN_ERROR", "INVALID_REQUEST", "slow"]
)
async def test_photon_answers_when_google_cannot(world, failure):
    world.google.failure, world.google.delay = failure, 60 if failure == "slow" else 0
    (place,) = await world.geocoder(world.google, world.photon, deadline=1 if failure == "slow" else 10).find("Angel")
    assert "OpenStreetMap" in place.credit.text


async def test_a_key_of_the_wrong_form_falls_back_and_the_log_says_how_to_mend_it(world, caplog):
    assert await world.geocoder(world.google, world.photon, google_maps_key="oops-s3cret").find("Angel")
    assert "MATINEE_GOOGLE_MAPS_KEY" in caplog.text and "s3cret" not in caplog.text


async def test_past_their_share_a_user_gets_photon_while_others_still_get_google(world):
    world.budget.caps, world.budget.share = {"google-geocoding": 2}, 0.5
    geocoder = world.geocoder(world.google, world.photon)
    asked = [("Angel", "ann"), ("Richmond", "ann"), ("Paris", "bo")]
    credits = [(await geocoder.find(text, user=user))[0].credit.text for text, user in asked]
    assert ["Google" in credit for credit in credits] == [True, False, True]


async def test_offline_there_is_no_geocoder_unless_it_has_an_address(world):
    def build(**settings):
        return build_geocoder(PlaceSettings(**settings), world.http, world.cache, world.budget, LONDON)

    assert build(google_maps_key=KEY) is None
    assert await build(photon_url=world.photon.url + "/").find("Angel")


async def replayed(world, reply, text, settings):
    async def answer(request):
        return web.json_response(reply)

    app = web.Application()
    app.router.add_get("/{path:.*}", answer)
    async with serve(app) as url:
        return await world.geocoder(**{settings: url, "google_maps_key": KEY}).find(text)


async def test_googles_guess_of_a_whole_country_is_no_match(world):
    geometry = {"location": {"lat": 55.4, "lng": -3.4}}
    guess = {"formatted_address": "United Kingdom", "partial_match": True, "types": ["country"], "geometry": geometry}
    assert await replayed(world, {"status": "OK", "results": [guess]}, "long day", "google_maps_url") == []


@pytest.mark.parametrize(
    ("sample", "text", "names"),
    [
        ("photon/search-ambiguous", "Paris", ["Paris, Île-de-France, France"]),
        ("photon/search-london-poi", "Sherlock Holmes", ["The Sherlock Holmes Museum and shop, Marylebone"]),
        ("photon/search-empty", "zzqx", []),
        ("google/geocode-ok", "Toledo", ["Toledo, Spain"]),
        ("google/geocode-zero-results", "zzqx", []),
    ],
)
async def test_reads_recorded_replies(world, shared, sample, text, names):
    reply = json.loads((shared / f"services/samples/{sample}.json").read_text())
    setting = "photon_url" if sample.startswith("photon") else "google_maps_url"
    assert [place.name for place in await replayed(world, reply, text, setting)] == names
