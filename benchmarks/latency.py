"""From a message to its picks in Telegram, when every outside service takes 150 ms, beside the first paper's flow."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import numpy as np

from benchmarks.figure import Figure
from benchmarks.london import FRIDAY, LISTINGS, MESSAGES, REPLAY, london, somewhere
from bot.messages.outcome import Outcome
from bot.messages.reply import Reply
from bot.runtime.app import App
from bot.wiring.app import open_app
from bot.wiring.services import wire
from engine.domain.place import Mode
from tests.support.atlas import Spot
from tests.support.clusterflick import ClusterflickMock
from tests.support.google import MockGoogle
from tests.support.open_meteo import MockOpenMeteo
from tests.support.overpass import MockOverpass, node
from tests.support.posts import Item, MockBluesky
from tests.support.serving import in_process
from tests.support.telegram import Telegram

DELAY = 0.15
REQUESTS = 60
UNCAPPED = {"google_geocoding_daily_cap": 10**6, "google_travel_daily_cap": 10**6}


@asynccontextmanager
async def papers_flow(settings, database, clock):
    """Its four fetches in turn and nothing else: one call for all showtimes, one for all routes, and no scoring."""
    async with wire(settings, database, clock, serving=True) as wired, aiohttp.ClientSession() as session:
        services, cinemas = wired.services, (await wired.refresher.current()).programme.cinemas.values()

        async def respond(event):
            if event.text.count(" near ") == 1:
                await services.networks["bluesky"].posts("ana.bsky.social", since=FRIDAY - timedelta(days=1), limit=20)
                (place,) = await services.geocoder.find(event.text.split(" near ")[1])
                async with session.get(f"{settings.clusterflick_url}/datasets/index.json") as reply:
                    await reply.read()
                points = [cinema.point for cinema in cinemas]
                await wired.refresher.router.routes(place.point, points, Mode.TRANSIT, leave=None)
            return Outcome((Reply("Near there."),))

        yield App(respond, {}, (), lambda: None)


@asynccontextmanager
async def with_map(settings, database, clock):
    """The bot as it is from its second minute on, with the map of the area fetched."""
    async with open_app(settings, database, clock, serving=True) as app:
        await next(task for task in app.periodic_tasks if task.name == "map").run()
        yield app


async def waits(opened: Callable, spots: list[Spot]) -> list[float]:
    """Every request names a new place, and comes from someone with a linked account."""
    posts = {
        "ana": [Item("what a long week this has been", FRIDAY - timedelta(minutes=minutes)) for minutes in (5, 30)]
    }
    async with (
        Telegram(delay=DELAY) as telegram,
        MockGoogle(spots=spots, delay=DELAY) as google,
        MockOpenMeteo(today=FRIDAY, delay=DELAY) as weather,
        MockOverpass([node(s.name, s.point.lat, s.point.lon, place="suburb") for s in spots]) as overpass,
        MockBluesky(posts, delay=DELAY) as bluesky,
        ClusterflickMock.of_folder(LISTINGS, delay=DELAY) as listings,
    ):
        mocks = google.settings | weather.settings | {"bluesky_url": bluesky.url, "clusterflick_url": listings.url}
        mocks |= overpass.settings
        with TemporaryDirectory() as home:
            async with in_process(telegram, opened, home=Path(home), **REPLAY | UNCAPPED | mocks):
                ana, spent = telegram.person(), []
                await ana.ask("/connect")
                await ana.ask("ana.bsky.social")
                for number, spot in enumerate(spots):
                    await asyncio.sleep(DELAY)  # So that the bot's next poll is already waiting.
                    asked = time.monotonic()
                    answer = await ana.ask(f"/tonight {MESSAGES[number % len(MESSAGES)]}, near {spot.name}")
                    spent.append(answer.at - asked)
                    if "Near " not in answer.text:
                        raise RuntimeError(f"no answer: {answer.text}")
    return spent


async def measure() -> list[Figure]:
    async with london() as wired:
        programme, chance = (await wired.refresher.current()).programme, random.Random(4)
    names = ("".join(chance.choices("bcdfgklmnprstv", k=4)).title() + "borough" for _ in range(REQUESTS))
    spots = [Spot(name, somewhere(programme, chance)) for name in names]
    ours = np.percentile(await waits(with_map, spots), [50, 95])
    theirs = np.percentile(await waits(papers_flow, spots), [50, 95])
    times = theirs / ours
    return [
        Figure(
            "Message to picks in Telegram, every service taking 150 ms",
            f"median {ours[0]:.2f} s; p95 {ours[1]:.2f} s",
            f"the paper's four fetches in turn: median {theirs[0]:.2f} s ({times[0]:.2f} times ours); "
            f"p95 {theirs[1]:.2f} s ({times[1]:.2f} times ours)",
            "2 times at the median; 1.5 times at p95",
            bool(times[0] >= 2 and times[1] >= 1.5),
        )
    ]


def run() -> list[Figure]:
    return asyncio.run(measure())
