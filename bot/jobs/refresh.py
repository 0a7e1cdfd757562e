"""Keeps what is on, and all that is worked out from it, ready for the next request."""

import asyncio
import logging
import operator
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.jobs.programme_inputs import ProgrammeInputs
from bot.jobs.saved_programme import FEWEST_LISTINGS, SavedProgramme
from bot.jobs.vectors import BULK, lacking_vectors, with_vectors
from bot.ops.metrics import observe_stage
from bot.services.models import load_rating_model
from bot.services.operator_files import build_fingerprints, films_file_stamp, operator_associations, with_film_facts
from bot.services.plans.plan_changes import find_changed_plans, schedule_reports
from bot.services.snapshot import Snapshot
from bot.settings import Settings
from bot.store.installation import models
from bot.store.installation.films import all_films, save_films
from bot.store.people.associations import shared_associations
from bot.store.people.reactions import all_reactions
from bot.store.sql.database import Database
from engine.associations.neighbours import Neighbours
from engine.domain.film import Film
from engine.domain.listing import Feed
from engine.domain.mood import Association
from engine.domain.programme import Programme
from engine.errors import MatineeError, ProviderError
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.reviews.counts import Review
from engine.gazetteer import Gazetteer
from engine.gazetteer.area_map import AreaMap
from engine.identity.catalogue import with_stored, without_the_obscure
from engine.identity.index import FilmIndex
from engine.language.names.vocabulary import Vocabulary
from engine.language.tokens.english import is_english
from engine.listings.programme import understand
from engine.listings.runs import with_openings
from engine.ports import Encoder, MoodReader, RatingModel, Router, Showtimes, Weather
from engine.recommend import Recommender
from providers.places.stored_map import StoredMap

log = logging.getLogger(__name__)

FRESH_FOR = timedelta(minutes=10)
RETRY_AFTER = timedelta(minutes=1)
PROBLEMS_LOGGED = 5


@dataclass(frozen=True, slots=True)
class Listings:
    """The costly part of a snapshot. Sources publish about once a day, so most refreshes keep it."""

    programme: Programme
    films: FilmIndex
    vocabulary: Vocabulary
    inputs: ProgrammeInputs | None  # None if it must be worked out again in any case.


@dataclass
class Refresher:
    settings: Settings
    database: Database
    clock: Callable[[], datetime]
    country: str
    showtimes: Showtimes
    stored_map: StoredMap
    router: Router
    weather: Weather | None
    encoder: Encoder | None
    reader: MoodReader
    in_background: bool  # A periodic task calls `refresh_if_due`, so no request has to.

    def __post_init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self._listings: Listings | None = None
        self._due = self.clock()
        self._model: RatingModel | None = None
        self._model_version: int | None = None
        self._lock = asyncio.Lock()

    async def current(self) -> Snapshot:
        return self.snapshot if self.snapshot and self.in_background else await self.refresh_if_due()

    async def refresh_if_due(self) -> Snapshot:
        async with self._lock:
            version = await self.database.read(models.current_version)
            if self._model is None or version != self._model_version:
                self._model, self._model_version = await self._load_model(), version
                self.expire()
            if self.snapshot is None or self.clock() >= self._due:
                # Answers wait for the first snapshot, so reading many new synopses is left to the second.
                hurried = self.in_background and self.snapshot is None
                started = time.perf_counter()
                self.snapshot = await self._refresh(self._model, hurried)
                observe_stage("refresh", time.perf_counter() - started)
                self._due = self.clock() + (RETRY_AFTER if self.snapshot.problem else FRESH_FOR)
                if hurried and self.encoder and lacking_vectors(self.snapshot.programme.films.values()):
                    self.expire()
                await self._watch_plans(self.snapshot.programme)
            return self.snapshot

    def expire(self) -> None:
        self._due = self.clock()

    async def _watch_plans(self, programme: Programme) -> None:
        if changed := await self.database.read(find_changed_plans, programme, self.clock()):
            await self.database.transact(schedule_reports, changed, self.clock())

    async def _load_model(self) -> RatingModel:
        try:
            return await asyncio.to_thread(load_rating_model, await self.database.read(models.current_content))
        except MatineeError as error:
            log.error("the stored rating model cannot be used, so the previous one stays: %s", str(error))
            return self._model or load_rating_model()

    async def _refresh(self, model: RatingModel, hurried: bool) -> Snapshot:
        now, problem = self.clock(), ""
        try:
            feed = await self.showtimes.feed(now)
        except ProviderError as error:
            feed, problem = Feed((), (), now), str(error)
            if self.in_background:
                log.error("there are no listings: %s", problem)
        if feed.problems:
            log.warning("listings left out (%d), such as: %s", len(feed.problems), feed.problems[0])
        stored = {film.id: film for film in await self.database.read(all_films)}
        inputs = ProgrammeInputs(feed, stored, now.date(), self.country, films_file_stamp(self.settings))
        listings = self._listings
        if not (listings and await asyncio.to_thread(operator.eq, listings.inputs, inputs)):
            listings = self._listings = await self._read_listings(inputs, hurried)
        reactions, picks = await self.database.read(lambda c: (all_reactions(c), shared_associations(c)))
        area_map = await self.stored_map.load()
        snapshot = await asyncio.to_thread(self._prepare, listings, area_map, model, reactions, picks, now)
        return replace(snapshot, problem=problem)

    async def _read_listings(self, inputs: ProgrammeInputs, hurried: bool) -> Listings:
        known = await asyncio.to_thread(with_stored, inputs.stored, inputs.today)
        saved = loaded = None
        if not self.in_background and len(inputs.feed.listings) >= FEWEST_LISTINGS:  # Somebody waits for a command.
            saved = await asyncio.to_thread(SavedProgramme.of, self.settings.home, inputs)
            loaded = await asyncio.to_thread(saved.load)
        programme, problems = loaded or await asyncio.to_thread(self._understand, inputs.feed, known)
        for problem in problems[:PROBLEMS_LOGGED]:
            log.error("MATINEE_FILMS_FILE: %s", problem)
        films = list(programme.films.values())
        if not (hurried and len(lacking_vectors(films)) > BULK):
            films = await with_vectors(films, self.encoder, self.settings)
        programme = replace(programme, films={film.id: film for film in films})
        if changed := [film for film in films if _differs(film, inputs.stored.get(film.id))]:
            await self.database.transact(save_films, changed)
        elif saved and not loaded:
            await asyncio.to_thread(saved.save, programme, problems)
        is_final = not (changed or (self.encoder and lacking_vectors(films)))
        return await asyncio.to_thread(self._index, programme, known, inputs if is_final else None)

    def _index(self, programme: Programme, known: FilmIndex, inputs: ProgrammeInputs | None) -> Listings:
        films = known.extended(programme.films.values())
        if self.in_background:
            films.prepare_search()
        return Listings(programme, films, Vocabulary.of(programme, without_the_obscure(known), self.encoder), inputs)

    def _understand(self, feed: Feed, known: FilmIndex) -> tuple[Programme, list[str]]:
        """With what is wrong in the films file."""
        programme = with_openings(understand(feed, known, self.country))
        try:
            return with_film_facts(self.settings, programme, self.country)
        except MatineeError as error:
            if not self.in_background:
                raise
            return programme, [str(error)]

    def _prepare(
        self,
        listings: Listings,
        area_map: AreaMap,
        model: RatingModel,
        reactions: list[Review],
        picks: list[Association],
        now: datetime,
    ) -> Snapshot:
        programme, films = listings.programme, listings.films
        try:
            fingerprints = build_fingerprints(self.settings, films, reactions, self.encoder)
            picks = [*picks, *operator_associations(self.settings, films, self.reader)]
        except MatineeError as error:
            if not self.in_background:
                raise
            log.error("serving without the operator's reviews and posts: %s", str(error))
            fingerprints = Fingerprints(reactions=reactions, encoder=self.encoder)
        recommender = Recommender.prepare(
            programme,
            model,
            self.router,
            now,
            country=self.country,
            fingerprints=fingerprints,
            neighbours=Neighbours(picks),
            known=films,
        )
        recommender = replace(recommender, weather=self.weather, on_stage=observe_stage)
        gazetteer = Gazetteer(programme.cinemas.values(), area_map, is_english)
        return Snapshot(programme, films, listings.vocabulary, gazetteer, model, recommender)


def _differs(film: Film, stored: Film | None) -> bool:
    return stored is None or film != stored or (film.vector is None) != (stored.vector is None)
