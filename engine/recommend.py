"""One recommendation: gather, filter, score, price the leaders' trips, and pick."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from time import perf_counter

import numpy as np

from engine.associations.neighbours import Neighbours
from engine.associations.scorer import MoodScorer
from engine.domain.answer import Pick, Recommendation, StageCount
from engine.domain.mood import Mood
from engine.domain.party import Member, Party
from engine.domain.people import Context
from engine.domain.place import Mode
from engine.domain.programme import Programme
from engine.errors import ProviderError
from engine.fingerprint.library import Fingerprints
from engine.identity.index import FilmIndex
from engine.ports import Forecast, RatingModel, Router, Weather
from engine.stages import relax, wishes
from engine.stages.context import context_of
from engine.stages.filters import Filtered, apply_filters, local_time, on_sale, ruled_out
from engine.stages.picks import Scored
from engine.stages.ranking import TravelRanker
from engine.stages.routing import Routing
from engine.stages.scores import Models, ideal_start, member_scores, showing_terms, total
from engine.stages.showing_table import Rows, ShowingTable
from engine.stages.trips import Trips
from engine.stages.variety import limited_rarity, variety_terms

WEATHER_AT_HAND_SECONDS = 0.02
WEATHER_TIMEOUT_SECONDS = 0.4
LONG_WALK_MINUTES = 12
QUICK_VIEWINGS = 50
_WET = {"rainy": "Rain", "stormy": "A storm", "snowy": "Snow"}


@dataclass(frozen=True)
class Recommender:
    table: ShowingTable
    models: Models
    router: Router
    weather: Weather | None = None
    on_stage: Callable[[str, float], None] | None = None  # Told each stage's seconds.

    @classmethod
    def prepare(
        cls,
        programme: Programme,
        rating_model: RatingModel,
        router: Router,
        now: datetime,
        *,
        country: str = "GB",
        fingerprints: Fingerprints | None = None,
        neighbours: Neighbours | None = None,
        known: FilmIndex | None = None,
    ) -> "Recommender":
        """Do all the work that no request changes."""
        fingerprints = fingerprints or Fingerprints()
        table = ShowingTable(programme, country, fingerprints)
        feel = fingerprints.prepare(table.films)
        moods = MoodScorer.prepare(table.films, neighbours or Neighbours(()), feel, known.get if known else None)
        rater = rating_model.prepare(table.films, table.demand(now))
        return cls(table, Models(moods, fingerprints, feel, rater), router)

    async def recommend(
        self, party: Party, now: datetime, count: int = 3, *, mood: Awaitable[Mood] | None = None
    ) -> Recommendation:
        """`mood` is the whole party's, if it is still being read. The router is not kept waiting for it."""
        table, now = self.table, local_time(self.table, party[0].origin, now)
        trips = Trips(table, party, now)
        routing = Routing(trips, party, self.router, now)
        if mood is not None:
            felt, _ = await asyncio.gather(mood, self._start_routing(party, routing, now, count))
            party = [member.feeling(felt) for member in party]
        with self._timed("filter"):
            filtered, rows = self._filter(party, trips, now)
        answer = await self._choose(party, routing, rows, now, count) if len(rows) else Recommendation()
        answer = replace(answer, funnel=self._funnel(filtered), notes=(*answer.notes, *self._notes(party)))
        answer = replace(answer, ruled_out=tuple(ruled_out(table, party[0], party[0].request.wishes.titles)))
        as_wished = sum(pick.as_wished for pick in answer.picks)
        if as_wished and len(answer.picks) == count:
            return answer
        with self._timed("relax"):
            wanted = wishes.as_wished(table, wishes.matches(table, party[0].request.wishes))
            offers = relax.offers(table, party, wanted, now, more_than=as_wished)
            if answer.picks:
                return replace(answer, offers=offers)
            offers = offers or relax.offers(table, party, wishes.near_enough(table, party[0].request.wishes), now)
            return replace(answer, offers=offers, obstacle=relax.obstacle(table, party, trips, filtered, now))

    async def appraise(self, party: Party, showing_id: str, now: datetime) -> Recommendation:
        """One showing as a pick, however far it is; no pick if it is gone, or cannot be reached in time."""
        row = self.table.row_of.get(showing_id)
        if row is None or not on_sale(self.table, now)[row]:
            return Recommendation()
        now = local_time(self.table, party[0].origin, now)
        party = [
            replace(member, request=replace(member.request, within_minutes=24 * 60, ready_now=True)) for member in party
        ]
        routing = Routing(Trips(self.table, party, now), party, self.router, now)
        return await self._choose(party, routing, np.array([row]), now, 1)

    def _filter(self, party: Party, trips: Trips, now: datetime) -> tuple[Filtered, Rows]:
        filtered = apply_filters(self.table, party, trips, now)
        return filtered, np.flatnonzero(filtered.travel & wishes.near_enough(self.table, party[0].request.wishes))

    async def _start_routing(self, party: Party, routing: Routing, now: datetime, count: int) -> None:
        _, rows = self._filter(party, routing.trips, now)
        if len(rows):
            starts = ideal_start(party[0].request, now)
            contexts = [context_of(member.request, starts, member.origin, None) for member in party]
            scored = await self._score(party, rows, contexts, now)
            ranker = TravelRanker(self.table, routing.trips, rows, total(scored.terms), count)
            await asyncio.gather(routing.first_call(ranker), self._forecast(party, starts))  # To have it at hand.

    async def _choose(self, party: Party, routing: Routing, rows: Rows, now: datetime, count: int) -> Recommendation:
        starts = self.table.showings[rows[0]].starts if len(rows) == 1 else ideal_start(party[0].request, now)
        weather = asyncio.create_task(self._forecast(party, starts))

        def context(member: Member) -> Context:
            forecast = weather.result() if weather.done() else None
            return context_of(member.request, starts, member.origin, forecast.sky if forecast else None)

        # A forecast that is not at hand comes in beside the routes: too late for the scores, in time for a warning.
        await asyncio.wait([weather], timeout=WEATHER_AT_HAND_SECONDS)
        with self._timed("score"):
            scored = await self._score(party, rows, [context(member) for member in party], now)
        ranker = TravelRanker(self.table, routing.trips, rows, total(scored.terms), count)
        with self._timed("route"):
            priced, forecast = await routing.finish(ranker), await weather
        if (rarity := scored.terms.get("rarity")) is not None and rarity.any():
            rarity = limited_rarity(rarity, self.table.film[rows], ranker.final_scores(priced.minutes))
            scored = replace(scored, terms={**scored.terms, "rarity": rarity})
            ranker = replace(ranker, scores=total(scored.terms))
        picks = tuple(scored.pick(at, minutes, priced.minutes, now) for at, minutes in ranker.winners(priced.minutes))
        answer = Recommendation(picks, context=context(party[0]), notes=priced.notes, credits=priced.credits)
        return _with_weather(answer, party, forecast) if forecast else answer

    async def _score(self, party: Party, rows: Rows, contexts: Sequence[Context], now: datetime) -> Scored:
        by_member = []
        for member, context in zip(party, contexts, strict=True):
            form = partial(member_scores, member, self.models, context)
            # A large party or a long history must not hold up other chats.
            slow = len(party) > 1 or len(member.viewer.viewings) > QUICK_VIEWINGS
            by_member.append(await asyncio.to_thread(form) if slow else form())
        wished = wishes.matches(self.table, party[0].request.wishes)
        terms = showing_terms(self.table, rows, party, by_member, wished, now)
        if not (wished or party[0].like or party[0].request.mood.word):
            terms |= variety_terms(self.table, self.models.feel, rows, terms, self.table.demand(now))
        as_wished = wishes.as_wished(self.table, wished)
        return Scored(self.table, party, rows, terms, by_member, wished, as_wished)

    async def _forecast(self, party: Party, at: datetime) -> Forecast | None:
        if self.weather:
            with suppress(TimeoutError, ProviderError):
                async with asyncio.timeout(WEATHER_TIMEOUT_SECONDS):
                    # One forecast serves some ten kilometres, so it is nearly always at hand already.
                    return await self.weather.forecast(party[0].origin.rounded(1), at)
        return None

    def _funnel(self, filtered: Filtered) -> tuple[StageCount, ...]:
        kept = {
            "programme": filtered.programme,
            "mood": filtered.mood,
            "time": filtered.time,
            "travel": filtered.travel,
        }
        counts = [StageCount(stage, self.table.count_films(left), int(left.sum())) for stage, left in kept.items()]
        return (*counts, replace(counts[-1], stage="fingerprint"), replace(counts[-1], stage="rating"))

    def _notes(self, party: Party) -> Iterator[str]:
        if unchecked := party[0].request.wishes.unchecked:
            yield f"I can't check this in the listings: {'; '.join(unchecked)}."
        asked = party[0].request.wishes
        if (asked.described or asked.no_described or asked.sensitive) and not self.table.wishes.knows_the_films:
            yield "I know little about these films, so I am going mostly by their genres."
        yield from self.table.programme.notes

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        started = perf_counter()
        yield
        if self.on_stage:
            self.on_stage(stage, perf_counter() - started)


def _with_weather(answer: Recommendation, party: Party, forecast: Forecast) -> Recommendation:
    def long(pick: Pick) -> bool:
        return pick.travel_minutes >= LONG_WALK_MINUTES

    if forecast.sky not in _WET or party[0].mode not in (Mode.WALK, Mode.CYCLE) or not any(map(long, answer.picks)):
        return answer
    trip = "walk" if party[0].mode is Mode.WALK else "ride"
    credits = (*answer.credits, forecast.credit) if forecast.credit else answer.credits
    return replace(answer, notes=(f"{_WET[forecast.sky]} is forecast for the {trip}.", *answer.notes), credits=credits)
