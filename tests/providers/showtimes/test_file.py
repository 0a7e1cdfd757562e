import pytest

from engine.domain.place import Place, Point
from engine.errors import ProviderError
from tests.support.listings import NOW, ListedGeocoder, shows

LONDON, NEW_YORK = "51.51,-0.13,20,GB", "40.73,-73.99,20,US"
HEADER = "cinema,lat,lon,title,starts\n"


@pytest.fixture
def settings(tmp_path):
    def saved(text, area=LONDON, encoding="utf-8"):
        (tmp_path / "club.csv").write_text(text, encoding=encoding)
        return {"showtimes": "file", "showings_file": "club.csv", "area": area}

    return saved


async def test_facts_need_be_given_only_once(rig, settings):
    text = """Cinema,Lat,Lon,Title,Year,Date,Time,Runtime,Genres,Certificate,IMDb,Tags,Language,Sold out,Link
Rex,,,Amélie,2001,2025-01-24,7:30pm,,,,,"35mm, subtitled",French,yes,https://rex.example/1
REX,51.53,-0.10,Amélie,2001.0,2025-01-25,18:00,2h 2m,"Comedy, Romance",15,https://imdb.com/title/tt0211915/,,,no,mailto:a
"""
    feed = await rig.build(**settings(text)).feed(NOW)

    (cinema,), (film,) = feed.cinemas, feed.listings
    assert (cinema.name, cinema.point, cinema.zone) == ("Rex", Point(51.53, -0.10), "Europe/London")
    assert (film.year, film.runtime_minutes, film.certificate) == (2001, 122, "15")
    assert (film.genres, film.aliases) == (("Comedy", "Romance"), ("imdb:tt0211915",))
    assert [(one.sold_out, one.booking_url, one.flags) for one in film.performances] == [
        (True, "https://rex.example/1", {"35mm", "subtitled", "language:french"}),
        (False, "", set()),
    ]


async def test_a_continental_spreadsheet_reads_like_a_clean_file(rig, settings):
    clean = await rig.build(**settings(HEADER + "Rex,51.53,-0.10,Amélie,2025-02-01T19:30\n")).feed(NOW)
    text = "Spring season\r\n\r\nFilm;Venue;Day;Start;Latitude;Longitude\r\nAmélie;Rex;01.02.25;19.30;51,53;-0,10\r\n"
    assert await rig.build(**settings(text, encoding="cp1252")).feed(NOW) == clean


@pytest.mark.parametrize(("area", "date"), [(LONDON, "2025-03-02"), (NEW_YORK, "2025-02-03")])
async def test_the_country_decides_the_order_of_day_and_month(rig, settings, area, date):
    row = f"Rex,{','.join(area.split(',')[:2])},Alien,02/03/2025 19:30\n"
    assert shows(await rig.build(**settings(HEADER + row, area)).feed(NOW)) == [("Alien", f"{date} 19:30")]


async def test_each_bad_row_is_named_and_the_rest_are_served(rig, settings):
    rows = ["Alien,2025-01-24 20:00", "Heat,2025-01-24", "Jaws,soon", ",2025-01-24 20:00", "I, Tonya,2025-01-24 20:00"]
    feed = await rig.build(**settings(HEADER + "".join(f"Rex,51.53,-0.10,{row}\n" for row in rows))).feed(NOW)
    assert shows(feed) == [("Alien", "2025-01-24 20:00")]
    assert sorted(feed.problems) == [
        "club.csv, line 3: no time of day",
        "club.csv, line 4: 'soon' is not a date; write it as YYYY-MM-DD",
        "club.csv, line 5: no title",
        "club.csv, line 6: more cells than the header has",
    ]


async def test_a_cinema_with_no_position_is_found_by_its_address(rig, settings):
    rig.geocoder = ListedGeocoder({"1 High St": [Place("High Street", Point(51.5, -0.1))]})
    text = "cinema,address,title,starts\nRex,1 High St,Alien,2025-01-24 20:00\nRio,,Heat,2025-01-24 20:00\n"
    feed = await rig.build(**settings(text)).feed(NOW)
    assert [cinema.point for cinema in feed.cinemas] == [Point(51.5, -0.1)]
    assert feed.problems == ("club.csv: Rio: it was not found inside MATINEE_AREA; give its lat and lon",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cinema,title\nRex,Alien\n", "no column named 'date'"),
        (HEADER + "Rex,north,west,Alien,2025-01-24 20:00\n", "not in decimal degrees"),
        ("<!doctype html><title>Sign in</title>", "is a web page"),
    ],
)
async def test_a_file_with_nothing_usable_says_why(rig, settings, text, message):
    with pytest.raises(ProviderError, match=message):
        await rig.build(**settings(text)).feed(NOW)


async def test_a_running_bot_sees_edits_and_outlasts_a_spoilt_file(rig, settings):
    showtimes = rig.build(**settings(HEADER))
    assert not (await showtimes.feed(NOW)).listings
    settings(HEADER + "Rex,51.53,-0.10,Alien,2025-01-24 20:00\n")
    assert (await showtimes.feed(NOW)).listings
    settings("")
    feed = await showtimes.feed(NOW)
    assert feed.listings and feed.problems == ("club.csv is empty",)


async def test_the_check_names_the_filters_that_the_columns_cannot_answer(rig, settings):
    health = await rig.check(
        **settings("cinema,lat,lon,title,starts,genre\nRex,-0.1,51.5,Up,2025-01-26 20:00,Family\n")
    )
    assert health.summary == "cinemas: 1; showings to come: 1" and "swapped" in health.problems[0]
    assert "certificates" in health.unsupported and "genres" not in health.unsupported


async def test_an_overlong_row_casts_doubt_only_on_its_own_film(rig, settings):
    rows = "Rex,51.53,-0.10,Alien,2025-02-01 19:30\nRex,51.53,-0.10,I, Tonya,2025-02-02 19:30\n"
    (coverage,) = (await rig.build(**settings(HEADER + rows)).feed(NOW)).coverage
    (unread,) = coverage.unread
    assert "I Tonya" in unread and "Alien" not in unread
