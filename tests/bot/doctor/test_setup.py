import asyncio
import io
from pathlib import Path

import pytest

from bot.doctor.setup import set_up
from bot.settings import Settings
from engine.errors import MatineeError
from tests.support.google import KEY, MockGoogle
from tests.support.telegram import TOKEN, Telegram
from tests.support.website import WebsiteMock, html, screening


@pytest.fixture
async def answer(monkeypatch):
    """Runs the set-up with these lines typed."""

    async def answer(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        await asyncio.to_thread(set_up, Settings())

    async with Telegram() as telegram, MockGoogle() as google:
        monkeypatch.setenv("MATINEE_TELEGRAM_URL", telegram.url)
        monkeypatch.setenv("MATINEE_GOOGLE_MAPS_URL", google.url)
        monkeypatch.setenv("MATINEE_GOOGLE_ROUTES_URL", google.url)
        yield answer


@pytest.fixture
def env():
    return Path(".env")


async def test_asks_again_until_a_key_works_and_writes_a_private_file_that_keeps_other_lines(answer, env, capsys):
    env.write_text("# Mine\nMATINEE_WEATHER=0")

    await answer("123:wrong", "two words", f' "{TOKEN}" ', "AIzaWrong", KEY)

    settings, shown = Settings(), capsys.readouterr().out
    assert (settings.telegram_token.get_secret_value(), settings.google_maps_key.get_secret_value()) == (TOKEN, KEY)
    assert (env.read_text().startswith("# Mine\n"), settings.weather, env.stat().st_mode & 0o077) == (True, False, 0)
    assert "the token is wrong" in shown
    assert "@matinee_test_bot" in shown
    assert not any(key in shown for key in (TOKEN, KEY, "AIzaWrong"))


async def test_a_second_run_keeps_the_token_and_can_move_to_another_city(answer):
    await answer(TOKEN)
    await answer("", "", "", "Berlin", "52.52, 13.40, 25, de", "a-key")

    settings = Settings()
    assert settings.telegram_token.get_secret_value() == TOKEN
    assert (settings.area.country, settings.showtimes) == ("DE", "international")


async def test_nothing_is_written_without_a_working_token(answer, env):
    with pytest.raises(MatineeError, match="nothing was written"):
        await answer("123:wrong")

    assert not env.exists()


async def test_asks_for_the_contact_that_wikipedia_wants(answer):
    await answer(TOKEN, "", "", "", "Ana at home", "ana+films@example.org")

    assert Settings().contact == "ana+films@example.org"


@pytest.mark.parametrize(("area", "sources"), [([""], "clusterflick,website"), (["51.5,-0.1,9,GB", ""], "website")])
async def test_tries_a_cinemas_website_and_shows_what_it_found(answer, capsys, area, sources):
    async with WebsiteMock({"/": html(), "/on?a=1&b=2": html(screening("Alien", "2100-01-01T20:00"))}) as site:
        await answer(TOKEN, "", "", *area, "", site.url, f"{site.url}/on?a=1&b=2 @ 51.5, -0.1")

    shown, settings = capsys.readouterr().out, Settings()
    assert "publishes nothing readable" in shown and "Rex; showings to come: 1, of Alien" in shown
    assert (settings.websites, settings.showtimes) == (f"{site.url}/on?a=1&b=2@51.5,-0.1", sources)
