"""Asks the router about the leaders' cinemas only, in at most two calls for each member."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from engine.domain.film import Floats
from engine.domain.party import Party
from engine.domain.place import Credit
from engine.errors import ProviderError
from engine.ports import Router, Routes
from engine.stages.ranking import WORLDS, TravelRanker
from engine.stages.showing_table import Rows
from engine.stages.trips import MARGIN_MINUTES

ESTIMATES_NOTE = "Travel times are estimates."
PATIENCE_SECONDS = 1.5
# For each call: the most cinemas, and the least chance of holding a winner for which one is worth its price.
_CALLS = ((6, 0.15), (12, 1 / WORLDS))


@dataclass(frozen=True, slots=True)
class Routed:
    minutes: Floats  # (members, cinemas); infinite for a cinema that is not to be offered.
    notes: tuple[str, ...]
    credits: tuple[Credit, ...] = ()


async def route_leaders(ranker: TravelRanker, party: Party, router: Router, now: datetime) -> Routed:
    minutes, priced = ranker.trips.estimate.copy(), np.zeros(len(ranker.table.cinemas), dtype=bool)
    answers: list[Routes] = []
    estimates: list[Routes] = []
    with suppress(TimeoutError, ProviderError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            for most, least_chance in _CALLS:
                cinemas = ranker.worth_routing(minutes, priced, most=most, least_chance=least_chance)
                if not len(cinemas):
                    continue
                found = await _ask(ranker, party, router, cinemas, now)
                if all(routes.estimated for routes in found):
                    estimates = found
                    break
                answers += found
                routed = np.array([[np.inf if m is None else m for m in routes.minutes] for routes in found])
                minutes[:, cinemas] = routed + ranker.trips.allowance[:, cinemas]
                priced[cinemas] = True
    routed = np.where(priced, minutes, np.inf)
    all_routed = priced.any() and len(ranker.winners(routed)) == len(ranker.winners(minutes))
    used = answers if all_routed else [*answers, *estimates]
    notes = tuple(dict.fromkeys(note for routes in used for note in routes.notes))
    credits = tuple(dict.fromkeys(credit for routes in used for credit in routes.credits))
    return Routed(routed, notes, credits) if all_routed else Routed(minutes, notes or (ESTIMATES_NOTE,), credits)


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
