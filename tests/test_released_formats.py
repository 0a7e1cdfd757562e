"""What version 0.1.0 stored opens whole.

The files in `released/` were written by commit 585e6d2, for made-up people, and are never written again: a database
with a row in every table, its backup, and a model folder of each kind with what `matinee predict` printed for it.
"""

import gzip
import io
import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest
from sqlalchemy import TypeDecorator, select
from typer.testing import CliRunner

from bot.cli.main import build_app
from bot.services.models import load_rating_model
from bot.settings import Settings
from bot.store.installation.films import all_films
from bot.store.installation.models import current_content
from bot.store.queues import inbox, outbox
from bot.store.sql.database import open_database
from bot.store.sql.engines import transaction
from bot.store.sql.schema import all_tables
from engine.domain.film import Film
from engine.domain.people import Viewer, Viewing
from tests.support.databases import KINDS, empty_database

RELEASED = Path(__file__).parent / "released"
ANA, BEN, GROUP = 5000001001, 5000001002, -1005


def matinee(*arguments):
    result = CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def unzipped(name, to):
    to.parent.mkdir(exist_ok=True)
    to.write_bytes(gzip.decompress((RELEASED / f"{name}.db.gz").read_bytes()))
    return to


def rows_in(file):
    """By table, as SQLite holds them."""
    with closing(sqlite3.connect(file)) as connection:
        connection.row_factory = sqlite3.Row
        tables = [row["name"] for row in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        ours = set(tables) - {"alembic_version", "sqlite_sequence"}
        return {table: list(map(dict, connection.execute(f"SELECT * FROM {table}"))) for table in ours}


def rows_read(connection, table):
    """Each row after being read as today's types, in the form in which it would be stored again."""

    def stored(column, value):
        if isinstance(column.type, TypeDecorator):
            value = column.type.process_bind_param(value, connection.dialect)
        if hasattr(value, "isoformat"):
            return value.isoformat(" ", "microseconds") if hasattr(value, "hour") else value.isoformat()
        return value

    return [
        {column.name: stored(column, row[column]) for column in table.c}
        for row in connection.execute(select(table)).mappings()
    ]


def holds(new, old):
    """Whether all of `old` is in `new`. Fields may have been added, and a set may be listed in any order."""
    if isinstance(old, str) and isinstance(new, str) and old.startswith(("{", "[")):
        return holds(json.loads(new), json.loads(old))
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], part) for key, part in old.items())
    if isinstance(old, list) and isinstance(new, list) and len(new) == len(old):
        return sorted(new) == sorted(old) if all(isinstance(part, str) for part in old) else all(map(holds, new, old))
    return new == old


def assert_whole(connection, released):
    tables = {table.name: table for table in all_tables()}
    for name, old_rows in released.items():
        new_rows = rows_read(connection, tables[name])
        assert len(new_rows) == len(old_rows), name
        for old in old_rows:
            assert any(holds(new, old) for new in new_rows), (name, old)


@contextmanager
def opened():
    with open_database(Settings()) as database, transaction(database.engine) as connection:
        yield connection


@pytest.fixture
def store(tmp_path):
    unzipped("database", tmp_path / "home" / "matinee.db")
    with opened() as connection:
        yield connection


def test_every_row_of_a_database_is_read_whole(store, tmp_path):
    released = rows_in(unzipped("database", tmp_path / "untouched.db"))
    assert len(released) == 25 and all(released.values())
    assert_whole(store, released)


@pytest.mark.parametrize("kind", KINDS)
def test_every_row_of_a_backup_is_restored_whole(kind, tmp_path, monkeypatch):
    backup = unzipped("backup", tmp_path / "backup.db")
    released = {table: rows for table, rows in rows_in(backup).items() if rows}
    assert len(released) == 19
    with empty_database(kind, tmp_path) as url:
        monkeypatch.setenv("MATINEE_DATABASE_URL", url)
        matinee("restore", backup, "--yes")
        with opened() as connection:
            assert_whole(connection, released)


def test_queued_replies_can_be_sent(store):
    replies = {queued.chat_id: queued.reply for queued in outbox.next_replies(store, (), 10)}
    going, book = replies[ANA].buttons[0]
    assert (replies[ANA].html, going.data, book.url) == (
        "<b>Knives Out</b> starts soon",
        "going:s1",
        "https://cinema.example/1",
    )
    assert (replies[ANA].edits, replies[ANA].asks_location, replies[ANA].alert) == (7, True, True)
    assert (replies[BEN].file.name, replies[BEN].file.content) == ("plan.ics", b"BEGIN:VCALENDAR")
    assert (replies[GROUP].poll, replies[GROUP].poll_tag) == (("Up", "Heat"), "t1")


def test_queued_messages_can_be_answered(store):
    location, document, poll = inbox.claim(store, "worker", (), 10)
    assert (location.event.user_name, location.event.point.lat, location.event.edited) == ("Ana", 52.95, True)
    assert (document.event.user_id, document.upload.name, document.upload.size) == (BEN, "ratings.csv", 120)
    assert (poll.event.trigger, poll.event.text, poll.event.votes) == ("poll", "t1", (1, 0))


def test_films_keep_their_facts_and_vectors(store):
    films = {film.title: film for film in all_films(store)}
    assert (films["Amélie"].language, films["Amélie"].genres) == ("French", ("comedy", "romance"))
    assert (films["Alien"].certificate.minimum_age, films["Alien"].flashing_lights) == (15, True)
    assert films["The Harbour Light"].vector == pytest.approx([0.6, 0.8], abs=1e-3)


def test_the_model_in_the_database_rates_as_it_did(store):
    genres = enumerate(("horror", "comedy", "drama"))
    films = [Film(f"f{n}", f"Film {n}", 1990 + n, genres=(genre,), directors=("Ace",)) for n, genre in genres]
    rater = load_rating_model(current_content(store)).prepare(films)
    stars = rater.rate(Viewer("new", (Viewing(films[0], 5),)), {"mood": "sadness"}).stars
    assert stars == pytest.approx([3.4599, 2.9073, 2.5317], abs=1e-3)


@pytest.mark.parametrize("kind", ["matinee", "paper"])
def test_a_model_folder_predicts_as_it_did(kind, monkeypatch):
    monkeypatch.setenv("MATINEE_ENCODER", "0")
    printed = matinee("predict", RELEASED / "questions.csv", "--model", RELEASED / kind, "--criteria")
    expected = (RELEASED / kind / "predictions.csv").read_text()
    assert printed.splitlines()[0] == expected.splitlines()[0]
    new, old = (np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1) for text in (printed, expected))
    assert new == pytest.approx(old, abs=1e-3)
