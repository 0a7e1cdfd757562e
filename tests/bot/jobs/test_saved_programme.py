from dataclasses import asdict, replace
from datetime import timedelta
from unittest.mock import Mock

import numpy as np
import pytest

from bot.jobs import refresh, saved_programme
from bot.settings import Settings
from bot.store.installation.films import all_films, save_films
from bot.store.sql.database import open_database
from bot.wiring.services import wire
from engine.fingerprint import library
from tests.support.conversations import FRIDAY, relisted


class Commands:
    """Each `run` stands for a new process on the sample city."""

    def __init__(self, settings, database):
        self.settings, self.database, self.now, self.edit = settings, database, FRIDAY, lambda feed: feed
        self.understood = 0

    async def feed(self, now):
        return self.edit(await self.source.feed(FRIDAY))

    async def run(self, serving=False):
        """The snapshot, and whether it was worked out afresh."""
        library.unreviewed.cache_clear()
        before = self.understood
        async with wire(self.settings, self.database, lambda: self.now, serving=serving) as wired:
            self.source, wired.refresher.showtimes = wired.refresher.showtimes, self
            return await wired.refresher.current(), self.understood > before


@pytest.fixture
async def commands(monkeypatch, tmp_path):
    (films := tmp_path / "films.csv").write_text("title,overview\nNot on,Nothing.\n")
    settings, understand = Settings(encoder=False, films_file=films), refresh.understand

    def counted(*inputs):
        commands.understood += 1
        return understand(*inputs)

    monkeypatch.setattr(refresh, "understand", counted)
    monkeypatch.setattr(refresh, "FEWEST_LISTINGS", 0)
    with open_database(settings) as database:
        commands = Commands(settings, database)
        await commands.run()  # Stores the films.
        commands.saved, _ = await commands.run()
        yield commands


async def test_the_next_command_gets_the_same_programme_and_fingerprints_without_working_them_out(
    commands, monkeypatch
):
    monkeypatch.setattr(library, "fingerprint", spy := Mock(wraps=library.fingerprint))

    snapshot, afresh = await commands.run()

    assert not afresh
    assert not {call.args[0].id for call in spy.call_args_list} & set(snapshot.programme.films)
    assert snapshot.programme == commands.saved.programme
    loaded, made = (
        [showing.starts.tzinfo for part in (one.programme, *one.programme.events) for showing in part.showings]
        for one in (snapshot, commands.saved)
    )
    assert snapshot.programme.events and loaded == made
    loaded, made = (list(map(asdict, one.recommender.table.wishes.prints)) for one in (snapshot, commands.saved))
    np.testing.assert_equal(loaded, made)


async def test_a_change_to_anything_that_it_rests_on_is_noticed(commands, monkeypatch, tmp_path):
    async def settled():
        await commands.run()
        assert not (await commands.run())[1]

    film = next(iter(commands.saved.programme.films.values()))

    commands.edit = relisted(film.title, lambda listing: replace(listing, performances=listing.performances[1:]))
    assert len((await commands.run())[0].programme.showings) < len(commands.saved.programme.showings)
    await settled()

    commands.settings.films_file.write_text(f'title,overview\n"{film.title}",A new synopsis.\n')
    assert (await commands.run())[0].programme.films[film.id].overview == "A new synopsis."
    await settled()

    stored = await commands.database.read(all_films)
    await commands.database.transact(save_films, [replace(one, page_views=7) for one in stored])
    assert (await commands.run())[0].programme.films[film.id].page_views == 7
    await settled()

    commands.now += timedelta(days=1)
    assert (await commands.run())[1]

    monkeypatch.setattr(saved_programme, "_own_files", lambda: [commands.settings.films_file])
    assert (await commands.run())[1]


async def test_a_damaged_file_is_made_again(commands):
    path = commands.settings.home / saved_programme.FILE_NAME
    path.write_bytes(path.read_bytes()[:1000])

    assert [(await commands.run())[1] for _ in range(2)] == [True, False]


async def test_the_bot_itself_does_not_use_it(commands):
    assert (await commands.run(serving=True))[1]
