import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import build_app
from bot.cli.reports.phases import report_phases
from engine.errors import MatineeError
from tests.support.feel import reviews_csv, shelf

FILMS, REVIEWS = shelf(each=4)


def run(*arguments):
    return CliRunner().invoke(build_app(), ["fingerprints", *arguments], catch_exceptions=False).stdout


@pytest.fixture(autouse=True)
def reviews(isolated, tmp_path):
    (tmp_path / "reviews.csv").write_text(reviews_csv(FILMS, REVIEWS))


def test_groups_are_shown_with_names():
    shown = run("reviews.csv")

    assert "Reviews: 1,080." in shown and "12 from reviews over time" in shown and "\nSad, " in shown


def test_a_films_nearest_come_with_themes_and_a_picture(tmp_path):
    answer = json.loads(run("reviews.csv", "--like", "scary 1", "--count", "3", "--picture", "a.png", "--json"))

    assert sorted(each["title"] for each in answer["nearest"]) == ["Scary 0", "Scary 2", "Scary 3"]
    assert "scary" in answer["nearest"][0]["themes"]
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_an_unknown_title_is_a_clear_mistake():
    with pytest.raises(MatineeError, match="no film is known"):
        run("--like", "qqqq zzzz")


def test_the_experiments_run_from_files(tmp_path, capsys):
    files = {
        "films.csv": ["item,title,year", *(f"{one.id},{one.title},2024" for one in FILMS)],
        "said.csv": ["item,date,text", *(f'{r.film_id},{r.at.date()},"{r.text}"' for r in REVIEWS)],
        "ratings.csv": [
            "user,item,rating,context:mood",
            *(f"{user},{one.id},{1 + (user + at // 4) % 5},sad" for user in range(6) for at, one in enumerate(FILMS)),
        ],
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines))

    report_phases(reviews=tmp_path / "said.csv", likes=tmp_path / "ratings.csv")
    shown = capsys.readouterr().out
    report_phases(moods=tmp_path / "ratings.csv", as_json=True)

    assert "time axis" in shown and "null result" in shown and "0.92" in shown
    assert json.loads(capsys.readouterr().out)["moods"]["accuracy"]["sad"]["the whole"]["recall"] == 1
