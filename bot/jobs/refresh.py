"""Keeps what is on, and all that is worked out from it, ready for the next request."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from cachetools import LRUCache

from bot.jobs.vectors import with_vectors
from bot.jobs.watch import find_changed_plans, schedule_reports
from bot.ops.metrics import observe_stage
from bot.settings import Settings
from bot.store import models
from bot.store.associations import shared_associations
from bot.store.database import Database
from bot.store.films import all_films, save_films
from bot.store.reactions import all_reactions
from bot.wiring.feel import build_fingerprints, operator_associations
from bot.wiring.rating import load_rating_model
from engine.associations.neighbours import Neighbours
from engine.domain.film import Film
from engine.domain.listing import Feed
from engine.domain.mood import Association
from engine.domain.people import Viewer
from engine.domain.programme import Programme
from engine.errors import MatineeError, ProviderError
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.reviews import Review
from engine.gazetteer import Gazetteer
from engine.identity.index import FilmIndex
from engine.identity.programme import understand
from engine.language.vocabulary import Vocabulary
from engine.ports import Encoder, MoodReader, RatingModel, Router, Showtimes, Weather
from engine.rating.catalogue import load_catalogue
from engine.recommend import Recommender

log = logging.getLogger(__name__)

FRESH_FOR = timedelta(minutes=10)
RETRY_AFTER = timedelta(minutes=1)
CACHED_VIEWINGS = 50_000


def viewer_cache() -> LRUCache[tuple[int, str], Viewer]:
    """The latest viewers, by user and taste version. Its size is in viewings, and a viewer's own data counts as 20."""
    return LRUCache(CACHED_VIEWINGS, getsizeof=lambda viewer: min(len(viewer.viewings) + 20, CACHED_VIEWINGS))


@dataclass(frozen=True)
class Edition:
    """The listings at one moment. A turn keeps to one edition, whatever is refreshed meanwhile."""

    programme: Programme
    films: FilmIndex  # Those on the programme first, then all others that are known.
    vocabulary: Vocabulary
    gazetteer: Gazetteer
    rating_model: RatingModel
    recommender: Recommender
    problem: str = ""  # Why there are no listings.
    viewers: LRUCache[tuple[int, str], Viewer] = field(default_factory=viewer_cache)


@dataclass
class Refresher:
    settings: Settings
    database: Database
    clock: Callable[[], datetime]
    country: str
    showtimes: Showtimes
    router: Router
    weather: Weather | None
    encoder: Encoder | None
    reader: MoodReader
    in_background: bool  # A sweep calls `refresh_if_due`, so no request has to.

    def __post_init__(self) -> None:
        self.edition: Edition | None = None
        self._due = self.clock()
        self._model: RatingModel | None = None
        self._model_version: int | None = None
        self._lock = asyncio.Lock()

    async def current(self) -> Edition:
        return self.edition if self.edition and self.in_background else await self.refresh_if_due()

    async def refresh_if_due(self) -> Edition:
        async with self._lock:
            version = await self.database.read(models.current_version)
            if self._model is None or version != self._model_version:
                self._model, self._model_version = await self._load_model(), version
                self.expire()
            if self.edition is None or self.clock() >= self._due:
                self.edition = await self._refresh(self._model)
                self._due = self.clock() + (RETRY_AFTER if self.edition.problem else FRESH_FOR)
                await self._watch_plans(self.edition.programme)
            return self.edition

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

    async def _refresh(self, model: RatingModel) -> Edition:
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
        known = await asyncio.to_thread(_with_catalogue, stored)
        programme = await asyncio.to_thread(understand, feed, known, self.country)
        films = await with_vectors(list(programme.films.values()), self.encoder, self.settings)
        await self.database.transact(save_films, [film for film in films if _differs(film, stored.get(film.id))])
        programme = replace(programme, films={film.id: film for film in films})
        reactions, picks = await self.database.read(lambda c: (all_reactions(c), shared_associations(c)))
        edition = await asyncio.to_thread(self._prepare, programme, known, model, reactions, picks, now)
        return replace(edition, problem=problem)

    def _prepare(
        self,
        programme: Programme,
        known: FilmIndex,
        model: RatingModel,
        reactions: list[Review],
        picks: list[Association],
        now: datetime,
    ) -> Edition:
        films = known.extended(programme.films.values())
        try:
            fingerprints = build_fingerprints(self.settings, films, reactions)
            picks = [*picks, *operator_associations(self.settings, films, self.reader)]
        except MatineeError as error:
            if not self.in_background:
                raise
            log.error("serving without the operator's reviews and posts: %s", str(error))
            fingerprints = Fingerprints(reactions=reactions)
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
        gazetteer = Gazetteer(programme.cinemas.values())
        return Edition(programme, films, Vocabulary.of(programme, known), gazetteer, model, recommender)


def _with_catalogue(stored: dict[str, Film]) -> FilmIndex:
    return FilmIndex([*(stored.get(film.id, film) for film in load_catalogue()), *stored.values()])


def _differs(film: Film, stored: Film | None) -> bool:
    return stored is None or film != stored or (film.vector is None) != (stored.vector is None)
