import asyncio
import csv
import io
import json

import pytest
from aiohttp import web
from typer.testing import CliRunner

from bot.cli.main import build_app
from bot.services.models import load_rating_model
from bot.settings import load_settings
from bot.store.installation import models
from bot.store.sql.database import open_database
from engine.domain.film import Film
from engine.errors import MatineeError
from engine.identity.catalogue import unpack_films
from engine.rating.paper.model import PaperModel
from providers.files.tables import read_bytes
from providers.ratings import starter
from tests.support.ratings import viewings, write_files
from tests.support.serve import serve

FILES = ("--ratings", "ratings.csv", "--films", "films.csv")


def matinee(*arguments):
    return CliRunner().invoke(build_app(), arguments, catch_exceptions=False)


@pytest.fixture(autouse=True)
def files(isolated, tmp_path, monkeypatch):
    monkeypatch.setenv("MATINEE_ENCODER", "0")
    write_files(tmp_path, viewings(users=16, each=18))
    (tmp_path / "test.csv").write_text("user,item,context:mood\n0,f84,joy\n0,f82,\nstranger,unheard of,bliss\n")


def test_train_then_predict_answers_each_row_in_order():
    trained = matinee("train", *FILES, "--out", "model")
    answer = matinee("predict", "--model", "model", "--criteria", "test.csv")

    horror, drama, unknown = csv.DictReader(io.StringIO(answer.stdout))
    assert (trained.stdout, "100% Trained" in trained.stderr) == ("", True)
    assert list(unknown) == ["rating", "score", "median", "criterion:story", "criterion:visuals"]
    assert float(horror["rating"]) > float(drama["rating"]) + 0.3


def test_a_damaged_or_missing_model_gets_one_line(tmp_path):
    with pytest.raises(MatineeError, match="holds no model"):
        matinee("predict", "--model", ".", "test.csv")
    (tmp_path / "model.npz").write_bytes(b"PK rubbish")
    with pytest.raises(MatineeError, match=r"model\.npz is damaged"):
        matinee("predict", "--model", ".", "test.csv")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("train", *FILES, "--model", "svd"), "choose from ncf"),
        (("train", "--films", "films.csv"), "needs --ratings"),
        (("train", *FILES, "--out", "test.csv"), "is a file"),
        (("evaluate",), "no ratings yet"),
        (("starter", "--out", "data"), "MATINEE_OFFLINE"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(MatineeError, match=message):
        matinee(*arguments)


def test_with_no_folder_the_model_goes_to_the_bot():
    assert "model in use stays" in matinee("train").stderr
    matinee("train", *FILES, "--model", "NCF")

    with open_database(load_settings()) as database:
        assert isinstance(load_rating_model(asyncio.run(database.read(models.current_content))), PaperModel)


def test_evaluate_prints_the_tables_and_writes_the_plots(tmp_path):
    options = ("--model", "paper,matinee", "--folds", "2", "--batch-size", "128", "--report", "report")

    printed = matinee("evaluate", *FILES, *options).stdout

    report = json.loads((tmp_path / "report/report.json").read_text())
    errors = {name: result["overall"]["rmse"] for name, result in report["models"].items()}
    assert errors["matinee"] < min(errors["mean"], errors["item-mean"], errors["paper"])
    for expected in (f"{errors['matinee']:.4f}", "1.0521", "visuals", "Items split", "Calibration", "Verdict"):
        assert expected in printed
    assert {file.stem for file in (tmp_path / "report").glob("*.png")} == {"overall", "criteria", "calibration"}


async def test_starter_downloads_checks_and_joins_the_sources(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.identity.catalogue.load_catalogue", lambda: (Film("kept", "Dusk", 1999),))
    monkeypatch.setattr("engine.fingerprint.labelled.read_labels", list)
    lead = "Dusk is a 1999 horror film written and directed by Ann B. Cole. It has bats."
    bodies = {
        starter.RATINGS.path: "".join(f"{u}::{i:07}::{u + i}::1365029107\n" for u in range(1, 6) for i in (1, 2)),
        starter.FILMS.path: "0000001::Dusk (1999)::Horror\n0000002::Jagten (2012)::Drama\n",
        starter.ARTICLES.path: json.dumps([{"title": "Dusk", "year": 2000, "cast": ["Eve"], "extract": lead}]),
    }

    async def download(request):
        return web.Response(text=bodies[request.match_info["path"]])

    app = web.Application()
    app.router.add_get("/{path:.*}", download)
    async with serve(app) as url:
        with pytest.raises(MatineeError, match=r"ratings\.dat is not the edition"):
            await asyncio.to_thread(matinee, "starter", "--out", "data", "--mirror", url)
        await asyncio.to_thread(matinee, "starter", "--out", "data", "--mirror", url, "--any-edition")

    films = {film.title: film for film in unpack_films((tmp_path / "data/films.npz").read_bytes(), "films")}
    assert (films["Dusk"].directors, films["Dusk"].cast, films["Dusk"].overview) == (("Ann B. Cole",), ("Eve",), "")
    assert (films["Dusk"].id, films["Dusk"].aliases) == ("kept", ("imdb:tt0000001",))
    assert films["The Hunt"].aliases == ("imdb:tt0000002", "title:Jagten")
    assert load_rating_model((tmp_path / "data/model.npz").read_bytes()).hybrid.film_parameters[0].counts.sum() == 10


def test_the_checksums_are_those_of_the_reference_copies(shared):
    task = shared / "scoreboard/tasks/now-showing"
    ratings, films = read_bytes(task / "ratings.csv.gz"), read_bytes(task / "films.csv.gz")
    files = starter.StarterFiles(ratings, films, [read_bytes(shared / "data/wikipedia-films/films.csv.gz")])

    table = starter.starter_ratings(files, (), (), verify=(starter.RATINGS, starter.FILMS, starter.ARTICLES))

    assert len(table) > 90_000
