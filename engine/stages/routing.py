"""Asks the router about the leaders' cinemas only, in at most two calls for each member."""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from engine.domain.film import Floats
from engine.domain.party import Party
from engine.domain.place import Credit
from engine.errors import ProviderError
from engine.ports import Router, Routes
from engine.stages.ranking import TravelRanker
from engine.stages.showing_table import Rows
from engine.stages.trips import MARGIN_MINUTES, Trips

ESTIMATES_NOTE = "Travel times are estimates."
TIMEOUT_SECONDS = 1.5
WORTH_A_SECOND_CALL = 0.12  # The chance that it would change a film.


@dataclass(frozen=True, slots=True)
class Routed:
    minutes: Floats  # (members, cinemas); infinite for a cinema that is not to be offered.
    notes: tuple[str, ...]
    credits: tuple[Credit, ...] = ()


class Routing:
    """One answer's calls. The first may be made on a provisional ranking, while the mood is still being read."""

    def __init__(self, trips: Trips, party: Party, router: Router, now: datetime) -> None:
        self.trips, self._party, self._router, self._now = trips, party, router, now
        self._minutes, self._priced = trips.estimate.copy(), np.zeros(trips.estimate.shape[1], dtype=bool)
        self._answers: list[Routes] = []
        self._estimates: list[Routes] = []
        self._deadline: float | None = None  # Set by the first call.
        self._router_works = True

    async def first_call(self, ranker: TravelRanker) -> None:
        if self._deadline is None:
            self._deadline = asyncio.get_running_loop().time() + TIMEOUT_SECONDS
            await self._price(ranker, ranker.worth_routing(self._minutes, self._priced, most=8, least_chance=0.05))

    async def finish(self, ranker: TravelRanker) -> Routed:
        minutes, priced = self._minutes, self._priced
        await self.first_call(ranker)
        if self._router_works:
            cinemas = ranker.worth_routing(minutes, priced, most=12, least_chance=0.02, least_risk=WORTH_A_SECOND_CALL)
            await self._price(ranker, cinemas)
        routed = np.where(priced, minutes, np.inf)
        all_routed = priced.any() and len(ranker.winners(routed)) == len(ranker.winners(minutes))
        used = self._answers if all_routed else [*self._answers, *self._estimates]
        notes = tuple(dict.fromkeys(note for routes in used for note in routes.notes))
        credits = tuple(dict.fromkeys(credit for routes in used for credit in routes.credits))
        return Routed(routed, notes, credits) if all_routed else Routed(minutes, notes or (ESTIMATES_NOTE,), credits)

    async def _price(self, ranker: TravelRanker, cinemas: Rows) -> None:
        if not len(cinemas):
            return
        try:
            async with asyncio.timeout_at(self._deadline):
                found = await _ask(ranker, self._party, self._router, cinemas, self._now)
        except (TimeoutError, ProviderError):
            found = []
        if all(routes.estimated for routes in found):
            self._estimates, self._router_works = found, False
            return
        self._answers += found
        routed = np.array([[np.inf if m is None else m for m in routes.minutes] for routes in found])
        self._minutes[:, cinemas] = routed + self.trips.allowance[:, cinemas]
        self._priced[cinemas] = True


async def _ask(ranker: TravelRanker, party: Party, router: Router, cinemas: Rows, now: datetime) -> list[Routes]:
    points = [ranker.table.cinemas[number].point for number in cinemas]
    leader = ranker.rows[np.where(ranker.table.cinema[ranker.rows] == cinemas[0], ranker.scores, -np.inf).argmax()]
    arrival = ranker.table.showings[leader].starts - timedelta(minutes=MARGIN_MINUTES)
    calls = []
    for member, estimate in zip(party, ranker.trips.estimate, strict=True):
        leave = arrival - timedelta(minutes=float(estimate[cinemas[0]]))
        later = leave if leave > now + timedelta(minutes=MARGIN_MINUTES) else None
        calls.append(router.routes(member.origin, points, member.mode, leave=later, user=member.viewer.id))
    return await asyncio.gather(*calls)
