"""The fault test: whole conversations with `matinee run`, while its workers are killed and its services fail."""

import asyncio
import random
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import select

from bot.features.going import REMINDER
from bot.settings import Settings
from bot.store.database import open_database
from bot.store.jobs import jobs
from bot.store.tallies import counted_since
from bot.store.usage import Use
from bot.store.viewings import viewings
from tests.support.bot_api import Refusal
from tests.support.clusterflick import PUBLISHED, ClusterflickMock, listing
from tests.support.open_meteo import MockOpenMeteo
from tests.support.osrm import MockOsrm
from tests.support.photon import MockPhoton
from tests.support.serve import FAILURES
from tests.support.serving import Process
from tests.support.telegram import Telegram
from tests.support.telegram_people import eventually

NOW = PUBLISHED + timedelta(hours=1)
REPLIES_EACH = 6


@dataclass(frozen=True)
class Report:
    problems: list[str]  # Whatever was lost, or applied other than once.
    kills: int
    replies: int
    repeated: int  # Replies that arrived twice, which a crash allows.


async def survive_faults(database_url, home, *, conversations, kills, workers, seed):
    chance, patience = random.Random(seed), 60 + 15 * kills
    async with AsyncExitStack() as stack:
        telegram = await stack.enter_async_context(Telegram(delay=0.02))
        services = [
            await stack.enter_async_context(mock) for mock in (_city(), MockOsrm(), MockPhoton(), MockOpenMeteo())
        ]
        settings = {"database_url": database_url, "home": home, "now": NOW.isoformat(), "offline": 1, "encoder": 0}
        settings |= {"takeover_seconds": 3, "showtimes": "clusterflick", "clusterflick_url": services[0].url}
        settings |= {name: url for service in services[1:] for name, url in service.settings.items()}
        environment = telegram.environment | {f"MATINEE_{name.upper()}": str(value) for name, value in settings.items()}
        processes = [Process(environment) for _ in range(workers)]
        for process in processes:
            await process.start()
            stack.push_async_callback(process.kill)
        for process in processes:
            await process.ready()
        await telegram.person().ask("/start")  # By now the listings have been fetched once, as any live bot's have.
        database = stack.enter_context(open_database(Settings(database_url=database_url, home=home)))

        people = [telegram.person() for _ in range(conversations)]
        telegram.interfere = lambda method, _: _fail_telegram(method, chance)
        for chaos in (_fail_services(services, chance), _hurry_reminders(database)):
            stack.callback(asyncio.create_task(chaos).cancel)
        killing = asyncio.create_task(_kill(processes, people, kills, chance, patience))
        stack.callback(killing.cancel)
        talks = [_converse(person, random.Random(chance.random()), patience) for person in people]
        ratings = await asyncio.gather(*talks, return_exceptions=True)
        problems = [f"a conversation stopped: {error}" for error in ratings if isinstance(error, Exception)]
        if not problems:
            await killing
            problems = await database.read(
                _audit, {person.id: last for person, last in zip(people, ratings, strict=True)}
            )
        replies = sum(len(person.texts) for person in people)
        return Report(problems, kills, replies, replies - REPLIES_EACH * conversations)


def _city():
    city = ClusterflickMock()
    for number, title in enumerate(("Alien", "Heat", "Paddington", "Casablanca")):
        starts = [NOW + timedelta(hours=hours) for hours in (3, 4)]
        city.add(f"cinema{number}", [listing(title, *starts)], lat=51.53 + number / 1000)
    return city


async def _converse(person, chance, patience):
    """Ask, rate a film twice without waiting, and go. Gives the rating that must stand."""
    first, last = chance.sample(range(1, 6), 2)
    await person.say("long day, anything near Angel after 7, walking")
    await person.say(f"/rate Arrival (2016) {first}")
    repeated = await person.say(f"/rate Arrival (2016) {last}")
    if chance.random() < 0.3:
        person.telegram.push(repeated)
    picks = await person.reply("leave by", patience)
    await person.reply(f"{first} of 5", patience)
    await person.reply(f"{last} of 5", patience)
    await person.press("1", picks)
    await eventually(lambda: person.chat.history[-1].button("I'm going"), patience)
    await person.press("I'm going")
    await person.reply("I'll remind you", patience)
    await person.reply("starts at", patience)
    return last


async def _kill(processes, people, kills, chance, patience):
    """At random points of the conversations' progress, so that every kill lands on work in hand."""
    for threshold in sorted(chance.sample(range(len(people) * (REPLIES_EACH - 1)), kills)):
        await eventually(lambda at=threshold: sum(len(person.chat.history) for person in people) >= at, patience)
        victim = chance.choice(processes)
        await victim.ready()
        await asyncio.sleep(chance.random() / 10)
        await victim.kill()
        await victim.start()


def _fail_telegram(method, chance):
    if method != "getMe" and (draw := chance.random()) < 0.04:
        raise Refusal(429, "Too Many Requests", retry_after=1) if draw < 0.005 else Refusal(502, "Bad Gateway")


async def _fail_services(services, chance):
    while True:
        for service in services:
            service.failure = chance.choice(FAILURES) if chance.random() < 0.3 else None
        await asyncio.sleep(0.2)


async def _hurry_reminders(database):
    hurry = jobs.update().where(jobs.c.kind == REMINDER).values(due=NOW)
    while True:
        await database.write(lambda connection: connection.execute(hurry))
        await asyncio.sleep(0.5)


def _audit(connection, ratings):
    """A count goes up in the same transaction as its turn, so it shows a turn that was applied twice."""
    people, counted = len(ratings), counted_since(connection, date.min)
    expected = {"text": people, "command": 2 * people + 1, "button": 2 * people, "job": people}
    expected |= {Use.OFFERED: people, Use.TAKEN: people}
    stored = connection.execute(select(viewings.c.user_id, viewings.c.rating)).all()
    problems = [] if counted == expected else [f"counted {counted}, and not {expected}"]
    return problems + ([] if sorted(map(tuple, stored)) == sorted(ratings.items()) else ["the stored ratings differ"])
