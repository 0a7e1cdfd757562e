"""Faults that other showtime tools have had, from the source's reply through to the programme."""

from datetime import datetime, timedelta

import pytest

from engine.domain.film import Film
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from tests.support import international, serpapi
from tests.support.clusterflick import ClusterflickMock, listing, performance
from tests.support.listings import NOW

EIGHT = NOW + timedelta(hours=3)
CHICAGO, LONDON = "41.88,-87.63,40,US", "51.51,-0.13,20,GB"


@pytest.fixture
async def site(rig):
    return await rig.serve(ClusterflickMock())


@pytest.fixture
def programme(rig, site):
    async def of(*listings, now=NOW, known=()):
        for number, one in enumerate(listings):
            site.add(f"cinema{number}", [one], lat=51.5 + number / 100)
        site.published = now
        feed = await rig.build(showtimes="clusterflick", clusterflick_url=site.url).feed(now)
        return understand(feed, FilmIndex(known), "GB")

    return of


@pytest.fixture
async def google(rig):
    mock = await rig.serve(serpapi.SerpApiMock())

    async def starts(area, now, *days):
        mock.boxes["Rex"] = list(days)
        lat, lon, _, country = area.split(",")
        settings = {"serpapi_url": mock.url, "serpapi_key": serpapi.KEY, "serpapi_cinemas": f"Rex @ {lat},{lon}"}
        feed = await rig.build(showtimes="serpapi", area=area, **settings).feed(datetime.fromisoformat(now))
        return [one.starts.isoformat(timespec="minutes") for one in understand(feed, FilmIndex(), country).showings]

    return starts


async def test_a_showing_after_midnight_lands_on_the_next_day(google):
    starts = await google(CHICAGO, "2025-01-24T18:00Z", serpapi.day("Today", {"Alien": ["10:30pm", "12:15am"]}))
    assert starts == ["2025-01-24T22:30-06:00", "2025-01-25T00:15-06:00"]


async def test_today_is_the_cinemas_today_and_not_greenwichs(google):
    starts = await google(CHICAGO, "2025-01-25T02:00Z", serpapi.day("Today", {"Alien": ["9:00pm"]}))
    assert starts == ["2025-01-24T21:00-06:00"]


async def test_a_summer_showing_is_not_an_hour_out(programme, google):
    starts = datetime.fromisoformat("2025-07-04T18:30Z")
    (showing,) = (await programme(listing("Alien", starts), now=starts - timedelta(hours=5))).showings
    assert showing.starts.isoformat() == "2025-07-04T19:30:00+01:00"
    assert await google(LONDON, "2025-07-04T12:00Z", serpapi.day("Today", {"Up": ["7:30pm"]})) == [
        "2025-07-04T19:30+01:00"
    ]


async def test_a_cache_that_outlives_midnight_does_not_move_yesterdays_showings(google):
    box = serpapi.day("Today", {"Alien": ["11:45pm"]})
    before = await google(LONDON, "2025-01-24T23:30Z", box)
    assert await google(LONDON, "2025-01-25T00:30Z", box) == before == ["2025-01-24T23:45+00:00"]


async def test_googles_twenty_four_hour_times_are_read(google):
    starts = await google(LONDON, "2025-01-24T09:00Z", serpapi.day("Today", {"Alien": ["11:00", "19:30", "00:10"]}))
    assert starts == ["2025-01-24T11:00+00:00", "2025-01-24T19:30+00:00", "2025-01-25T00:10+00:00"]


@pytest.mark.parametrize(
    "titles",
    [
        ["Alien", "Space Film Festival: Alien", "Throwback: Alien"],
        ["Alien", "Alien (4K Restoration)", "Alien - 45th Anniversary", "Alien (70mm)"],
        ["Amélie", "AMELIE", " amélie  "],
    ],
    ids=["strands", "suffixes", "accents, case and spacing"],
)
async def test_one_film_stays_one_film_however_it_is_worded(programme, titles):
    understood = await programme(*(listing(title, EIGHT) for title in titles))
    assert [film.title.lower() for film in understood.films.values()] == [titles[0].lower()]


async def test_a_year_in_the_title_is_kept(programme):
    (film,) = (await programme(listing("Nosferatu (1922) - 4K Restoration", EIGHT))).films.values()
    assert (film.title, film.year) == ("Nosferatu", 1922)


async def test_a_cinemas_wrong_year_does_not_select_a_namesake(programme):
    old = Film("old", "Suspiria", 1977, directors=("Dario Argento",), runtime_minutes=99)
    new = Film("new", "Suspiria", 2018, directors=("Luca Guadagnino",), runtime_minutes=152)
    facts = {"year": "2018", "directors": ["Dario Argento"], "duration": 99 * 60_000}
    assert list((await programme(listing("Suspiria", EIGHT, overview=facts), known=[new, old])).films) == ["old"]


async def test_showings_in_different_halls_stay_apart_and_say_so(programme):
    halls = [performance(EIGHT, screen=screen, format={"presentation": screen}) for screen in ("imax", "4dx")]
    showings = (await programme(listing("Dune", *halls))).showings
    assert sorted(showing.labels for showing in showings) == [("4DX",), ("IMAX",)]


async def test_a_showing_at_a_cinema_that_is_not_listed_is_skipped(rig):
    mock = await rig.serve(international.InternationalMock())
    mock.add_cinema("1", "Rex", 51.53, -0.10)
    mock.add_movie("7", "Alien")
    for cinema in ("1", "404"):
        mock.add_showtime(cinema, "7", EIGHT.isoformat())
    settings = {"international_url": f"{mock.url}/v5", "international_key": international.KEY}

    feed = await rig.build(showtimes="international", area=LONDON, **settings).feed(NOW)

    assert len(understand(feed, FilmIndex(), "GB").showings) == 1 and "no known cinema" in feed.problems[0]


async def test_withdrawn_and_sold_out_showings_follow_the_next_release(programme):
    late = EIGHT + timedelta(hours=2)
    await programme(listing("Alien", EIGHT, late))
    understood = await programme(listing("Alien", performance(late, status={"soldOut": True})), now=EIGHT)
    assert [(showing.starts, showing.sold_out) for showing in understood.showings] == [(late, True)]
