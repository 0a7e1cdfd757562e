import json
import subprocess
import sys
from datetime import datetime, timedelta

import pytest

from tests.support.conversations import FRIDAY

STAGES = ["programme", "mood", "time", "travel", "fingerprint", "rating"]
MAIN = "import sys; from bot.cli.main import main; sys.modules['torch'] = None; main()"  # Serving needs no torch.


@pytest.fixture(autouse=True)
def friday(monkeypatch):
    monkeypatch.setenv("MATINEE_NOW", FRIDAY.isoformat())
    monkeypatch.setenv("MATINEE_ENCODER", "0")


@pytest.fixture
def london(shared, monkeypatch):
    monkeypatch.setenv("MATINEE_SHOWTIMES", "clusterflick")
    monkeypatch.setenv("MATINEE_CLUSTERFLICK_URL", str(shared / "data/london-2025-01"))


def matinee(*arguments, typed=None):
    return subprocess.run([sys.executable, "-c", MAIN, *arguments], input=typed, capture_output=True, text=True)


def test_the_replay_gives_the_same_valid_picks_as_json_and_in_the_chat(london):
    options = ["--at", "51.5322,-0.1058", "--when", "after 8", "--by", "walk", "--json"]
    found = json.loads(matinee("recommend", "long day, something funny", *options).stdout)
    assert found["window"] == {"earliest_start": "2025-01-24T20:00:00+00:00", "latest_start": None, "latest_end": None}
    assert [stage["stage"] for stage in found["funnel"]] == STAGES
    assert len({pick["title"] for pick in found["picks"]}) == 3
    assert "comedy" in found["picks"][0]["genres"]
    assert "Travel times are estimates." in found["notes"]
    for pick in found["picks"]:
        starts, leave_by = map(datetime.fromisoformat, (pick["starts"], pick["leave_by"]))
        assert FRIDAY <= leave_by < starts - timedelta(minutes=pick["travel_minutes"])
        assert starts >= FRIDAY.replace(hour=20) and pick["travel_minutes"] <= 30
        assert sum(reason["weight"] for reason in pick["reasons"]) == pytest.approx(pick["score"])
        assert pick["criteria"] is None
    chat = matinee("chat", typed="long day, something funny near 51.5322,-0.1058 after 8, walking\n").stdout
    assert all(f"{number}. {pick['title']}" in chat for number, pick in enumerate(found["picks"], 1))


def test_with_nothing_set_the_sample_city_answers_and_says_so():
    shown = matinee("recommend", "--explain").stdout
    assert "made-up" in shown and shown.count("in all") == 3
    assert all(stage in shown for stage in STAGES)


def test_options_win_over_the_text_and_posts_give_the_mood():
    options = ["--when", "tomorrow", "--by", "cycle", "--within", "45", "--count", "5", "--like", "Arrival"]
    found = json.loads(
        matinee("recommend", "walking, at 8", *options, "--post", "so sad and miserable", "--json").stdout
    )
    assert (found["by"], found["within_minutes"], len(found["picks"])) == ("cycle", 45, 5)
    assert found["window"]["earliest_start"] == "2025-01-25T04:00:00+00:00"
    assert found["mood"]["emotion"] == "sadness"
    assert any(reason["term"] == "like" for reason in found["picks"][0]["reasons"])


def test_ratings_given_in_the_chat_move_the_commands_picks(london):
    def scary():
        found = json.loads(matinee("recommend", "--at", "Leicester Square", "--json").stdout)
        return sum("horror" in pick["genres"] for pick in found["picks"])

    before = scary()
    loved = ("Hereditary", "Get Out", "The Shining", "The Exorcist", "The Conjuring")
    matinee("chat", typed="".join(f"/rate {title} 5\n" for title in loved))
    assert scary() > before


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--at", "Xyzzyqq"], "cannot find"),
        (["--when", "blursday"], "?"),
        (["--like", "Xyzzyqq"], "no film is known"),
        (["--by", "skate"], "--by"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_exit(options, words):
    result = matinee("recommend", *options, "--json")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert words in result.stderr


def test_programme_prints_a_line_for_every_listing(london):
    rows = [json.loads(line) for line in matinee("programme", "--json").stdout.splitlines()]
    assert len(rows) == 3310
    by_title = {row["listed_title"]: row for row in rows}
    assert by_title["Nosferatu (35mm)"]["films"][0]["title"] == "Nosferatu"
    assert (by_title["NT Live: Dr. Strangelove"]["kind"], by_title["NT Live: Dr. Strangelove"]["films"]) == (
        "event",
        [],
    )


def test_output_is_utf8_whatever_the_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "·" in matinee("recommend").stdout
