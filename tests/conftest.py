import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from providers.encoder import load_encoder

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # The tests keep several sets of listings, which the default would look over again and again.


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No test sees the developer's settings, `.env` or data folder, or reaches a real service."""
    for name in [name for name in os.environ if name.startswith("MATINEE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MATINEE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MATINEE_OFFLINE", "1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the reference data is not at ../shared")
    return SHARED


@pytest.fixture(scope="session")
def encoder():
    return load_encoder() or pytest.skip("the sentence encoder cannot be had")
