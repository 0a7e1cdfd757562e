"""One warm answer, from the message's text to the reply, at the usual size and at larger ones."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import cycle, islice

import numpy as np
from sqlalchemy import Connection

from benchmarks.figure import Figure
from benchmarks.london import FRIDAY, MESSAGES, london, somewhere
from bot.messages.event import Event, Trigger
from bot.runtime.router import respond
from bot.services.snapshot import Snapshot
from bot.store.people.associations import PICK, associations
from bot.store.people.preferences import people
from bot.store.people.viewings import StoredViewing, save_seen, viewings
from bot.wiring.services import Components
from engine.domain.listing import Feed
from engine.domain.place import Point
from engine.identity.catalogue import RECOGNISED_IN_MESSAGES, load_catalogue
from engine.language.names.vocabulary import Vocabulary
from engine.mood.words import CHOICES
from engine.ports import Showtimes
from engine.recommend import Recommender

USER, RATINGS, OTHERS = 1, 500, 100_000
REQUESTS = 300
# Put together at random, so that few are answered from the matcher's memory.
TONES = [
    "warm",
    "eerie",
    "daft",
    "gripping",
    "wistful",
    "sweeping",
    "brainy",
    "grubby",
    "dreamlike",
    "rousing",
    "quiet",
    "spiky",
]
SUBJECTS = [
    "sisters",
    "a lighthouse",
    "exile",
    "jazz",
    "an election",
    "growing old",
    "a con",
    "the sea",
    "revenge",
    "first love",
]
REFUSALS = ["gory", "too sad", "about illness", "with animals getting hurt", "violent", "preachy"]
QUESTIONS = ("is the first one any good?", "who directed the second?", "is the last one scary?", "which is shorter?")
LISTS = ("everything on tomorrow", "what's on this week?", "all 35mm next week", "what's new this week?")


@dataclass
class TenTimes:
    """Each cinema, and nine more like it within a few kilometres."""

    source: Showtimes

    async def feed(self, now: datetime) -> Feed:
        feed, chance = await self.source.feed(now), random.Random(0)

        def moved(point: Point) -> Point:
            return Point(point.lat + chance.gauss(0, 0.02), point.lon + chance.gauss(0, 0.03))

        copies = range(1, 10)
        cinemas = [replace(c, id=f"{c.id}{n}", point=moved(c.point)) for n in copies for c in feed.cinemas]
        listings = [replace(each, cinema_id=f"{each.cinema_id}{n}") for n in copies for each in feed.listings]
        return replace(feed, cinemas=(*feed.cinemas, *cinemas), listings=(*feed.listings, *listings))


def with_ten_times_the_films(snapshot: Snapshot) -> Snapshot:
    """Each film, and nine more like it, each with as many showings."""
    programme, old, copies = snapshot.programme, snapshot.recommender, range(1, 10)
    films = [replace(f, id=f"{f.id}{n}", title=f"{f.title} {n}") for n in copies for f in programme.films.values()]
    showings = [replace(s, id=f"{s.id}{n}", film_id=f"{s.film_id}{n}") for n in copies for s in programme.showings]
    programme = replace(
        programme,
        films={**programme.films, **{film.id: film for film in films}},
        showings=tuple(sorted([*programme.showings, *showings], key=lambda showing: showing.id)),
    )
    return replace(
        snapshot,
        programme=programme,
        films=snapshot.films.extended(programme.films.values()),
        vocabulary=Vocabulary.of(programme, load_catalogue()[:RECOGNISED_IN_MESSAGES], snapshot.vocabulary.encoder),
        recommender=Recommender.prepare(
            programme, snapshot.rating_model, old.router, FRIDAY, fingerprints=old.models.fingerprints
        ),
    )


def rate_films(connection: Connection) -> None:
    chance = random.Random(1)
    films = chance.sample(load_catalogue()[:3000], RATINGS)
    save_seen(
        connection, USER, [StoredViewing(film.id, film.ref, chance.randint(1, 10) / 2, at=FRIDAY) for film in films]
    )
    moods = [{"film_id": film.id, "emotions": chance.choice(list(CHOICES.values())).emotions} for film in films[:20]]
    connection.execute(associations.insert(), [{"user_id": USER, "source": PICK, **row} for row in moods])


def add_crowd(connection: Connection, showing: list[str], size: int = OTHERS) -> None:
    """Each has rated five films, and has taken three picks."""
    chance, known, moods = random.Random(2), load_catalogue()[:3000], list(CHOICES.values())
    users, chosen = range(2, size + 2), showing + [film.id for film in known[:500]]
    blank = {"criteria": {}, "context": {}, "source": "chat"}
    connection.execute(people.insert(), [{"user_id": user, "taste_version": "1"} for user in users])
    rated = ((user, film) for user in users for film in chance.sample(known, 5))
    connection.execute(
        viewings.insert(),
        [{"user_id": u, "film_id": f.id, "ref": f.ref, "rating": chance.randint(1, 5), **blank} for u, f in rated],
    )
    taken = ((user, film) for user in users for film in set(chance.sample(chosen, 3)))
    connection.execute(
        associations.insert(),
        [{"user_id": u, "source": PICK, "film_id": f, "emotions": chance.choice(moods).emotions} for u, f in taken],
    )


def any_request(chance: random.Random) -> str:
    return chance.choice(MESSAGES)


def free_form_wish(chance: random.Random) -> str:
    return f"something {chance.choice(TONES)} about {chance.choice(SUBJECTS)}, nothing {chance.choice(REFUSALS)}"


async def milliseconds(wired: Components, words: Callable[[random.Random], str] = any_request) -> list[float]:
    chance, programme = random.Random(3), (await wired.refresher.current()).programme
    points = [somewhere(programme, chance) for _ in range(REQUESTS + 10)]
    return await timed(wired, [f"{words(chance)}, near {point.lat:.4f},{point.lon:.4f}" for point in points])


async def follow_ups(wired: Components, texts: Sequence[str]) -> list[float]:
    """After one answer, whose dialogue is saved for them to point back at."""
    outcome = await respond(Event(Trigger.TEXT, USER, USER, text="Soho tomorrow"), wired.services)
    await wired.services.database.write(*outcome.changes)
    return await timed(wired, list(islice(cycle(texts), REQUESTS + 10)))


async def timed(wired: Components, texts: Sequence[str]) -> list[float]:
    spent = []
    for text in texts:
        started = time.perf_counter()
        await respond(Event(Trigger.TEXT, USER, USER, text=text), wired.services)
        spent.append(1000 * (time.perf_counter() - started))
    return spent[10:]


async def rebuilt(wired: Components) -> list[float]:
    wired.refresher.expire()
    await wired.refresher.refresh_if_due()
    return await milliseconds(wired)


async def three_kinds(wired: Components) -> dict[str, list[float]]:
    return {
        "An answer to a wish and a refusal in free form": await milliseconds(wired, free_form_wish),
        "A question about a pick": await follow_ups(wired, QUESTIONS),
        "A page of a list": await follow_ups(wired, LISTS),
    }


async def measure() -> list[Figure]:
    async with london() as wired:
        database, refresher = wired.services.database, wired.refresher
        await database.transact(rate_films)
        usual, source = await rebuilt(wired), refresher.showtimes
        kinds = await three_kinds(wired)
        refresher.snapshot = with_ten_times_the_films(refresher.snapshot)
        with_more_films = await three_kinds(wired)
        refresher.showtimes = TenTimes(source)
        wide = await rebuilt(wired)
        refresher.showtimes = source
        await database.transact(add_crowd, [film.id for film in refresher.snapshot.recommender.table.films[:100]])
        crowded = await rebuilt(wired)

    def scaled(work: str, times: list[float], most: float, usual: list[float] = usual) -> Figure:
        ratio = np.mean(times) / np.mean(usual)
        ours = f"mean {np.mean(times):.1f} ms: {ratio:.2f} times"
        return Figure(work, ours, f"usual size: mean {np.mean(usual):.1f} ms", f"at most {most:g} times", ratio <= most)

    def warm(work: str, times: list[float]) -> Figure:
        p95 = np.percentile(times, 95)
        return Figure(work, f"median {np.median(times):.1f} ms, p95 {p95:.1f} ms", "", "p95 under 25 ms", p95 < 25)

    return [
        *(warm(work, times) for work, times in kinds.items()),
        *(scaled(f"{work}, with ten times the films", with_more_films[work], 3, kinds[work]) for work in kinds),
        warm(f"One warm answer in London, with mood reading, for a user with {RATINGS} ratings", usual),
        scaled("The same with ten times the cinemas", wide, 10),
        scaled(f"The same with {OTHERS:,} users in the store", crowded, 1.5),
    ]


def run() -> list[Figure]:
    return asyncio.run(measure())
