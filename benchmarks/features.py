"""How long each chat feature takes through the router and the store, on small and large inputs."""

import asyncio
import csv
import io
import random
import time
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from itertools import count

from benchmarks.figure import Figure
from benchmarks.london import LISTINGS, london, somewhere
from bot.messages.event import Event, Trigger, read_command
from bot.messages.reply import Reply
from bot.runtime import router
from bot.wiring.services import Components
from engine.domain.film import Film
from engine.identity.catalogue import load_catalogue

ROWS = (50, 5000)
PARTIES = (2, 20)
REQUEST = "something funny near Islington after 8"
_ids = count(1)


@dataclass(frozen=True)
class ExportFile:
    name: str
    content: bytes

    @property
    def size(self) -> int:
        return len(self.content)

    async def read(self) -> bytes:
        return self.content


class User:
    def __init__(self, wired: Components) -> None:
        self.services, self.id = wired.services, next(_ids)

    async def send(
        self, trigger: Trigger, name: str = "", text: str = "", group: int = 0, file: ExportFile | None = None
    ) -> Reply:
        """A whole turn, with its commit. Gives the first reply."""
        event = Event(trigger, group or self.id, self.id, name, text, in_group=bool(group), attachment=file)
        outcome = await router.respond(event, self.services)
        await self.services.database.write(*outcome.changes)
        return next(iter(outcome.replies), Reply(""))

    async def say(self, text: str, group: int = 0) -> Reply:
        name, _, rest = read_command(text) or ("", "", text)
        return await self.send(Trigger.COMMAND if name else Trigger.TEXT, name, rest, group)

    async def press(self, reply: Reply, label: str, group: int = 0) -> Reply:
        button = next(button for row in reply.buttons for button in row if button.label == label)
        if button.url:
            return await self.say(f"/start {button.url.partition('?start=')[2]}")
        name, _, rest = button.data.partition(":")
        return await self.send(Trigger.BUTTON, name, rest, group)

    async def upload(self, file: ExportFile) -> Reply:
        return await self.send(Trigger.DOCUMENT, file=file)


def run() -> list[Figure]:
    return asyncio.run(_measure()) if LISTINGS.is_dir() else [Figure("Chat features", "needs the London listings")]


async def _measure() -> list[Figure]:
    async with london() as wired:
        await _one_person(wired, 5)  # Pays for the imports and indexes that a running bot has already.
        figures = [figure for rows in ROWS for figure in await _one_person(wired, rows)]
        return [*figures, await _bystander(wired), *[await _group(wired, size) for size in PARTIES]]


async def _one_person(wired: Components, rows: int) -> list[Figure]:
    user, films, figures = User(wired), load_catalogue(), []

    async def timed(work: str, turn: Awaitable[Reply], target: float | None = None) -> Reply:
        started = time.perf_counter()
        reply, seconds = await turn, time.perf_counter() - started
        goal = (f"under {target:g} s", seconds < target) if target else ("", None)
        figures.append(Figure(f"{work}, {rows:,} rows", f"{seconds * 1000:,.0f} ms", "", *goal))
        return reply

    ratings, watchlist = _export("ratings.csv", films[:rows]), _export("watchlist.csv", films[-rows:])
    await timed("Import", user.upload(ratings), 3)
    await timed("The same import again", user.upload(ratings), 3)
    await user.upload(watchlist)
    await timed("/rate", user.say("/rate intersteler 4"))
    picks = await timed("The next picks", user.say(REQUEST))
    await timed("I'm going", user.press(await user.press(picks, "1"), "I'm going"))
    question = await user.send(Trigger.BUTTON, "round")
    await timed("An answer in the taste round", user.press(question, "Loved"))
    for command in ("/taste", "/watchlist", "/settings", "/export"):
        await timed(command, user.say(command))
    await timed("/forget", user.press(await user.say("/forget"), "Delete everything"))
    return figures


async def _bystander(wired: Components) -> Figure:
    other, waits = User(wired), []
    importing = asyncio.ensure_future(User(wired).upload(_export("ratings.csv", load_catalogue()[: ROWS[-1]])))
    while not importing.done():
        started = time.perf_counter()
        await other.say(REQUEST)
        waits.append(time.perf_counter() - started)
    await importing
    return Figure(f"Somebody else's slowest answer during an import of {ROWS[-1]:,}", f"{max(waits) * 1000:,.0f} ms")


async def _group(wired: Components, size: int) -> Figure:
    members, group, chance = [User(wired) for _ in range(size)], -next(_ids), random.Random(size)
    centre = somewhere((await wired.refresher.current()).programme, random.Random(0))
    invitation = await members[0].say("/tonight tomorrow evening", group)
    for member in members:
        await member.upload(_export("ratings.csv", chance.sample(load_catalogue(), 200)))
        await member.press(invitation, "Join")
        point = f"{centre.lat + chance.gauss(0, 0.01):.4f},{centre.lon + chance.gauss(0, 0.015):.4f}"
        await member.say(f"from {point}, within 45 minutes")
    started = time.perf_counter()
    reply = await members[0].press(invitation, "Find showings", group)
    seconds = time.perf_counter() - started
    found = "" if "can get to these" in reply.html else ", with no poll"
    return Figure(f"Group night for {size}, each with 200 ratings", f"{seconds * 1000:,.0f} ms{found}")


def _export(name: str, films: Sequence[Film]) -> ExportFile:
    """In Letterboxd's layout, which has no ids, so every film is matched by its title."""
    table, columns = csv.writer(text := io.StringIO()), 4 if name == "ratings.csv" else 3
    table.writerow(("Date", "Name", "Year", "Rating")[:columns])
    table.writerows(("2024-06-01", film.title, film.year, 1 + row % 5)[:columns] for row, film in enumerate(films))
    return ExportFile(name, text.getvalue().encode())
