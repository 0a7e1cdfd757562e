import json
from datetime import timedelta

import pytest

from engine.errors import ProviderError
from tests.support.international import KEY, InternationalMock
from tests.support.listings import NOW, shows

LATER = NOW + timedelta(hours=4)
both_versions = pytest.mark.parametrize("version", ["v5", "v4"])


@pytest.fixture
async def service(rig):
    mock = await rig.serve(InternationalMock(largest_page=2))
    mock.add_cinema("1", "Kino am Ufer", 52.52, 13.41)
    facts = {"runtime": 97, "imdb_id": "tt0000007", "age_limits": {"DE": 0, "GB": "PG"}, "original_language": "en"}
    mock.add_movie("7", "The Ferry", year=2023, director="Ines Halloway", genres=["Comedy"], **facts)
    for hour in range(19, 24):
        mock.add_showtime("1", "7", f"2025-01-24T{hour}:00:00+01:00")
    return mock


def settings(service, version="v5", **changes):
    address = {"international_url": f"{service.url}/{version}", "international_key": KEY}
    return {"showtimes": "international", "area": "52.5234,13.4114,80,DE", **address, **changes}


@both_versions
async def test_follows_the_pages_and_joins_films_and_cinemas(rig, service, version):
    feed = await rig.build(**settings(service, version)).feed(NOW)

    assert shows(feed) == [("The Ferry", f"2025-01-24 {hour}:00") for hour in range(19, 24)]
    assert len(service.requests) == rig.budget.spent["international-showtimes"] == 3
    assert service.requests[0].query["location"] == "52.52,13.41"
    (film,), (cinema,) = feed.listings, feed.cinemas
    assert (film.year, film.directors, film.genres, film.certificate) == (2023, ("Ines Halloway",), ("Comedy",), "0")
    assert "imdb:tt0000007" in film.aliases
    assert (cinema.zone, cinema.address) == ("Europe/Berlin", "Hauptstraße 1, 10178, Berlin")


async def test_a_next_page_address_lends_only_its_query(rig, service):
    service.by_url = True
    assert len(shows(await rig.build(**settings(service)).feed(NOW))) == 5
    assert {request.path for request in service.requests} == {"/v5/showtimes"}


async def test_stops_on_a_repeated_token(rig, service):
    service.failure = "looping"
    feed = await rig.build(**settings(service)).feed(NOW)
    assert len(shows(feed)) == 4 and "still paging after 2 pages" in feed.problems[0]


@pytest.mark.parametrize(
    "fields",
    [
        {"is_3d": True, "is_imax": True, "language": "de", "subtitle_language": "en", "auditorium": "Saal 2"},
        {
            "attribute_codes": ["IMAX", "3D"],
            "audio_language": "de",
            "subtitle_language": ["en"],
            "screen_name": "Saal 2",
        },
    ],
)
async def test_either_versions_fields_give_the_same_showing(rig, service, fields):
    service.showtimes.clear()
    service.add_showtime("1", "7", "2025-01-24T20:00:00Z", cinema_movie_title="Die Fähre", **fields)

    (film,) = (await rig.build(**settings(service)).feed(NOW)).listings

    assert film.performances[0].flags == {"3d", "imax", "dubbed", "subtitled", "language:german"}
    assert (film.title, film.performances[0].screen) == ("Die Fähre", "Saal 2") and "title:The Ferry" in film.aliases


@pytest.mark.parametrize(
    ("area", "zone", "local"),
    [
        ("35.68,139.69,20,JP", "Asia/Tokyo", "2025-01-25 11:30"),
        ("34.05,-118.24,20,US", "America/Los_Angeles", "2025-01-24 18:30"),
    ],
)
async def test_a_cinema_keeps_its_own_citys_clock(rig, service, area, zone, local):
    service.add_cinema("2", "Far Away", *map(float, area.split(",")[:2]), timezone="Nowhere/Known")
    service.add_showtime("2", "7", "2025-01-25T02:30:00Z")
    feed = await rig.build(**settings(service, area=area)).feed(NOW)
    assert (feed.cinemas[0].zone, shows(feed)) == (zone, [("The Ferry", local)])


async def test_an_unmatched_event_keeps_its_title_and_a_bad_showing_is_left_out(rig, service):
    service.add_showtime("1", None, "2025-01-24T20:00:00+01:00", cinema_movie_title="Sneak Preview")
    service.add_showtime("1", None, "2025-01-24T20:00:00+01:00")
    service.add_showtime("1", "7", "tonight")
    feed = await rig.build(**settings(service)).feed(NOW)
    assert len(shows(feed)) == 6 and shows(feed)[0][0] == "Sneak Preview" and len(feed.problems) == 2


@both_versions
async def test_no_results_is_an_empty_feed_and_is_not_asked_for_again(rig, service, version):
    service.showtimes.clear()
    for _ in range(2):
        feed = await rig.build(**settings(service, version)).feed(NOW)
    assert (feed.listings, len(service.requests)) == ((), 1) and "lists nothing" in feed.problems[0]


async def test_a_lost_page_keeps_an_earlier_whole_fetch_or_else_the_pages_so_far(rig, service):
    service.failure = "second-page"
    showtimes = rig.build(**settings(service))
    feed = await showtimes.feed(NOW)
    assert len(shows(feed)) == 2 and feed.notes

    service.failure = None
    await showtimes.feed(NOW + timedelta(minutes=10))
    service.failure, service.largest_page = "second-page", 1
    assert len(shows(await showtimes.feed(LATER))) == 5


@pytest.mark.parametrize(
    ("changes", "failure", "message"),
    [
        ({"international_key": "wrong"}, None, "refused the key; check MATINEE_INTERNATIONAL_KEY"),
        ({}, "forbidden", "plan is active and covers DE"),
        ({}, "over-quota", "HTTP 429"),
        ({"version": "v3"}, None, "must end in /v5 or /v4"),
        ({"international_daily_calls": 0}, None, "MATINEE_INTERNATIONAL_DAILY_CALLS"),
    ],
)
async def test_each_refusal_says_what_to_mend(rig, service, changes, failure, message):
    service.failure = failure
    with pytest.raises(ProviderError, match=message):
        await rig.build(**settings(service, **changes)).feed(NOW)


async def test_the_check_names_a_country_that_is_not_granted(rig, service):
    assert "access needs" in (await rig.check(**settings(service))).unsupported
    with pytest.raises(ProviderError, match="covers DE, GB, JP, US, not IE"):
        await rig.check(**settings(service, area="53.35,-6.26,20,IE"))


async def test_reads_the_recorded_v4_objects(rig, service, shared):
    def recorded(name):
        return json.loads((shared / f"services/samples/international-showtimes/v4-{name}.json").read_bytes())

    service.cinemas, service.movies = {"50": recorded("cinema")["cinema"]}, {"12163": recorded("movie")["movie"]}
    service.showtimes = [recorded("showtime-item") | {"cinema_id": "50", "movie_id": "12163"}]

    feed = await rig.build(**settings(service, "v4", area="49.87,8.65,20,DE")).feed(NOW.replace(2020, 2, 1))

    (film,) = feed.listings
    assert (film.year, film.runtime_minutes, film.certificate, film.directors) == (2017, 97, "6", ("Tom McGrath",))
    assert shows(feed)[0][1] == "2020-02-02 17:20"
