"""Learns from the bot's own ratings, and puts the new model in use only if it is no worse."""

import logging
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from bot.jobs.child_process import in_child_process
from bot.settings import Settings
from bot.settings.train_extra import can_train
from bot.store.installation import models
from bot.store.installation.films import all_films
from bot.store.people.forgotten import last_forgotten_at
from bot.store.people.viewings import all_viewings
from bot.store.sql.database import Database, open_database
from bot.store.sql.engines import read_transaction
from bot.store.sql.writer import scrub_on_commit
from engine.errors import MatineeError
from engine.evaluation.ratings_trial import HeldOutRatings, Rated
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from engine.rating.model_file import SavedModel, load_starter, pack_model, served, unpack_model

log = logging.getLogger(__name__)

NICENESS = 10  # So that the bot's answers come first.


@dataclass(frozen=True, slots=True)
class RetrainResult:
    content: bytes  # The model that was trained, or the starter where that must be used.
    publish: bool
    reason: str


async def retrain(settings: Settings, database: Database) -> bool:
    """Whether the model in use has changed. Training runs in a child process, which is stopped if this is cancelled."""
    try:
        verdict = await in_child_process(partial(learn_from_store, settings, trains=can_train()), niceness=NICENESS)
    except BrokenProcessPool:
        raise MatineeError("retraining was cut short, perhaps for lack of memory; the model in use stays") from None
    log.info("retraining: %s", verdict.reason)
    if verdict.publish:
        await database.transact(put_in_use, verdict.content)
    return verdict.publish


def stored_ratings(connection: Connection) -> list[Rated]:
    return all_viewings(connection, FilmIndex(load_catalogue()).extended(all_films(connection)))


def put_in_use(connection: Connection, content: bytes) -> None:
    """The model that is replaced may hold something of a person since forgotten, so it is scrubbed from the disk."""
    models.publish(connection, content)
    scrub_on_commit(connection)


def learn_from_store(
    settings: Settings,
    name: str | None = None,
    seed: int = 0,
    progress: Callable[[str, float], None] = lambda *_: None,
    *,
    trains: bool = True,
) -> RetrainResult:
    """Train the kind of model that is in use. Naming a kind is the operator's choice, so that one needs no trial.

    Without `trains`, a model that remembers a forgotten person still gives way to the starter.
    """
    with open_database(settings) as database, read_transaction(database.engine) as connection:
        trial = HeldOutRatings.of(stored_ratings(connection))
        content, forgotten = models.current_content(connection), str(last_forgotten_at(connection))
    starter = load_starter()
    in_use, must_go = SavedModel(starter), content is not None
    if content:
        with suppress(MatineeError):  # A damaged model is replaced, as is one that remembers a forgotten person.
            stored = unpack_model(content, "the stored model")
            must_go = stored.forgotten not in (None, forgotten)
            in_use = stored
    back_to_starter = pack_model(SavedModel(starter))
    if not trial.training:
        return RetrainResult(back_to_starter, must_go, "the store has too few ratings to learn from")
    if not trains:
        return RetrainResult(back_to_starter, must_go, "torch is not installed")

    from engine.rating.training.models import name_of, train  # Imports torch.
    from engine.rating.training.tables import from_viewings

    model = train(name or name_of(in_use.model), from_viewings(trial.training), seed, progress, start=starter)
    trained = pack_model(SavedModel(model, forgotten))
    if name:
        return RetrainResult(trained, True, f"the {name} model was chosen")
    if not trial.held_out:
        return RetrainResult(
            back_to_starter if must_go else trained, must_go, "too few ratings are held out to try it on"
        )
    new, old = trial.error(served(model)), trial.error(served(starter if must_go else in_use.model))
    reason = f"the RMSE on {len(trial.held_out):,} held-out ratings is {new:.3f}, against {old:.3f}"
    if new <= old:
        return RetrainResult(trained, trained != content, reason)
    return RetrainResult(back_to_starter if must_go else trained, must_go, reason)
