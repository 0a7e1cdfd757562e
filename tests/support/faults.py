"""The fault test: whole conversations with `matinee run`, while its workers are killed and its services fail."""

import asyncio
import random
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import select

from bot.settings import Settings
from bot.store.installation.incidents import counted_since
from bot.store.installation.usage import Use
from bot.store.people.viewings import viewings
from bot.store.sql.database import open_database
from tests.support.bot_api import Refusal
from tests.support.clusterflick import PUBLISHED, ClusterflickMock, listing
from tests.support.open_meteo import MockOpenMeteo
from tests.support.osrm import MockOsrm
from tests.support.photon import MockPhoton
from tests.support.serve import FAILURES
from tests.support.serving import Process
from tests.support.telegram import TOKEN, Telegram
from tests.support.telegram_people import eventually

NOW = PUBLISHED + timedelta(hours=1)
STARTS = NOW + timedelta(hours=3)
TIME_TO_LEAVE = STARTS - timedelta(minutes=15)
ANSWERS_EACH = 5
PRIVATE = (TOKEN.partition(":")[2], "long day", "Angel", "Arrival", "51.532", "-0.106", "-0.1058")


@dataclass(frozen=True)
class Report:
    problems: list[str]  # Whatever was lost, applied twice or leaked.
    replies: int
    repeated: int  # Replies that arrived twice, which a crash allows.


async def survive_faults(database_url, home, *, conversations, kills, workers, seed):
    async with AsyncExitStack() as stack:
        telegram = await stack.enter_async_context(Telegram(delay=0.02))
        city, *maps = [await stack.enter_async_context(m) for m in (_city(), MockOsrm(), MockPhoton(), MockOpenMeteo())]
        settings = {"database_url": database_url, "home": home, "now": NOW.isoformat(), "offline": 1, "encoder": 0}
        settings |= {
            "takeover_seconds": 3,
            "log_level": "debug",
            "showtimes": "clusterflick",
            "clusterflick_url": city.url,
        }
        settings |= {name: url for service in maps for name, url in service.settings.items()}
        environment = telegram.environment | {f"MATINEE_{name.upper()}": str(value) for name, value in settings.items()}
        processes = [Process(environment) for _ in range(workers)]
        for process in processes:
            await process.start()
            stack.push_async_callback(process.kill)
        for process in processes:
            await process.ready()
        await telegram.person().ask("/start")  # By now the listings have been fetched once, as any live bot's have.

        people = [telegram.person() for _ in range(conversations)]
        evening = Evening(people, processes, random.Random(seed), patience=120)
        telegram.interfere = evening.fail_telegram
        stack.callback(asyncio.create_task(evening.fail_services([city, *maps])).cancel)
        try:
            await evening.play(kills)
        except ExceptionGroup as stopped:
            problems = [str(error) for error in stopped.exceptions]
        else:
            with open_database(Settings(database_url=database_url, home=home)) as database:
                problems = await database.read(_audit, evening.ratings)
        logs = "".join(process.log for process in processes)
        problems += [f"the logs hold {private!r}" for private in PRIVATE if private in logs]
        return Report(problems, replies_to(people), max(0, replies_to(people) - (ANSWERS_EACH + 1) * conversations))


class Evening:
    def __init__(self, people, processes, chance, patience):
        self.people, self.processes, self.chance, self.patience = people, processes, chance, patience
        self.ratings = {}  # The one that must stand, by user.

    async def play(self, kills):
        """People make plans, in waves. Then the workers restart at the time to leave, and everybody is reminded."""
        async with asyncio.TaskGroup() as group:
            for wave in range(kills - 1):
                people = self.people[wave :: kills - 1]
                for person in people:
                    group.create_task(self._converse(person))
                await self._kill_amid(people, ANSWERS_EACH)
        for process in self.processes:
            process.environment["MATINEE_NOW"] = TIME_TO_LEAVE.isoformat()
            await process.kill()
            await process.start()
        async with asyncio.TaskGroup() as group:
            for person in self.people:
                group.create_task(self._be_reminded(person))
            await self._kill_amid(self.people, 1)

    def fail_telegram(self, method, _):
        if (draw := self.chance.random()) < 0.04:
            raise Refusal(429, "Too Many Requests", retry_after=1) if draw < 0.005 else Refusal(502, "Bad Gateway")

    async def fail_services(self, services):
        while True:
            for service in services:
                service.failure = self.chance.choice(FAILURES) if self.chance.random() < 0.3 else None
            await asyncio.sleep(0.2)

    async def _converse(self, person):
        """Ask, rate a film twice without waiting, and go."""
        first, self.ratings[person.id] = stars = self.chance.sample(range(1, 6), 2)
        await person.say("long day, anything near Angel after 7, walking")
        for mark in stars:
            update = await person.say(f"/rate Arrival (2016) {mark}")
        if first % 2:
            person.telegram.push(update)  # Delivered twice.
        picks = await person.reply("leave by", self.patience)
        for mark in stars:
            await person.reply(f"{mark} of 5", self.patience)
        await person.press("1", picks)
        await eventually(lambda: person.chat.history[-1].button("I'm going"), self.patience)
        await person.press("I'm going")
        await person.reply("I'll remind you", self.patience)

    async def _be_reminded(self, person):
        while (message := await person.reply(seconds=self.patience)).file:
            pass  # The plan and its calendar file, repeated.
        assert message.button("Not going"), f"not a reminder: {message.text}"

    async def _kill_amid(self, people, replies_each):
        """At a random point of these people's progress, so that the kill lands on work in hand."""
        point = replies_to(people) + self.chance.randrange(len(people) * replies_each * 3 // 4)
        await eventually(lambda: replies_to(people) > point, self.patience)
        victim = self.chance.choice(self.processes)
        await asyncio.sleep(self.chance.random() / 20)
        await victim.kill()
        await victim.start()
        await victim.ready()


def replies_to(people):
    return sum(len(person.chat.history) for person in people)


def _city():
    city = ClusterflickMock()
    for number, title in enumerate(("Alien", "Heat", "Paddington", "Casablanca")):
        city.add(
            f"cinema{number}",
            [listing(title, STARTS)],
            lat=51.53 + number / 1000,
            address="1 High Street, Angel, London",
        )
    return city


def _audit(connection, ratings):
    """A count goes up in the same transaction as its turn, so it shows a turn that was applied twice."""
    people, counted = len(ratings), counted_since(connection, date.min)
    expected = {"text": people, "command": 2 * people + 1, "button": 2 * people, "job": people}
    expected |= {Use.OFFERED: people, Use.TAKEN: people}
    stored = connection.execute(select(viewings.c.user_id, viewings.c.rating)).all()
    problems = [] if counted == expected else [f"counted {counted}, and not {expected}"]
    return problems + ([] if sorted(map(tuple, stored)) == sorted(ratings.items()) else ["the stored ratings differ"])
