"""`matinee run` as the first paper describes it: posts, Google and International Showtimes, here in Berlin."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from engine.domain.place import Point
from tests.support.atlas import Spot
from tests.support.google import MockGoogle
from tests.support.international import KEY, InternationalMock
from tests.support.open_meteo import MockOpenMeteo
from tests.support.posts import Item, MockBluesky
from tests.support.serving import running
from tests.support.telegram import Telegram

NOW = datetime(2025, 7, 4, 16, tzinfo=UTC)  # 18:00 in Berlin.
FILMS = {"Der Witz": "Comedy", "Die Nacht": "Horror", "Der Fluss": "Drama", "Die Jagd": "Action"}


@pytest.fixture
async def berlin():
    spots = [Spot("Kreuzberg", Point(52.499, 13.403), city="Berlin", country="Germany")]
    posts = {"ana": [Item("so sad and miserable today", NOW - timedelta(minutes=10))]}
    async with (
        Telegram() as telegram,
        InternationalMock() as showtimes,
        MockGoogle(spots=spots) as google,
        MockOpenMeteo(today=NOW) as weather,
        MockBluesky(posts) as bluesky,
    ):
        showtimes.add_cinema("near", "Kino am Kanal", 52.507, 13.41)
        showtimes.add_cinema("far", "Kino am See", 52.44, 13.2)
        for title, genre in FILMS.items():
            showtimes.add_movie(title, title, year=2025, genres=[genre], runtime=100, age_limits={"DE": 12})
            for cinema in ("near", "far"):
                showtimes.add_showtime(cinema, title, "2025-07-04T20:15:00+02:00")
        settings = {
            **google.settings,
            **weather.settings,
            "now": NOW.isoformat(),
            "encoder": "0",
            "area": "52.52,13.40,25,DE",
            "showtimes": "international",
            "international_key": KEY,
            "international_url": f"{showtimes.url}/v5",
            "bluesky_url": bluesky.url,
        }
        async with running(telegram, **{f"MATINEE_{name.upper()}": value for name, value in settings.items()}) as bot:
            yield telegram.person(), bot, google, (google, weather, bluesky, showtimes)


async def test_the_whole_bot_runs_on_the_papers_services_and_outlives_them(berlin):
    ana, bot, google, services = berlin
    await ana.ask("/connect")
    await ana.ask("ana.bsky.social")
    answer = (await ana.ask("near Kreuzberg after 8, walking")).text
    assert "You sound sad" in answer and "1. Der Witz · FSK 12" in answer
    assert len(re.findall(r"20:15 Kino am Kanal · 1\d min walk · leave by 19:5\d", answer)) == 3
    assert "Google" in answer and "Rain is forecast" in answer and "estimates" not in answer
    assert google.elements == 1

    for service in services:
        service.failure = "html"
    answer = (await ana.ask("by bike")).text
    assert answer.count("Kino am Kanal") == 3 and "estimates" in answer
    assert not any(secret in bot.log for secret in (KEY, google.settings["google_maps_key"], "Kreuzberg", "52.49"))
