import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.listing import Cinema
from engine.domain.place import Point
from engine.gazetteer import Gazetteer


def gazetteer(*rows):
    return Gazetteer(Cinema(name, name, Point(*at), "UTC", address, chain) for name, chain, address, at in rows)


TOWN = gazetteer(
    ("Astra Luxe Millbrook", "Astra", "Falcon Central, 3 Weaver Street, Millbrook, Wexbury, WX1 4AB, UK", (52.0, -1.0)),
    ("Astra St. Anne's Cross", "Astra", "Unit 4, 10-12 Tanner Road, Wexbury, WX1C 7DE, UK", (52.005, -1.01)),
    ("Astra Harnet", "Astra", "8 Market Street, Wexbury, WX9 1AA, UK", (52.1, -1.0)),
    ("The Roxy Cinema", "", "40 Market Street, Eastleigh, Wexbury, WX5 2BB, UK", (52.0, -0.9)),
    ("The Garden Cinema", "", "First floor, 1 Long Lane, Wexbury, WX2 3CC, UK", (52.001, -1.002)),
)


def names(text, known=TOWN):
    return [place.name for place in known.find(text)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("the roxy", "The Roxy Cinema"),
        ("ROXY", "The Roxy Cinema"),
        ("Millbrook Astra", "Astra Luxe Millbrook"),
        ("at the garden cinema", "The Garden Cinema"),
        ("52.001, -1.0", "Millbrook"),
    ],
)
def test_a_cinemas_name_or_coordinates_need_no_geocoder(text, name):
    assert TOWN.exact(text).name == name


@pytest.mark.parametrize("text", ["Millbrook", "Astra", "Harnet", "garden", "the cinema", ""])
def test_a_district_or_a_chain_is_not_one_cinema(text):
    assert TOWN.exact(text) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("millbrook", "Millbrook"),
        ("I'm near Millbrook station", "Millbrook"),
        ("Millbrok", "Millbrook"),
        ("Mill Brook, Wexbury", "Millbrook"),
        ("Millbrook Common", "Millbrook"),
        ("Falcon", "Falcon, Millbrook"),
        ("saint annes cross", "St. Anne's Cross"),
        ("22 Weaver St", "Weaver Street, Millbrook"),
        ("Market Street, Eastleigh", "Eastleigh"),
        ("7 Unknown Close, Eastleigh", "Eastleigh"),
        ("wx5", "WX5, Eastleigh"),
        ("WX9 8ZZ", "WX9, Harnet"),
        ("central Wexbury", "central Wexbury"),
        ("town centre", "central Wexbury"),
    ],
)
def test_finds_the_words_of_names_and_addresses(text, name):
    assert names(text) == [name]


@pytest.mark.parametrize(
    "text",
    ["street", "long day", "the cinema", "market", "UK", "first floor", "Harnes", "WX7", "Millbrook, Ohio", "x" * 4096],
)
def test_ordinary_words_and_unknown_places_find_nothing(text):
    assert names(text) == []


def test_asks_only_about_namesakes_that_lie_far_apart():
    assert names("Market Street") == ["Market Street, Harnet", "Market Street, Eastleigh"]
    assert len(names("WX1")) == 1


def test_names_a_point_only_if_a_cinema_is_close():
    assert [TOWN.name(Point(52.1, -1.005)).name, TOWN.name(Point(53, -1)).name] == ["Harnet", "your location"]


def test_reads_another_countrys_addresses():
    berlin = gazetteer(
        ("Kino Stern", "", "Lindenallee 7, 10435 Berlin", (52.54, 13.41)),
        ("Lichtburg", "", "Mühlenstraße 12a, Neukölln, 12043 Berlin", (52.48, 13.43)),
    )
    found = [names(text, berlin) for text in ("neukolln", "Mühlenstrasse 3", "10435", "Berlin")]
    assert found == [["Neukölln"], ["Mühlenstraße, Neukölln"], ["10435"], ["central Berlin"]]


@given(st.text(max_size=60) | st.text("0123456789.,- °'nsewWX", max_size=20))
def test_any_text_gives_a_few_named_places_on_the_globe(text):
    for known in (TOWN, gazetteer(), gazetteer(("", "", "", (0, 0)))):
        places = known.find(text)
        assert len(places) <= 4 and all(place.name and abs(place.point.lat) <= 90 for place in places)


@pytest.fixture(scope="module")
def london(shared):
    venues = json.loads((shared / "data/london-2025-01/datasets/index.json").read_text())["venues"].values()
    return [(v["name"], v.get("groupName", ""), v["address"], (v["geo"]["lat"], v["geo"]["lon"])) for v in venues]


def test_every_london_cinema_is_found_by_its_name(london):
    known = gazetteer(*london)
    assert [known.exact(name).name for name, *_ in london] == [name for name, *_ in london]


@pytest.mark.parametrize("chains_known", [True, False])
def test_london_districts_land_where_they_are(london, chains_known):
    known = gazetteer(*((name, chain if chains_known else "", address, at) for name, chain, address, at in london))
    districts = {
        "Angel": (51.532, -0.106),
        "Soho": (51.513, -0.134),
        "Hackney": (51.547, -0.055),
        "Kings Cross": (51.531, -0.124),
        "N1": (51.538, -0.099),
        "Richmond": (51.461, -0.304),
        "Wimbeldon": (51.421, -0.206),
        "Camden Town": (51.539, -0.143),
        "central London": (51.508, -0.128),
    }
    for text, at in districts.items():
        (place,) = known.find(text)
        assert place.point.km_to(Point(*at)) < 1, text


def test_londons_districts_are_known_without_a_map_and_only_in_london():
    london = gazetteer(("Quay Screen", "", "1 Belvedere Road, South Bank, SE1 8XT", (51.507, -0.115)))
    assert [names(text, london) for text in ("holborn", "Southwark", "shorditch", "South Bank")] == [
        ["Holborn"],
        ["Southwark"],
        ["Shoreditch"],
        ["South Bank"],
    ]
    assert not names("Holborn")


@pytest.mark.parametrize("text", ["Millbrook", "Wexbury"])
def test_a_name_that_every_address_has_is_found(text):
    cinemas = ((f"Screen {n}", "", f"{n} Long Lane, Millbrook, Wexbury, UK", (52.0, -1.0 + n / 99)) for n in range(3))
    assert names(text, gazetteer(*cinemas)) == [f"central {text}"]
