import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import build_app
from engine.errors import MatineeError

FILMS = """item,title,genres,certificate,overview
a,,Horror,R,A family is terrorised by a gruesome demon.
b,,Comedy|Family,G,A clumsy bear opens a bakery in a hilarious tale.
c,,Sci-Fi,PG-13,An astronaut is stranded on Mars.
"""


def match(*arguments, typed=None):
    return CliRunner().invoke(build_app(), ["match", *arguments], input=typed, catch_exceptions=False).stdout


@pytest.fixture(autouse=True)
def films(isolated, tmp_path):
    (tmp_path / "films.csv").write_text(FILMS)


def test_each_line_gets_a_score_for_every_film_of_a_file():
    lines = match("--films", "films.csv", "--json", "-", typed="set in space\nno gore please\n\n").splitlines()
    space, no_gore, nothing = (json.loads(line)["scores"] for line in lines)

    assert (max(space, key=space.get), min(no_gore, key=no_gore.get)) == ("c", "a")
    assert nothing == {"a": 0, "b": 0, "c": 0}


def test_the_films_that_are_on_are_ranked_with_what_the_operators_file_says(monkeypatch, tmp_path):
    (tmp_path / "facts.csv").write_text("title,overview\nKnives Out,A beekeeper and her bees solve a murder.\n")
    monkeypatch.setenv("MATINEE_FILMS_FILE", str(tmp_path / "facts.csv"))

    assert "Knives Out" in match("a film about bees", "--count", "1")


def test_two_rows_with_one_item_are_refused(tmp_path):
    (tmp_path / "films.csv").write_text(FILMS + "a,,,,Again.\n")

    with pytest.raises(MatineeError, match="same item"):
        match("--films", "films.csv", "funny")
