import json
from contextlib import AsyncExitStack

import pytest
from typer.testing import CliRunner

from bot.cli.main import build_app
from bot.doctor.examine import examine
from bot.doctor.report import broken, report_text
from bot.settings import Settings
from tests.support.google import KEY, MockGoogle
from tests.support.journeys import MockMotis, MockTfl
from tests.support.open_meteo import MockOpenMeteo
from tests.support.osrm import MockOsrm
from tests.support.overpass import MockOverpass
from tests.support.photon import MockPhoton
from tests.support.posts import MockBluesky, MockX
from tests.support.telegram import TOKEN, Telegram


@pytest.fixture(autouse=True)
def no_encoder(isolated, monkeypatch):
    monkeypatch.setenv("MATINEE_ENCODER", "0")


async def findings(**settings):
    return {finding.name: finding for finding in await examine(Settings(**settings))}


async def test_offline_with_keys_but_no_addresses_calls_nothing(monkeypatch):
    monkeypatch.setattr("providers.net.http.Http.request", lambda *_, **__: pytest.fail("a service was called"))
    found = await findings(telegram_token=TOKEN, google_maps_key=KEY, showtimes="clusterflick")
    assert {name for name, one in found.items() if one.state != "off"} == {"Database", "Rating model", "Sample city"}
    assert "MATINEE_OFFLINE" in found["Google Routes"].detail


async def test_working_services_are_tried_with_one_paid_unit_each_even_past_the_cap():
    async with AsyncExitStack() as stack:
        mocks = [await stack.enter_async_context(m()) for m in (MockGoogle, MockPhoton, MockOsrm, MockOpenMeteo)]
        settings = {name: value for mock in mocks for name, value in mock.settings.items()}
        found = await findings(**settings, google_travel_daily_cap=0, google_geocoding_daily_cap=0)
    names = ["Google Geocoding", "Google Routes", "Photon", "OSRM (walk)", "OSRM (cycle)", "OSRM (drive)", "Open-Meteo"]
    assert [found[name].state for name in names] == ["ok"] * len(names)
    assert (len(mocks[0].requests), mocks[0].elements) == (2, 1)


@pytest.mark.parametrize(("service", "name"), [(MockTfl, "TfL"), (MockMotis, "MOTIS"), (MockOverpass, "Overpass")])
@pytest.mark.parametrize(("failure", "state"), [(None, "ok"), ("html", "broken")])
async def test_journeys_and_the_map_are_tried_with_one_call(service, name, failure, state):
    async with service(failure=failure) as mock:
        found = (await findings(**mock.settings))[name]
    assert (found.state, len(mock.requests)) == (state, 1)
    assert (f"MATINEE_{name.upper()}_URL" in found.detail) == bool(failure)


@pytest.mark.parametrize(("failure", "state"), [(None, "ok"), ("quota", "ok"), ("down", "broken")])
async def test_one_call_checks_the_public_osrm_and_its_limit_is_no_fault(monkeypatch, failure, state):
    async with MockOsrm(public=True, failure=failure) as osrm:
        monkeypatch.setattr("providers.travel.osrm.OSRM_URL", osrm.url)
        found = await findings(**osrm.settings)
    assert [found[f"OSRM ({mode})"].state for mode in ("walk", "cycle", "drive")] == [state] * 3
    assert len(osrm.requests) == 1


@pytest.mark.parametrize(
    ("mock", "key", "mend"),
    [
        ({}, "AIzaWrong", "Copy MATINEE_GOOGLE_MAPS_KEY again"),
        ({}, "not-a-key", "Copy MATINEE_GOOGLE_MAPS_KEY again"),
        ({"enabled": ()}, KEY, "Enable the {api} API"),
        ({"failure": "billing"}, KEY, "billing account"),
        ({"failure": "restricted"}, KEY, "allow this server's IP address"),
        ({"failure": "quota"}, KEY, "raise the quota"),
        ({"failure": "html"}, KEY, "_URL"),
    ],
)
async def test_says_how_to_mend_google(mock, key, mend):
    async with MockGoogle(**mock) as google:
        found = await findings(**google.settings | {"google_maps_key": key})
    for api in ("Geocoding", "Routes"):
        assert found[f"Google {api}"].state == "broken"
        assert mend.format(api=api) in found[f"Google {api}"].detail
    assert key not in report_text(list(found.values()))


async def test_an_old_project_without_routes_is_not_broken():
    async with MockGoogle(enabled=("geocoding", "distance-matrix")) as google:
        found = await findings(**google.settings)
    assert (found["Google Routes"].state, found["Google Distance Matrix"].state) == ("limited", "ok")
    assert broken(list(found.values())) == []


async def test_a_new_project_told_to_use_distance_matrix_is_pointed_to_routes():
    async with MockGoogle() as google:
        found = await findings(**google.settings, google_travel="Distance_Matrix")
    assert "Enable the Routes API" in found["Google Distance Matrix"].detail


async def test_a_service_that_is_down_is_named_with_its_address_setting():
    async with MockPhoton(failure="down") as photon:
        found = await findings(**photon.settings)
    assert broken(list(found.values())) == ["Photon"]
    assert "HTTP 503" in found["Photon"].detail and "MATINEE_PHOTON_URL" in found["Photon"].detail


@pytest.mark.parametrize(
    ("token", "state", "said"), [(TOKEN, "ok", "signed in as @"), ("1:wrong", "broken", "BotFather")]
)
async def test_tries_the_telegram_token(token, state, said):
    async with Telegram() as telegram:
        found = await findings(telegram_url=telegram.environment["MATINEE_TELEGRAM_URL"], telegram_token=token)
    assert found["Telegram"].state == state and said in found["Telegram"].detail


async def test_names_the_filters_that_a_source_cannot_support_though_another_lacks_its_key(tmp_path):
    file = tmp_path / "showings.csv"
    file.write_text("cinema,lat,lon,title,starts\nRex,51.5,-0.1,Alien,2030-01-01 20:00\n")
    async with MockPhoton() as unused:
        found = await findings(
            showtimes="file,serpapi", showings_file=str(file), serpapi_url=unused.url, area="51.5,-0.1,20,GB"
        )
    working, keyless = (finding for finding in found.values() if finding.topic == "showtimes")
    assert working.state == "ok" and f"cannot filter by {working.unsupported[0]}" in report_text([working])
    assert keyless.state == "broken" and "MATINEE_SERPAPI_KEY" in keyless.detail


async def test_a_damaged_database_or_an_empty_encoder_folder_does_not_stop_the_other_checks(tmp_path):
    (tmp_path / "matinee.db").write_text("not a database" * 100)
    found = await findings(home=tmp_path, encoder=True, encoder_folder=tmp_path)
    assert broken(list(found.values())) == ["Database", "Sentence encoder"]
    assert found["Rating model"].state == "ok"


@pytest.mark.parametrize(("source", "code"), [("sample", 0), ("nonesuch", 1)])
def test_the_command_prints_only_json_and_fails_if_something_is_broken(monkeypatch, source, code):
    monkeypatch.setenv("MATINEE_SHOWTIMES", source)
    monkeypatch.setattr("bot.ops.logs.start_logging", lambda *_, **__: None)
    result = CliRunner().invoke(build_app(), ["doctor", "--json"])
    assert (result.exit_code, json.loads(result.stdout)["ok"]) == (code, code == 0)


async def test_tries_each_network_that_has_an_address():
    async with MockBluesky() as bluesky, MockX() as x:
        found = await findings(bluesky_url=bluesky.url, x_url=x.url, x_token="wrong-t0ken")
    assert [found[name].state for name in ("Bluesky", "Mastodon", "X")] == ["ok", "off", "broken"]
    assert "MATINEE_X_TOKEN" in found["X"].detail
