import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.commands import mood, train_mood
from engine.errors import MatineeError


@pytest.fixture(autouse=True)
def without_encoder(isolated, monkeypatch):
    monkeypatch.setenv("MATINEE_ENCODER", "0")


def run(command, *arguments, stdin=None):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False).stdout


def test_describes_one_text():
    assert run(mood.command, "so knackered").startswith("tired (sadness")


def test_every_input_line_gets_one_json_line_even_if_blank_or_broken():
    lines = run(mood.command, "--json", "-", stdin=b"so happy\r\n\n\xff\xfe\nfurious\x0b\xe2\x80\xa8now").splitlines()
    assert [json.loads(line)["emotion"] for line in lines] == ["joy", "neutral", "neutral", "anger"]


@pytest.mark.parametrize(
    ("content", "out", "problem"),
    [
        ("text,ekman\nhi,joy\n", "w.npz", "labels"),
        ("text,labels\n", "w.npz", "no rows"),
        ("text,labels\nhi,joy\n", "missing/w.npz", "--out"),
        ("text,labels\nhi,joy\n", "w.npz", "encoder"),
    ],
)
def test_training_refuses_before_any_long_work(tmp_path, content, out, problem):
    (tmp_path / "train.csv").write_text(content)
    with pytest.raises(MatineeError, match=problem):
        run(train_mood.command, "train.csv", "--out", out)
