"""How few cinemas the router is asked about, and how often that gives the films that asking about all would."""

import asyncio
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from statistics import mean
from unittest.mock import patch

import numpy as np

from benchmarks.figure import Figure
from benchmarks.london import FRIDAY, MESSAGES, london, somewhere
from engine.domain.party import Member
from engine.domain.place import Mode, Place, Point
from engine.domain.request import Request
from engine.language.parse import parse
from engine.language.refine import refine
from engine.ports import Routes
from engine.stages.filters import local_time
from engine.stages.routing import Routed
from engine.travel import estimate_minutes

REQUESTS = 500
POSTS = ("so tired today", "best day ever!", "I miss her so much", "dreading the interview", "this train is a disgrace")
SIGMA = {Mode.WALK: 0.10, Mode.CYCLE: 0.15, Mode.DRIVE: 0.15, Mode.TRANSIT: 0.25}


@dataclass
class StrayingRouter:
    """Each trip takes the estimate times a log-normal error, which is the same however often it is asked."""

    seed: float
    calls: list[int] = field(default_factory=list)

    async def routes(self, origin: Point, destinations: Sequence[Point], mode: Mode, **_: object) -> Routes:
        self.calls.append(len(destinations))
        estimates = estimate_minutes(np.array([origin.km_to(point) for point in destinations]), mode)
        errors = (random.Random(f"{self.seed} {point}").gauss(0, SIGMA[mode]) for point in destinations)
        return Routes(tuple(minutes * math.exp(error) for minutes, error in zip(estimates, errors, strict=True)))


class RoutingEverything:
    def __init__(self, trips, party, router, now: datetime) -> None:
        self.trips, self._member, self._router = trips, party[0], router

    async def finish(self, ranker) -> Routed:
        points = [cinema.point for cinema in ranker.table.cinemas]
        routes = await self._router.routes(self._member.origin, points, self._member.mode)
        return Routed(np.array([routes.minutes]), ())


async def measure(seed: int = 2) -> list[Figure]:
    figures = []
    async with london() as wired:
        snapshot, chance = await wired.refresher.current(), random.Random(seed)
        now = local_time(snapshot.recommender.table, None, FRIDAY)
        for mode in Mode:
            same, elements, calls = [], [], []
            while len(same) < REQUESTS:
                change = parse(chance.choice(MESSAGES), now, snapshot.vocabulary)
                mood, posted = wired.services.reader.read([change.mood_text, chance.choice(POSTS)])
                start = Request(Place("", somewhere(snapshot.programme, chance)), mode=mode)
                member, router = Member(refine(start, change, now)), StrayingRouter(chance.random())
                # A message with no mood gets that of a post, which comes too late for the first call.
                party, engine = (
                    [member.feeling(mood if mood.word else posted)],
                    replace(snapshot.recommender, router=router),
                )
                found = await (
                    engine.recommend(party, now)
                    if mood.word
                    else engine.recommend([member], now, mood=asyncio.sleep(0, posted))
                )
                # The reference prices every cinema, and sieves none out on an estimate.
                with patch("engine.recommend.Routing", RoutingEverything), patch("engine.stages.trips._HOPE", 99):
                    best = await replace(snapshot.recommender, router=StrayingRouter(router.seed)).recommend(party, now)
                if best.picks:
                    same.append({pick.film.id for pick in found.picks} == {pick.film.id for pick in best.picks})
                    elements.append(sum(router.calls))
                    calls.append(len(router.calls))
            figures.append(
                Figure(
                    f"Pricing trips ({mode}), {REQUESTS} requests that have an answer",
                    f"same films in {mean(same):.1%}; {mean(elements):.1f} elements; "
                    f"a second call in {mean(count > 1 for count in calls):.0%}",
                    f"every cinema: {len(snapshot.programme.cinemas)} elements",
                    "95%; 10 elements; 2 calls",
                    mean(same) >= 0.95 and mean(elements) <= 10 and max(calls) <= 2,
                )
            )
    return figures


def run() -> list[Figure]:
    return asyncio.run(measure())
