"""Whatever a file or a reply holds, its reader gives something sound or refuses it with one of our errors."""

import asyncio
import json
from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from yarl import URL

from engine.domain.journey import JourneyQuery
from engine.domain.place import Point
from engine.errors import MatineeError, ProviderError
from providers.facts.articles import split_article
from providers.facts.entities import read_film
from providers.files.film_facts import read_film_facts
from providers.net.http import Response, Service
from providers.places.overpass import Overpass
from providers.ratings.film_files import parse_films
from providers.ratings.film_sources import parse_articles, parse_listed, with_oscars
from providers.showtimes import file_cells
from providers.showtimes.website.addresses import read_addresses
from providers.showtimes.website.crawl import read_page
from providers.travel.motis import Motis
from providers.travel.tfl import Tfl
from tests.support.atlas import LONDON
from tests.support.fuzz import damaged_json, damaged_text
from tests.support.listings import NOW
from tests.support.wikimedia import moment, statement

SERVICE, NOWHERE = Service("Mock", 1), "http://127.0.0.1:1"
CALENDAR = """BEGIN:VCALENDAR\r\nX-WR-TIMEZONE:Europe/London\r\nBEGIN:VEVENT\r\nUID:1\r\nSUMMARY:Heat\r\nSEQUENCE:1\r
DTSTART;TZID=Europe/London:20250126T190000\r\nDURATION:PT2H\r\nRRULE:FREQ=WEEKLY;COUNT=3\r\nGEO:51.5;-0.1\r
EXDATE:20250202T190000Z\r\nLOCATION:Rex\\, 1 High Street\r\nURL:https://rex.example/1\r\nEND:VEVENT\r\nEND:VCALENDAR"""
PAGE = """<html><base href="/on/"><script type="application/ld+json">{"@type": "ScreeningEvent", "name": "Up",
"startDate": "2025-01-25T20:00"}</script><div itemscope itemtype="https://schema.org/ScreeningEvent"><a itemprop="url"
href="heat">Book</a><b itemprop="name">Heat</b><time itemprop="startDate" datetime="2025-01-26T19:00Z"></time></div>"""
FACTS = """title,year,imdb,opened,review score,awards,certificate
Dusk,2024,tt0000012,29/11/2024,93%|8.1/10,Won 2 Oscars|Golden Lion,12A\nDawn,,,2024-12-01,0.5,,PG-13"""
FILMS = "0000012::Dusk (2024)::Drama|Crime\n0000013::Dawn, The (1999)::"
ARTICLES = "title,year,overview,reception\nDusk,2024,A drama film directed by Ann Cole.,It has 90% on Metacritic."
OSCARS = "item,title,category,nominees,won\n12,Dusk,DIRECTING,Ann Cole,1\n12,Dusk,WRITING (Original Screenplay),,0"
ENTITY = {
    "labels": {"en": {"value": "Dusk"}},
    "claims": {
        "P577": [statement(moment("2024-11-29"), P291={"id": "Q145"})],
        "P444": [statement("93%", P447={"id": "Q105584"}, P585=moment("2025-01-01"))],
        "P166": [statement({"id": "Q1"})],
    },
}
LEAVES, ARRIVES = "2025-01-24T18:00:00+00:00", "2025-01-24T18:20:00+00:00"
TFL_LEG = {
    "mode": {"id": "tube"},
    "routeOptions": [{"name": "Amber", "directions": ["Farside"]}],
    "departureTime": LEAVES,
    "departurePoint": {"commonName": "Mill Lane"},
    "arrivalPoint": {"commonName": "Corn Exchange"},
    "disruptions": [{"category": "RealTime", "description": "Delays."}],
}
TFL = {"journeys": [{"startDateTime": LEAVES, "arrivalDateTime": ARRIVES, "legs": [TFL_LEG]}]}
MOTIS_LEG = {"mode": "BUS", "displayName": "38", "startTime": LEAVES, "from": {"name": "A"}, "to": {"name": "B"}}
MOTIS = {"itineraries": [{"startTime": LEAVES, "endTime": ARRIVES, "legs": [MOTIS_LEG | {"alerts": [{}]}]}]}
MAP = {"elements": [{"center": {"lat": 51.5, "lon": -0.1}, "tags": {"amenity": "cinema", "name": "Rex;Roxy"}}]}


def _page(content):
    return read_page(Response(SERVICE, 200, content.encode(), {}), URL("https://rex.example"), NOW)


def _journeys(planner, reply):
    http = SimpleNamespace(json=AsyncMock(return_value=reply))
    return asyncio.run(planner(http, None, NOWHERE).journeys(JourneyQuery(Point(51.5, 0), Point(51.6, 0), NOW)))


def _places(reply):
    http = SimpleNamespace(request=AsyncMock(return_value=Response(SERVICE, 200, json.dumps(reply).encode(), {})))
    return asyncio.run(Overpass(http, NOWHERE).places(LONDON))


def test_the_samples_are_sound():
    assert [len(_page(sample).listings) for sample in (CALENDAR, PAGE)] == [2, 2]
    assert _journeys(Tfl, TFL)[0].rides and _journeys(Motis, MOTIS)[0].rides and _places(MAP)
    assert read_film("Q2", ENTITY, {}, "GB").opened
    assert with_oscars(parse_listed(FILMS.encode(), "f"), OSCARS.encode(), "o")[0].film.awards


@given(damaged_text(CALENDAR) | damaged_text(PAGE))
def test_a_damaged_calendar_or_page(content):
    with suppress(ProviderError):
        showings = [one for listed in _page(content).listings for one in listed.listing.performances]
        assert all(one.booking_url[:4] in ("", "http") and one.starts.year > 2000 for one in showings)


@given(damaged_text(FACTS))
def test_a_damaged_films_file(tmp_path, content):
    (path := tmp_path / "films.csv").write_bytes(content.encode())
    with suppress(MatineeError):
        assert all(0 <= (film.review_score or 0) <= 1 for film in read_film_facts(path, "GB"))


@given(damaged_text(FILMS), damaged_text(OSCARS), damaged_text(ARTICLES))
def test_damaged_sources_of_the_catalogue(films, oscars, articles):
    with suppress(MatineeError):
        assert all(parse_films(films.encode(), "movies.dat"))
    with suppress(MatineeError):
        listed = with_oscars(parse_listed(FILMS.encode(), "movies.dat"), oscars.encode(), "awards.csv")
        assert all(set(one.film.awards) <= set(one.film.nominations) for one in listed)
    with suppress(MatineeError):
        assert all(0 <= (one.film.review_score or 0) <= 1 for one in parse_articles(articles.encode(), "articles.csv"))


@given(damaged_json(ENTITY), damaged_text("Lead.\n\n== Plot ==\nIt ends.\n=== Critical response ===\nGood."))
def test_a_damaged_entity_or_article(entity, article):
    assert 0 <= (read_film("Q2", entity, {"Q1": "Golden Lion"}, "GB").review_score or 0) <= 1
    assert max(map(len, split_article(article))) <= len(article)


@pytest.mark.parametrize(("planner", "sample"), [(Tfl, TFL), (Motis, MOTIS)])
@given(data=st.data())
def test_a_damaged_journey(planner, sample, data):
    with suppress(ProviderError):
        found = _journeys(planner, data.draw(damaged_json(sample)))
        assert all(NOW - timedelta(days=2) < one.departs <= one.arrives for one in found)


@given(damaged_json(MAP))
def test_a_damaged_map(reply):
    with suppress(ProviderError):
        assert all(place.name and abs(place.point.lat) <= 90 for place in _places(reply))


@given(damaged_text("https://rex.example/on @ 51.5,-0.1, webcal://roxy.example:8/a.ics"))
def test_damaged_addresses_of_websites(setting):
    with suppress(MatineeError):
        assert all(one.url.scheme in ("http", "https") and one.url.host for one in read_addresses(setting))


@given(st.sampled_from(["1h 45m", "105 mins", "1:45", "12A", "PG-13"]).flatmap(damaged_text))
def test_a_damaged_length_or_certificate(cell):
    with suppress(ValueError):
        assert 0 <= (file_cells.minutes(cell) or 0) < 24 * 60
    with suppress(ValueError):
        assert (read := file_cells.certificate(cell, "GB")) is None or 0 <= read.minimum_age <= 21
