"""A cell is read as a person would read it, or reported. It is never taken as its opposite."""

import csv

import pytest

from engine.domain.listing import Access
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from tests.support.listings import NOW

ROW = {"cinema": "Rex", "lat": "51.53", "lon": "-0.10", "title": "Alien", "date": "2025-07-05", "time": "19:30"}
NEEDS = {Access.WHEELCHAIR, Access.CAPTIONS, Access.AUDIO_DESCRIPTION, Access.RELAXED}


@pytest.fixture
def read(rig, tmp_path):
    """The showings and problems of some rows, beside one sound row."""

    async def rows(*changes):
        rows = [ROW | {"title": "Heat", "time": "9:15pm"}, *(ROW | change for change in changes)]
        with (tmp_path / "club.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)))
            writer.writeheader()
            writer.writerows(rows)
        feed = await rig.build(showtimes="file", showings_file="club.csv", area="51.51,-0.13,20,GB").feed(NOW)
        showings = understand(feed, FilmIndex(()), "GB").showings
        return [one for one in showings if one.listed_title != "Heat"], feed.problems

    return rows


@pytest.mark.parametrize(
    ("cells", "clock"),
    [
        ({"time": "7.30"}, "19:30"),
        ({"time": "2:15"}, "14:15"),
        ({"time": "11.00"}, "11:00"),
        ({"time": "02:05"}, "02:05"),
        ({"time": "7.30am"}, "07:30"),
        ({"date": "05/07/2025 7.30", "time": ""}, "19:30"),
        ({"date": "Sat 5 July 2025"}, "19:30"),
        ({"date": "2025-07-05 19:30 GMT", "time": ""}, "19:30"),
        ({"date": "2025-07-05 19:30 GMT+1", "time": ""}, "19:30"),
        ({"date": "2025-07-05T18:30Z", "time": ""}, "19:30"),
    ],
)
async def test_a_time_is_read_as_on_a_poster(read, cells, clock):
    (showing,), problems = await read(cells)
    assert (f"{showing.starts:%d %H:%M}", problems) == (f"05 {clock}", ())


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"time": "9.00"}, "morning or evening"),
        ({"date": "Fri 05/07/2025"}, "is a Saturday"),
        ({"sold out": "maybe"}, "yes or no"),
        ({"sold out": "12"}, "yes or no"),
        ({"certificate": "mature"}, "not a certificate"),
        ({"lat": "51.45"}, "somewhere else"),
    ],
)
async def test_a_row_that_could_mean_two_things_is_left_out_and_named(read, cells, cause):
    showings, (problem,) = await read(cells)
    assert not showings
    assert "line 3" in problem
    assert cause in problem


async def test_a_small_hour_among_24_hour_times_may_have_lost_its_zero(read):
    showings, (problem,) = await read({"time": "23:30"}, {"time": "2:05"}, {"time": "9:30"})
    assert [f"{one.starts:%H:%M}" for one in showings] == ["09:30", "23:30"]
    assert "'2:05' could be morning or evening" in problem


@pytest.mark.parametrize("zone", ["GMT", "EST", "UTC", "Etc/GMT+1", "Europe/Londn"])
async def test_a_zone_that_names_no_place_gives_way_to_the_cinemas_clock(read, zone):
    (showing,), (problem,) = await read({"zone": zone})
    assert showing.starts.isoformat() == "2025-07-05T19:30:00+01:00"
    assert "Europe/London" in problem


@pytest.mark.parametrize("column", ["access", "tags", "notes"])
@pytest.mark.parametrize(
    ("cell", "offered"),
    [
        ("wheelchair: no", set()),
        ("Wheelchair - N", set()),
        ("wheelchair access (none)", set()),
        ("wheelchair=false; captions=yes", {Access.CAPTIONS}),
        ("not suitable for wheelchair users", set()),
        ("inaccessible to wheelchairs", set()),
        ("wheelchair lift out of order", set()),
        ("wheelchair spaces sold out", set()),
        ("captions and audio description are not available", set()),
        ("no subtitles, captions or audio description", set()),
        ("no captions, wheelchair accessible", {Access.WHEELCHAIR}),
        ("no captions but audio described", {Access.AUDIO_DESCRIPTION}),
        ("not a relaxed screening", set()),
        ("relaxed screening with no adverts", {Access.RELAXED}),
        ("wheelchair: yes, no stairs", {Access.WHEELCHAIR}),
    ],
)
async def test_a_denial_is_not_an_offer(read, column, cell, offered):
    (showing,), _ = await read({column: cell})
    assert showing.access & NEEDS == offered


async def test_a_denial_outweighs_a_tag(read):
    showings, _ = await read(
        {"time": "13:00", "wheelchair": "yes"},
        {"time": "14:00", "wheelchair": "no", "members only": "no", "cancelled": "no"},
        {"time": "15:00", "access": "wheelchair", "notes": "No wheelchair access today"},
    )
    assert [(Access.WHEELCHAIR in one.access, one.audience) for one in showings] == [(True, None), *[(False, None)] * 2]


@pytest.mark.parametrize(
    ("cells", "sold_out"),
    [
        *(
            ({"sold out": cell}, False)
            for cell in ("few left", "3 remaining", "nearly", "not yet", "selling fast", "N")
        ),
        *(({"sold out": cell}, True) for cell in ("Yes", "x", "SOLD OUT", "none left", "0 left", "not available")),
        ({"link": "Sold out"}, True),
        ({"status": "full"}, True),
    ],
)
async def test_seats(read, cells, sold_out):
    (showing,), problems = await read(cells)
    assert (showing.sold_out, problems) == (sold_out, ())


@pytest.mark.parametrize(
    "cells", [{"cancelled": "yes"}, *({column: "Cancelled"} for column in ("status", "link", "sold out", "tags"))]
)
async def test_a_cancellation_counts_wherever_it_is_typed(read, cells):
    assert await read(cells) == ([], ())


@pytest.mark.parametrize("strict", ["18", "18+", "Over 18s", "PG (adults only)"])
@pytest.mark.parametrize("order", [1, -1])
async def test_a_rows_stricter_certificate_holds_for_that_showing_alone(read, strict, order):
    rows = [{"time": "11:00", "certificate": "PG"}, {"time": "21:00", "certificate": strict}]
    showings, _ = await read(*rows[::order])
    assert [one.certificate.label for one in showings] == ["PG", "18"]


@pytest.mark.parametrize(
    ("cell", "minutes"), [("1.5 hours", 90), ("95:00", 95), ("1:45", 105), ("2", None), ("1.45", None)]
)
async def test_a_runtime_is_read_or_reported(read, cell, minutes):
    (showing,), problems = await read({"runtime": cell})
    assert (showing.runtime_minutes, len(problems)) == (minutes, minutes is None)
