import asyncio
import multiprocessing
from datetime import UTC, datetime

import pytest

from bot.jobs.retrain import learn_from_store, put_in_use, retrain
from bot.services.models import load_rating_model
from bot.settings import load_settings
from bot.store.installation import models
from bot.store.people.forgotten import forget
from bot.store.people.viewings import StoredViewing, save_seen
from bot.store.sql.database import open_database
from engine.archive import unpacked
from engine.domain.film import Film, FilmRef
from engine.domain.people import Viewer
from engine.evaluation.ratings_trial import HeldOutRatings

FILMS = [Film(f"film{n}", f"Made up {n}") for n in range(8)]
FIRST_USER = 424_242_000


@pytest.fixture
def store():
    with open_database(load_settings()) as database:
        yield database


async def rate(store, users=30):
    """Everyone loves the even films and hates the odd ones, which the starter cannot know."""
    marks = [5.0 - 4 * (n % 2) for n in range(len(FILMS))]
    seen = [
        StoredViewing(f.id, f.ref, mark, {"story": mark}, {"mood": "joy"}) for f, mark in zip(FILMS, marks, strict=True)
    ]
    for user in range(users):
        await store.transact(save_seen, FIRST_USER + user, seen)


def text_of(content):
    with unpacked(content, "model") as fields:
        return str(fields["model"])


async def test_a_better_model_is_trained_in_a_child_and_put_in_use(store):
    await rate(store)

    assert await retrain(load_settings(), store)

    content = await store.read(models.current_content)
    ratings = load_rating_model(content).prepare(FILMS).rate(Viewer(), {})
    assert ratings.stars[0] > ratings.stars[1] + 1.5
    assert ratings.criteria["story"][0] > ratings.criteria["story"][1]
    assert str(FIRST_USER) not in text_of(content)
    assert not learn_from_store(load_settings()).publish


async def test_a_worse_model_is_not_put_in_use(store, monkeypatch):
    await rate(store)
    monkeypatch.setattr(HeldOutRatings, "error", lambda _, model: len(model.hybrid.film_parameters))

    assert not learn_from_store(load_settings()).publish


async def test_a_forgotten_persons_part_goes_even_if_the_new_model_is_worse(store, monkeypatch):
    await rate(store)
    await store.transact(save_seen, 7, [StoredViewing(f"secret{n}", FilmRef(f"Secret {n}"), 5.0) for n in range(3)])
    before = learn_from_store(load_settings()).content
    await store.transact(put_in_use, before)
    await store.transact(forget, 7, datetime.now(UTC))
    monkeypatch.setattr(HeldOutRatings, "error", lambda _, model: len(model.hybrid.film_parameters))

    verdict = learn_from_store(load_settings())

    assert verdict.publish
    assert "secret" in text_of(before)
    assert "secret" not in text_of(verdict.content)
    without_torch = learn_from_store(load_settings(), trains=False)
    assert without_torch.publish and "secret" not in text_of(without_torch.content)


async def test_an_empty_store_changes_nothing_but_a_damaged_model(store):
    assert not learn_from_store(load_settings()).publish
    await store.transact(put_in_use, b"rubbish")

    verdict = learn_from_store(load_settings())

    assert verdict.publish
    assert load_rating_model(verdict.content).prepare(FILMS).rate(Viewer(), {}).stars.all()


async def test_cancelling_stops_the_child(store):
    await rate(store)
    others = set(multiprocessing.active_children())
    task = asyncio.create_task(retrain(load_settings(), store))
    await asyncio.sleep(1)
    (child,) = set(multiprocessing.active_children()) - others

    task.cancel()

    with pytest.raises(asyncio.CancelledError):
        await task
    assert not child.is_alive()
    assert await store.read(models.current_content) is None
