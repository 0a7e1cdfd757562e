"""The map of the area: fetched from the mock, kept, and asked."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.settings import Settings
from bot.wiring.places import build_overpass
from engine.domain.place import Point
from engine.errors import ProviderError
from engine.gazetteer import Gazetteer
from engine.language.tokens.english import is_english
from providers.memory import MemoryCache
from providers.net.http import Http
from providers.places.overpass import Overpass
from providers.places.stored_map import StoredMap
from tests.support.atlas import LONDON
from tests.support.overpass import MockOverpass, node
from tests.support.serve import FAILURES

NOW = datetime(2025, 1, 24, tzinfo=UTC)


@pytest.fixture
async def mock():
    async with MockOverpass() as mock:
        yield mock


@pytest.fixture
async def overpass(mock):
    async with Http() as http:
        yield Overpass(http, mock.url)


@pytest.fixture
async def stored(overpass):
    stored = StoredMap(MemoryCache(), LONDON)
    assert await stored.refresh(overpass, NOW)
    return stored


@pytest.fixture
async def london(stored):
    return await stored.load()


MEANT = {
    "Shoreditch": "Shoreditch", "shorditch": "Shoreditch", "Shoreditch, London": "Shoreditch",
    "i'm near shoreditch high st station": "Shoreditch High Street", "Walthamstowe": "Walthamstow",
    "walthamstow centrl": "Walthamstow Central", "kings cross": "King's Cross", "kingscros": "King's Cross",
    "Euston": "London Euston", "London Bridge": "London Bridge", "London": "London", "Bank": "Bank",
    "highbury and islington": "Highbury & Islington", "Edgware Rd": "Edgware Road", "the Tate Modern": "Tate Modern",
    "the V&A": "Victoria and Albert Museum", "Camden": "London Borough of Camden", "Richmond": "Richmond",
    "Angel tube, London": "Angel", "Hayes, Bromley": "Hayes",
}  # fmt: skip
NOT_ON_THE_MAP = (
    "Paris", "Richmond, Virginia", "Barnes", "Camden Row", "bridge", "A Playground", "Brighton", "12 Shoreditch Road",
    "Angel, Walthamstow", "", "station",
)  # fmt: skip


def test_finds_a_place_as_people_type_it_and_leaves_the_rest_to_a_geocoder(london):
    assert {text: [place.name for place in london.find(text)] for text in MEANT} == {t: [n] for t, n in MEANT.items()}
    assert not [text for text in NOT_ON_THE_MAP if london.find(text)]
    assert "OpenStreetMap" in london.find("Bank")[0].credit.text


def test_namesakes_far_apart_are_a_question_and_a_station_is_meant_only_when_said(london):
    assert [place.name for place in london.find("Hayes")] == ["Hayes, near Southall", "Hayes, near Bromley"]
    assert [london.find(text)[0].point.lat for text in ("Angel", "Angel station")] == [51.5336, 51.5322]


def test_words_that_may_be_no_place_need_more_than_an_everyday_word(london):
    gazetteer = Gazetteer((), london, is_english)
    assert [len(gazetteer.find(text)) for text in ("bank", "Walthamstow", "3 Elm Row, Shoreditch, London")] == [0, 1, 1]
    assert gazetteer.find("Bank station") and gazetteer.find("Walthamstowe")
    assert london.find("angle") and not gazetteer.find("angle")
    assert not gazetteer.find("3 Elm Row, London")


@pytest.mark.parametrize(
    ("point", "name"),
    [
        ((51.528, -0.082), "Shoreditch"),
        ((51.5134, -0.0887), "Bank"),
        ((51.59, -0.01), "Walthamstow"),
        ((51.3, -0.4), None),
    ],
)
def test_names_a_point_and_leaves_it_where_it_is(london, point, name):
    place = london.name(Point(*point))
    assert (place and (place.name, place.point)) == (name and (name, Point(*point)))


@pytest.mark.parametrize(
    ("text", "lat"),
    [
        ("The Lantern", 51.5497),
        ("Lantern Cinema, 7 Mill Rd, London", 51.5497),
        ("Lantern Cinema, 7 Other Road", None),
        ("Orbit", None),
        ("Orbit, 1 Vale Road", 51.56),
        ("Shoreditch", None),
    ],
)
def test_places_a_cinema_only_where_it_can_be_no_other(london, text, lat):
    place = london.cinema(text)
    assert (place and place.point.lat) == lat


@settings(max_examples=60, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(["London", ",", "Hayes", "station", "(", "and"]) | st.text(max_size=8)).map(" ".join))
def test_any_text_gives_only_points_of_the_map(london, text):
    found = [*london.find(text), *filter(None, [london.cinema(text)])]
    assert {place.point for place in found} <= {place.point for place in london.places}


async def test_is_fetched_again_only_after_three_months(stored, overpass, mock):
    mock.elements.append(node("Newtown", 51.5, -0.2, place="suburb"))
    assert not await stored.refresh(overpass, NOW + timedelta(days=89))
    assert len(mock.requests) == 1
    assert await stored.refresh(overpass, NOW + timedelta(days=91))
    assert (await stored.load()).find("Newtown")


@pytest.mark.parametrize("failure", [*FAILURES, "quota", "overloaded", "timed-out", "no-data"])
async def test_a_failure_leaves_the_old_map_in_use(stored, london, overpass, mock, failure):
    mock.failure, mock.elements = failure, [] if failure == "no-data" else mock.elements
    with pytest.raises(ProviderError):
        await stored.refresh(overpass, NOW + timedelta(days=400))
    assert (await stored.load()).places == london.places


async def test_a_malformed_element_costs_only_itself(overpass, mock):
    lost = {"type": "relation", "id": 2, "tags": {"name": "Nowhere", "place": "suburb"}}
    mock.elements = [lost, node(" ", 51.5, -0.1, place="suburb"), node("Old\nFord;Oldford", 51.5, -0.1, place="suburb")]
    assert [(one.name, one.other_names) for one in await overpass.places(LONDON)] == [("Old Ford", ("Oldford",))]


@pytest.mark.parametrize(("options", "asked"), [({}, True), ({"offline": True}, False), ({"area_map": False}, False)])
def test_is_not_fetched_offline_or_when_switched_off(options, asked):
    assert bool(build_overpass(Settings(**{"offline": False, **options}), Http())) == asked
