import gc
import weakref
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from bot.clock import Clock
from bot.jobs import refresh, vectors
from bot.services.models import build_encoder
from bot.settings import Settings
from bot.store.installation import models
from bot.store.installation.films import all_films, save_films
from bot.store.sql.database import open_database
from bot.wiring.app import open_app
from bot.wiring.services import wire
from engine.domain.film import Film
from engine.errors import MatineeError
from engine.rating.model_file import SavedModel, load_starter, pack_model
from tests.support.conversations import FRIDAY


@pytest.fixture
def settings():
    return Settings(encoder=False)


@pytest.fixture
def store(settings):
    with open_database(settings) as database:
        yield database


async def test_a_snapshot_serves_until_it_is_due_and_films_keep_their_ids(settings, store):
    clock = Clock(FRIDAY)
    async with wire(settings, store, clock, serving=False) as wired:
        first = await wired.refresher.current()
        assert await wired.refresher.current() is first
        clock.advance(timedelta(minutes=11))
        second = await wired.refresher.current()
    assert second is not first
    assert second.programme.films == first.programme.films == {film.id: film for film in await store.read(all_films)}


async def test_listings_are_worked_out_again_only_when_they_or_the_films_have_changed(settings, store, tmp_path):
    (films := tmp_path / "films.csv").write_text("title,overview\nNot on,Nothing.\n")
    settings = settings.model_copy(update={"films_file": films})
    async with wire(settings, store, lambda: FRIDAY, serving=True) as wired:

        async def refreshed():
            wired.refresher.expire()
            return await wired.refresher.refresh_if_due()

        await refreshed()  # Stores the films.
        first, second = await refreshed(), await refreshed()
        assert second.programme is first.programme and second.recommender is not first.recommender

        film = next(iter(first.programme.films.values()))
        await store.transact(save_films, [replace(film, page_views=7)])
        assert (await refreshed()).programme.films[film.id].page_views == 7

        films.write_text(f'title,overview\n"{film.title}",A new synopsis.\n')
        assert (await refreshed()).programme.films[film.id].overview == "A new synopsis."


async def test_an_old_snapshots_likenesses_are_freed_without_the_collector(settings, store):
    async with wire(settings, store, Clock(FRIDAY), serving=True) as wired:
        gc.disable()
        try:
            feel = weakref.ref((await wired.refresher.current()).recommender.models.feel)
            wired.refresher.expire()
            await wired.refresher.refresh_if_due()
            assert feel() is None
        finally:
            gc.enable()


async def test_a_new_model_is_picked_up_and_a_damaged_one_is_not(settings, store):
    async with wire(settings, store, Clock(FRIDAY), serving=True) as wired:
        starter = (await wired.refresher.current()).rating_model
        await store.transact(models.publish, pack_model(SavedModel(load_starter())))
        published = (await wired.refresher.refresh_if_due()).rating_model
        await store.transact(models.publish, b"not a model")
        assert (await wired.refresher.refresh_if_due()).rating_model is published is not starter


async def test_a_missing_reviews_file_stops_a_command_but_not_the_bot(settings, store, tmp_path, caplog):
    settings = settings.model_copy(update={"reviews_file": tmp_path / "reviews.csv"})
    async with wire(settings, store, Clock(FRIDAY), serving=True) as wired:
        assert (await wired.refresher.current()).programme.showings
    assert "reviews.csv" in caplog.text
    async with wire(settings, store, Clock(FRIDAY), serving=False) as wired:
        with pytest.raises(MatineeError, match=r"reviews\.csv"):
            await wired.refresher.current()


async def test_the_periodic_tasks_run_on_an_empty_store_and_make_the_listings_fresh(settings, store):
    async with open_app(settings, store, Clock(FRIDAY), serving=True) as app:
        assert app.listings_published_at() is None
        for periodic_task in app.periodic_tasks:
            await periodic_task.run()
        assert {periodic_task.name for periodic_task in app.periodic_tasks} == {
            "listings",
            "facts",
            "map",
            "retraining",
        }
        assert abs(app.listings_published_at() - FRIDAY) < timedelta(days=1)


async def test_a_child_process_gives_the_same_vectors_for_many_films(monkeypatch):
    if (encoder := build_encoder(Settings())) is None:
        pytest.skip("the sentence encoder cannot be had")
    films = [Film("1", "One", overview="A bear goes to London."), Film("2", "Two")]
    here = await vectors.with_vectors(films, encoder, Settings())
    monkeypatch.setattr(vectors, "BULK", 0)
    there = await vectors.with_vectors([replace(film, vector=None) for film in here], encoder, Settings())
    assert np.allclose(here[0].vector, there[0].vector) and here[1].vector is there[1].vector is None


async def test_the_first_answer_does_not_wait_for_many_synopses_to_be_read(store, encoder, monkeypatch):
    monkeypatch.setattr(refresh, "BULK", 1)
    async with wire(Settings(), store, Clock(FRIDAY), serving=True) as wired:
        first, second = await wired.refresher.current(), await wired.refresher.refresh_if_due()
        assert await wired.refresher.refresh_if_due() is second
    assert vectors.lacking_vectors(first.programme.films.values())
    assert not vectors.lacking_vectors(second.programme.films.values())
