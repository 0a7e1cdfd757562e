import asyncio
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.settings.places import PlaceSettings
from bot.wiring.places import build_weather
from engine.domain.place import Point
from engine.errors import ProviderError
from providers.memory import MemoryCache
from providers.net.http import Http
from tests.support.atlas import ANGEL
from tests.support.open_meteo import MockOpenMeteo
from tests.support.serve import FAILURES

EVENING = datetime(2025, 1, 24, 20, tzinfo=UTC)


@pytest.fixture
async def mock():
    async with MockOpenMeteo(today=EVENING) as mock:
        yield mock


@pytest.fixture
async def build(mock):
    cache = MemoryCache()
    async with Http() as http:
        yield lambda patience=10, **more: build_weather(PlaceSettings(**mock.settings | more), http, cache, patience)


@pytest.mark.parametrize(
    ("code", "sky"), [(0, "sunny"), (45, "cloudy"), (53, "rainy"), (81, "rainy"), (73, "snowy"), (95, "stormy")]
)
async def test_gives_the_sky_with_its_credit(mock, build, code, sky):
    mock.code = code
    forecast = await build().forecast(ANGEL, EVENING)
    assert (forecast.sky, forecast.credit.url) == (sky, "https://open-meteo.com/")


@pytest.mark.parametrize(("code", "days"), [(None, 0), (42, 0), (0, 30)])
async def test_says_nothing_of_an_hour_that_it_does_not_know(mock, build, code, days):
    mock.code = code
    assert await build().forecast(ANGEL, EVENING + timedelta(days=days)) is None


async def test_takes_the_nearest_hour_whatever_the_zone(mock, build):
    mock.code = lambda hour: 61 if hour == EVENING else 0
    times = [(EVENING + timedelta(minutes=m)).astimezone(ZoneInfo("Asia/Kolkata")) for m in (-40, -20, 20, 40)]
    assert [(await build().forecast(ANGEL, at)).sky for at in times] == ["sunny", "rainy", "rainy", "sunny"]


async def test_neighbours_share_one_call_about_a_rounded_place(mock, build):
    await build().forecast(ANGEL, EVENING)
    await build().forecast(Point(51.5301, -0.1099), EVENING + timedelta(days=1))
    (request,) = mock.requests
    assert (request.query["latitude"], request.query["longitude"]) == ("51.53", "-0.11")


async def test_a_slow_forecast_is_not_waited_for_but_serves_the_next_message(mock, build):
    mock.delay = 0.2
    weather = build(patience=0.01)
    assert await weather.forecast(ANGEL, EVENING) is None
    async with asyncio.timeout(10):
        while not await weather.forecast(ANGEL, EVENING):
            pass
    assert len(mock.requests) == 1


@pytest.mark.parametrize("failure", [*FAILURES, "quota"])
async def test_a_failure_is_a_provider_error(mock, build, failure):
    mock.failure = failure
    with pytest.raises(ProviderError, match="Open-Meteo"):
        await build().forecast(ANGEL, EVENING)


async def test_a_paying_operators_key_is_sent_and_a_wrong_one_is_named(mock, build):
    mock.key = "right"
    with pytest.raises(ProviderError, match="MATINEE_OPEN_METEO_KEY"):
        await build(open_meteo_key="wrong").forecast(ANGEL, EVENING)
    assert await build(open_meteo_key="right").forecast(ANGEL, EVENING)


async def test_is_off_when_told_or_offline_with_no_address(build):
    assert build(weather=False) is None
    assert build(open_meteo_url=None) is None
