import re
from pathlib import Path

import pytest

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
