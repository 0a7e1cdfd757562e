"""The fault test: whole conversations with `matinee run`, while its workers are killed and its services fail."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import select

from bot.settings import Settings
from bot.store.installation.incidents import counted_since
from bot.store.installation.usage import Use
from bot.store.people.plans import plans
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
ONLY_TOMORROW = ("Jaws", "Fargo", "Rocky", "Vertigo", "Amadeus", "Chinatown", "Goodfellas", "Ratatouille", "Zodiac")
REQUEST = "long day, anything near Angel after 7, walking"
RATING_ANSWERS, BROWSING_ANSWERS = 5, 13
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
                problems = await database.read(_audit, evening)
        logs = "".join(process.log for process in processes)
        problems += [f"the logs hold {private!r}" for private in PRIVATE if private in logs]
        # Each message has one answer, but /week has two. Then come the reminders.
        due = evening.sent.total() + len(evening.browsing) + len(evening.going)
        return Report(problems, replies_to(people), max(0, replies_to(people) - due))


class Evening:
    def __init__(self, people, processes, chance, patience):
        self.people, self.processes, self.chance, self.patience = people, processes, chance, patience
        self.ratings = {}  # The one that must stand, by user.
        self.browsing, self.cancelling = people[::3], people[::6]
        self.going = []  # Those whose plan must stand.
        self.sent = Counter()  # By kind of event.

    async def play(self, kills):
        """People make plans, in waves. Then the workers restart at the time to leave, and each is reminded."""
        async with asyncio.TaskGroup() as group:
            for wave in range(kills - 1):
                people = self.people[wave :: kills - 1]
                for person in people:
                    converse = self._browse_and_replan if person in self.browsing else self._rate_and_go
                    group.create_task(converse(person))
                # Every other kill falls anywhere in the longer conversation.
                browsing = [person for person in people if person in self.browsing and wave % 2]
                await self._kill_amid(browsing or people, BROWSING_ANSWERS if browsing else RATING_ANSWERS)
        for process in self.processes:
            process.environment["MATINEE_NOW"] = TIME_TO_LEAVE.isoformat()
            await process.kill()
            await process.start()
        async with asyncio.TaskGroup() as group:
            for person in self.going:
                group.create_task(self._be_reminded(person))
            await self._kill_amid(self.going, 1)

    def fail_telegram(self, method, _):
        if (draw := self.chance.random()) < 0.04:
            raise Refusal(429, "Too Many Requests", retry_after=1) if draw < 0.005 else Refusal(502, "Bad Gateway")

    async def fail_services(self, services):
        while True:
            for service in services:
                service.failure = self.chance.choice(FAILURES) if self.chance.random() < 0.3 else None
            await asyncio.sleep(0.2)

    async def _rate_and_go(self, person):
        """Ask, rate a film twice without waiting, and go."""
        first, self.ratings[person.id] = stars = self.chance.sample(range(1, 6), 2)
        await person.say(REQUEST)
        for mark in stars:
            update = await person.say(f"/rate Arrival (2016) {mark}")
        if first % 2:
            person.telegram.push(update)  # Delivered twice.
        self.sent.update(text=1, command=2)
        picks = await person.reply("leave by", self.patience)
        for mark in stars:
            await person.reply(f"{mark} of 5", self.patience)
        await self._press(person, "1", picks)
        await eventually(lambda: person.chat.history[-1].button("I'm going"), self.patience)
        await self._press(person, "I'm going")
        await person.reply("I'll remind you", self.patience)
        self.going.append(person)

    async def _browse_and_replan(self, person):
        """Each step leans on what the last one left: the picks, the list or the plan. Every other plan is cancelled."""
        await self._ask(person, REQUEST, "leave by")
        await self._ask(person, "how long is the second one?", "1 h 40 long")
        await self._ask(person, "which is shorter?", "are level")
        card = await self._ask(person, "the second one but tomorrow", "tomorrow 20:00")
        await self._press(person, "Next", await self._ask(person, "list everything tomorrow", "Page 1 of 2"))
        await person.reply("Page 2 of 2", self.patience)
        assert (await self._ask(person, "/week", "Your best films")).file, "the week has no picture"
        await self._ask(person, "can I fit two films in tomorrow afternoon?", "Two films")
        await self._press(person, "I'm going", card)
        await person.reply("I'll remind you tomorrow", self.patience)
        await self._ask(person, "/plans", "Your plans")
        await self._press(person, "20:00", await self._ask(person, "move it to today", "Tap a time"))
        await person.reply("That replaces", self.patience)
        if person in self.cancelling:
            await self._ask(person, "cancel it", "is off")
        else:
            self.going.append(person)

    async def _ask(self, person, text, answer):
        self.sent["command" if text.startswith("/") else "text"] += 1
        await person.say(text)
        return await person.reply(answer, self.patience)

    async def _press(self, person, label, message=None):
        self.sent["button"] += 1
        await person.press(label, message)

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
    tomorrow = [STARTS + timedelta(hours=hours) for hours in (18, 21, 24)]
    facts = {"duration": 100 * 60_000, "classification": "15"}
    for number, title in enumerate(("Alien", "Heat", "Paddington", "Casablanca")):
        others = [listing(other, tomorrow[0], overview=facts) for other in ONLY_TOMORROW[number::4]]
        city.add(
            f"cinema{number}",
            [listing(title, STARTS, *tomorrow, overview=facts), *others],
            lat=51.53 + number / 1000,
            # A district that only some addresses have is found while the geocoder is down.
            address=f"{number + 1} High Street, {('Angel', 'Barnsbury')[number // 2]}, London",
        )
    return city


def _audit(connection, evening):
    """A count goes up in the same transaction as its turn, so it shows a turn that was applied twice."""
    counted = counted_since(connection, date.min)
    expected = dict(evening.sent + Counter(command=1, job=len(evening.going)))  # The command is the first /start.
    expected |= dict.fromkeys((Use.OFFERED, Use.TAKEN), len(evening.people))
    rated = sorted(map(tuple, connection.execute(select(viewings.c.user_id, viewings.c.rating))))
    planned = sorted((user, plan.starts) for user, plan in connection.execute(select(plans.c.user_id, plans.c.plan)))
    checks = {
        f"counted {counted}, and not {expected}": counted == expected,
        "the stored ratings differ": rated == sorted(evening.ratings.items()),
        "the stored plans differ": planned == sorted((person.id, STARTS) for person in evening.going),
    }
    return [problem for problem, holds in checks.items() if not holds]
