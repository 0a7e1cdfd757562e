import json
import re
from pathlib import Path

import pytest
import typer

from bot.cli.commands import doctor, run
from bot.settings import Settings, load_settings
from bot.settings.example import example
from engine.errors import MatineeError

EXAMPLE = Path(__file__).parents[2] / ".env.example"


def test_the_example_file_is_current_and_describes_every_setting():
    assert EXAMPLE.read_text() == example()
    assert set(re.findall(r"^# MATINEE_(\w+)=", example(), re.MULTILINE)) == {
        name.upper() for name in Settings.model_fields
    }
    assert all(field.description for field in Settings.model_fields.values())


def test_uncommenting_the_whole_example_changes_nothing():
    defaults = load_settings()
    Path(".env").write_text(example().replace("# MATINEE_", "MATINEE_"))
    assert load_settings() == defaults


@pytest.mark.parametrize("area", ["52.52,13.40,25,DE", "52.52, 13.40, 25km, de", "52.52 13.4 25 DE"])
def test_an_area_is_read_as_people_type_it(area, monkeypatch):
    monkeypatch.setenv("MATINEE_AREA", area)
    found = load_settings().area
    assert (found.centre.lat, found.centre.lon, found.radius_km, found.country) == (52.52, 13.4, 25, "DE")


@pytest.mark.parametrize(
    ("name", "value"), [("AREA", "Berlin"), ("AREA", "95,13,25,DE"), ("NOW", "teatime"), ("TELEGRAM_TOKEN", "a secret")]
)
def test_a_bad_setting_is_named_and_its_value_is_not(name, value, monkeypatch):
    monkeypatch.setenv(f"MATINEE_{name}", value)
    with pytest.raises(MatineeError, match=f"^MATINEE_{name}: ") as raised:
        load_settings()
    assert value not in str(raised.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'# Friends\n\nMATINEE_ALLOWED_USERS="4242","43"\n', "line 3, cannot be read"),
        (b"MATINEE_ALLOWED_USERS: 4242", "line 1, cannot be read"),
        (b"MATINEE_ALLOWED_USERS:4242", "line 1, cannot be read"),
        (b"MATINEE_ALLOWED_USERS=43,\r\n4242\r\n", "line 2, cannot be read"),
        (b'MATINEE_ALLOWED_USERS="4242', "line 1, cannot be read"),
        (b"$env:MATINEE_ALLOWED_USERS=4242", "line 1, cannot be read"),
        (b"MATINEE_CONTACT=a@example.orgMATINEE_ALLOWED_USERS=4242", "holds two settings"),
        (b"MATINEE_ALLOWED_USERS=4242\nMATINEE_ALLOWED_USERS=", "emptied"),
        (b"MATINEE_ALLOWED_USERS=${UNSET_FRIENDS}", "emptied"),
        (b"MATINEE_ALLOWED_USER=4242", "the nearest is MATINEE_ALLOWED_USERS"),
        (b"MATINE_ALLOWED_USERS=4242", "the nearest is MATINEE_ALLOWED_USERS"),
        (b"ALLOWED_USERS=4242", "the nearest is MATINEE_ALLOWED_USERS"),
        (b"MATINEE_AREA=51.5,-0.1,40,England", '"England" is unknown'),
        (b"MATINEE_AREA=51.5,-0.1,40,United Kingdom", '"United Kingdom" is unknown'),
        (b"MATINEE_AREA=51.5,-0.1,40,EN", '"EN" is unknown'),
        ("MATINEE_ALLOWED_USERS=4242".encode("utf-16"), "UTF-16"),
        ("MATINEE_ALLOWED_USERS=4242".encode("utf-16-le"), "UTF-16"),
        ("# Café".encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_slip_in_the_file_stops_the_bot_and_doctor_finds_it(content, cause, capsys, monkeypatch):
    monkeypatch.setenv("MATINEE_ENCODER", "0")
    Path(".env").write_bytes(content)

    with pytest.raises(MatineeError, match=cause) as refusal:
        run.command()
    with pytest.raises(typer.Exit) as ended:
        doctor.command(as_json=True)

    found = json.loads(capsys.readouterr().out)["checks"][0]
    assert (ended.value.exit_code, found["state"], found["detail"]) == (1, "broken", str(refusal.value))
    assert "4242" not in found["detail"]


def test_an_unknown_variable_stops_the_bot_and_only_warns_a_harmless_command(monkeypatch, capsys):
    monkeypatch.setenv("MATINEE_ALLOWED_USER", "42")

    with pytest.raises(MatineeError, match="the nearest is MATINEE_ALLOWED_USERS"):
        run.command()
    load_settings()

    assert "warning: MATINEE_ALLOWED_USER (the environment)" in capsys.readouterr().err


def test_a_file_as_people_save_it_is_read_whole():
    lines = ['\ufeffMATINEE_ALLOWED_USERS="42, 43"  # Us', "", "export matinee_weather = 0", "POSTGRES_PASSWORD=x"]
    Path(".env").write_text("\r\n".join([*lines, "MATRIX_ROOM=1", "MATINEE_AREA=51.5,-0.1,40,uk"]))

    settings = load_settings(strict=True)

    assert (settings.allowed_users, settings.weather, settings.area.country) == ({42, 43}, False, "GB")
