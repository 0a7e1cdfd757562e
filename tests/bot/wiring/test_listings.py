import pytest

from bot.settings import Settings
from bot.wiring.listings import area_served, build_film_facts, build_showtimes, source_names
from engine.errors import MatineeError
from providers.memory import MemoryBudget, MemoryCache
from providers.net.http import Http
from providers.showtimes.clusterflick import LONDON
from providers.showtimes.sample import SAMPLE_AREA

BERLIN = "52.52,13.40,25,DE"


@pytest.mark.parametrize(
    ("settings", "serving", "names"),
    [
        ({"offline": False}, True, ["clusterflick"]),
        ({"offline": False}, False, ["sample"]),
        ({}, True, ["sample"]),
        ({"showtimes": "clusterflick,serpapi"}, True, ["sample"]),
        (
            {"showtimes": "File, Clusterflick", "showings_file": "a", "clusterflick_url": "b"},
            False,
            ["file", "clusterflick"],
        ),
    ],
)
def test_the_sources_follow_the_settings(settings, serving, names):
    assert source_names(Settings(**settings), serving=serving) == names


def test_the_area_is_set_or_implied():
    assert area_served(Settings(offline=False), serving=True) == LONDON
    assert area_served(Settings(area=BERLIN), serving=True) == SAMPLE_AREA
    assert area_served(Settings(area=BERLIN, showtimes="file", showings_file="a"), serving=True).country == "DE"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"showtimes": "odeon"}, "no 'odeon'; choose from sample, clusterflick"),
        ({"showtimes": "international"}, "set MATINEE_AREA"),
        ({"showtimes": "international", "area": BERLIN}, "needs MATINEE_INTERNATIONAL_KEY"),
        ({"showtimes": "serpapi", "area": BERLIN, "serpapi_key": "k"}, "needs MATINEE_SERPAPI_CINEMAS"),
        ({"showtimes": "file", "area": BERLIN}, "needs MATINEE_SHOWINGS_FILE"),
    ],
)
def test_a_missing_setting_is_named(settings, message):
    with pytest.raises(MatineeError, match=message):
        build_showtimes(Settings(offline=False, **settings), Http(), MemoryCache(), MemoryBudget(), None, serving=True)


@pytest.mark.parametrize(
    ("settings", "serving", "built"),
    [
        ({"offline": False}, True, True),
        ({"offline": False}, False, False),
        ({"offline": False, "film_facts": False}, True, False),
        ({"showtimes": "file", "showings_file": "a"}, True, False),
        ({"showtimes": "file", "showings_file": "a", "wikidata_url": "http://127.0.0.1"}, True, True),
    ],
)
def test_film_facts_are_for_real_listings_and_need_an_address_offline(settings, serving, built):
    assert (build_film_facts(Settings(**settings), Http(), MemoryCache(), serving=serving) is not None) == built
