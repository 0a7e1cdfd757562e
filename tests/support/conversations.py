"""Whole conversations with the real bot, served in process against the loopback Telegram.

    async def test_something(bot):  # Or `london`, or `any_city`: see tests/bot/features/conftest.py.
        ana = bot.person("Ana")
        assert "leave by" in await ana.say(f"something funny near {bot.city.here}")
        card = await ana.press("1")
        await bot.restart()
        await bot.skip_to("19:30")

Every action waits until the bot has nothing left to do, and gives what it said in that chat meanwhile.
"""

from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from sqlalchemy import select

from bot.jobs.facts import look_up_facts
from bot.runtime import router
from bot.runtime.app import App
from bot.runtime.intake import release_jobs
from bot.runtime.turn import APOLOGY
from bot.services.snapshot import viewer_cache
from bot.store.installation.films import save_films
from bot.store.people.personal import rows_about
from bot.store.pruning import prune
from bot.store.queues.inbox import inbox
from bot.store.queues.outbox import outbox
from bot.wiring.services import wire
from tests.support.serving import in_process
from tests.support.telegram import Telegram
from tests.support.telegram_people import eventually

FRIDAY = datetime(2025, 1, 24, 17, tzinfo=UTC)
ZONE = ZoneInfo("Europe/London")
_APOLOGIES = (APOLOGY, "could not prepare it")
_snapshots = {}  # Each takes a second or more to build, so tests share the first of each city.


@dataclass(frozen=True)
class City:
    name: str
    here: str  # Places that need no geocoder, a short ride apart.
    there: str
    point: tuple[float, float]  # Near `here`.
    film: str  # On near both, on Friday evening and on the days after.
    chain: str
    settings: dict = field(default_factory=dict)


LARKHAVEN = City("sample", "Old Town", "Harbourside", (52.9512, -0.4493), "Knives Out", "Orbit")


def london_in(shared):
    listings = {"showtimes": "clusterflick", "clusterflick_url": str(shared / "data" / "london-2025-01")}
    return City("london", "Islington", "Hackney", (51.5322, -0.1058), "A Real Pain", "Odeon", listings)


class Heard(list):
    """The messages and edits that one action brought. `"words" in heard` looks in their text."""

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return "\n---\n".join(f"{message.text}\n{message.labels}" for message in self) or "(nothing)"

    @property
    def text(self):
        return "\n\n".join(message.text for message in self)

    @property
    def labels(self):
        return [label for message in self for label in message.labels]

    @property
    def file(self):
        """Its name and content."""
        return next(message.file for message in self if message.file)


class Moviegoer:
    """Has the actions of `telegram_people.Person`: say, press, tap, edit, forward, share_location, vote and so on."""

    def __init__(self, bot, person):
        self.bot, self.person, self.id, self.chat = bot, person, person.id, person.chat

    def __getattr__(self, action):
        async def act(*args, **options):
            self.news()
            await getattr(self.person, action)(*args, **options)
            await self.bot.settle()
            return self.news()

        return act

    def inside(self, group):
        return Moviegoer(self.bot, self.person.inside(group))

    def news(self):
        """What has come to this chat since it was last looked at."""
        unread, self.chat.read = self.chat.history[self.chat.read :], len(self.chat.history)
        return Heard(unread)

    async def stored(self, table):
        """Their rows in a table of the store."""
        return (await self.bot.database.read(rows_about, self.id)).get(table, [])

    async def ratings(self):
        """By title. A film that was only seen has None."""
        return {row["ref"].title: row["rating"] for row in await self.stored("viewings")}

    async def save_home(self, place=None):
        await self.tap("save-place:home")
        assert "home is" in await self.say(place or self.bot.city.here)

    async def go_to(self, request):
        """Say "I'm going" to the first pick, and give its showing and the reply."""
        picks = await self.say(request)
        showing_id = picks[-1].button("1")["callback_data"].partition(":")[2]
        await self.press("1")
        return next(one for one in self.bot.snapshot.programme.showings if one.id == showing_id), await self.press(
            "going"
        )

    async def double_tap(self, label):
        """Both taps leave before the bot has answered either."""
        self.news()
        for _ in range(2):
            await self.person.press(label)
        await self.bot.settle()
        return self.news()


class Bot:
    def __init__(self, telegram, city, settings):
        self.telegram, self.city = telegram, city
        self._settings = {"now": FRIDAY, "encoder": False} | city.settings | settings
        self._shared_as = repr((city.name, self._settings["now"], self._settings["encoder"]))
        self._doorbell = telegram.person("Nobody")
        self._stack = AsyncExitStack()

    @property
    def snapshot(self):
        return self.wired.refresher.snapshot

    @property
    def now(self):
        return self.clock().astimezone(ZONE)

    def person(self, name="Ana"):
        return Moviegoer(self, self.telegram.person(name))

    def film(self, title):
        return self.snapshot.films.search(title)[0]

    def showings(self, title):
        """Those still to come."""
        film = self.film(title)
        return [one for one in self.snapshot.programme.showings if one.film_id == film.id and one.starts > self.now]

    async def start(self):
        served = await self._stack.enter_async_context(in_process(self.telegram, self._open, **self._settings))
        self.settings, self.database, self.clock = served.settings, served.database, served.clock

    async def stop(self):
        self._settings["now"] = self.clock()
        await self._stack.aclose()

    async def restart(self, **away):
        """A new process on the same store, with the same listings. `hours=3` keeps it down for so long."""
        await self.stop()
        self._settings["now"] += timedelta(**away)
        await self.start()
        await self.wait()

    async def wait(self, **time):
        """Move the clock, as in `hours=2`, then prune the store and run the jobs that have fallen due."""
        self.clock.advance(timedelta(**time))
        await self.database.transact(prune, self.clock())
        await self.database.transact(release_jobs, self.clock())
        await self._doorbell.block(False)  # Any update wakes the worker.
        await self.settle()

    async def skip_to(self, moment):
        """A datetime, or the next time that the clock shows "HH:MM"."""
        if isinstance(moment, str):
            moment = datetime.combine(self.now.date(), time.fromisoformat(moment), ZONE)
            moment += timedelta(days=moment <= self.now)
        await self.wait(seconds=(moment - self.clock()).total_seconds() + 1)

    async def refresh(self, edit=None):
        """Build a new snapshot from the store and the source. `edit` changes the source's feed from now on."""
        refresher = self.wired.refresher
        if edit:
            refresher.showtimes = _Edited(refresher.showtimes, edit)
        refresher.expire()
        await refresher.refresh_if_due()

    async def look_up_facts(self):
        await look_up_facts(self.wired.refresher, self.wired.facts)

    async def settle(self):
        def idle():
            with self.database.engine.connect() as connection:
                return not any(connection.scalar(select(queue.c.id).limit(1)) for queue in (inbox, outbox))

        await self.telegram.confirmed()
        await eventually(idle)

    @asynccontextmanager
    async def _open(self, settings, database, clock):
        """The real app without its periodic tasks, which a test runs when it wants them."""
        before = self.snapshot if hasattr(self, "wired") else None
        async with wire(settings, database, clock, serving=True) as self.wired:
            refresher = self.wired.refresher
            if self._shared_as not in _snapshots:
                _snapshots[self._shared_as] = await refresher.refresh_if_due()
            snapshot = before or _snapshots[self._shared_as]
            if not before:
                # The sample city is published when it is read, which may have been later on another test's clock.
                if self.city is LARKHAVEN:
                    clock.advance(max(snapshot.programme.published_at - clock(), timedelta()))
                await database.transact(save_films, snapshot.programme.films.values())
            recommender = replace(snapshot.recommender, router=refresher.router, weather=refresher.weather)
            refresher.snapshot = replace(snapshot, recommender=recommender, viewers=viewer_cache())
            yield App(partial(router.respond, services=self.wired.services), router.MENU, (), lambda: None)


def relisted(title, edit):
    """For `refresh`: `edit` changes each listing of the film."""

    def apply(feed):
        return replace(feed, listings=tuple(edit(one) if title in one.title else one for one in feed.listings))

    return apply


@dataclass
class _Edited:
    source: object
    edit: object

    async def feed(self, now):
        return self.edit(await self.source.feed(now))


@asynccontextmanager
async def serving(city, **settings):
    """Leaving the block fails the test if the bot broke a rule of Telegram's, or had to apologise to anyone."""
    async with Telegram() as telegram:
        bot = Bot(telegram, city, settings)
        await bot.start()
        try:
            yield bot
        finally:
            await bot.stop()
        said = [message.text for chat in telegram.chats.values() for message in chat.history]
        assert not [text for text in said if any(words in text for words in _APOLOGIES)]
