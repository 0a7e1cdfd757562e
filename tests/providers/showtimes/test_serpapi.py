import json
from datetime import datetime, timedelta

import pytest

from engine.domain.place import Credit, Place, Point
from engine.errors import ProviderError
from tests.support.listings import NOW, ListedGeocoder, shows
from tests.support.serpapi import KEY, SerpApiMock, day

MAP = Credit("A map")
DAY = timedelta(days=1)


@pytest.fixture
async def service(rig):
    near, far = Place("Rex", Point(41.95, -87.66), MAP), Place("Rex", Point(48.87, 2.35))
    rig.geocoder = ListedGeocoder({"Rex": [far, near], "Rio": [Place("Rio", Point(41.90, -87.63))]})
    return await rig.serve(SerpApiMock({name: [day("Today", {"Alien": ["7:30pm"]})] for name in ("Rex", "Rio")}))


def settings(service, **changes):
    address = {"serpapi_url": service.url, "serpapi_key": KEY, "serpapi_cinemas": "Rex"}
    return {"showtimes": "serpapi", "area": "41.88,-87.63,40,US", **address, **changes}


async def test_cinemas_are_geocoded_once_and_searched_once_a_day(rig, service):
    for hours in (0, 12, 25):
        feed = await rig.build(**settings(service)).feed(NOW + timedelta(hours=hours))
    assert (rig.geocoder.asked, service.searched) == (["Rex"], ["Rex", "Rex"])
    assert feed.cinemas[0].zone == "America/Chicago" and MAP in feed.credits


@pytest.mark.parametrize(
    ("now", "days", "starts"),
    [
        ("2024-07-20T23:40-05:00", [("Tomorrow", None), ("Mon", "Jul 22")], ["2024-07-21", "2024-07-22"]),
        ("2024-07-21T00:20-05:00", [("Tomorrow", None), ("Mon", "Jul 22")], ["2024-07-21", "2024-07-22"]),
        ("2024-12-30T12:00-06:00", [("Today", None), ("Wed", "1 Jan")], ["2024-12-30", "2025-01-01"]),
        ("2024-02-27T12:00-06:00", [("Thu", "Feb 29"), ("Sat", None)], ["2024-02-29", "2024-03-02"]),
    ],
    ids=["starts tomorrow", "made before midnight", "new year", "leap day"],
)
async def test_days_are_dated_on_the_cinemas_calendar(rig, service, now, days, starts):
    service.boxes["Rex"] = [day(label, {"Alien": ["7:30pm"]}, date) for label, date in days]
    feed = await rig.build(**settings(service)).feed(datetime.fromisoformat(now))
    assert shows(feed) == [("Alien", f"{date} 19:30") for date in starts]


async def test_a_bad_time_or_film_costs_only_itself(rig, service):
    service.boxes["Rex"] = [day("Today", {"Alien": ["soon", "7:30pm"], "Heat": None}, kind="3D"), None]
    feed = await rig.build(**settings(service)).feed(NOW)
    assert shows(feed) == [("Alien", "2025-01-24 19:30")] and feed.listings[0].performances[0].flags == {"3d"}
    assert feed.problems == ("Rex: 2 of its showings cannot be read",)


async def test_past_the_daily_cap_cinemas_take_turns(rig, service):
    now = NOW
    rig.budget.clock = lambda: now
    showtimes = rig.build(**settings(service, serpapi_cinemas="Rex; Rio", serpapi_daily_searches=1))
    assert "searches are spent" in (await showtimes.feed(now)).problems[0]
    now += DAY
    assert len((await showtimes.feed(now)).cinemas) == 2
    assert service.searched == ["Rex", "Rio"]


@pytest.mark.parametrize(("boxes", "failure"), [({}, None), ({"Rex": []}, None), ({}, "no-results")])
async def test_an_empty_box_is_reported_and_withdraws_nothing(rig, service, boxes, failure):
    showtimes = rig.build(**settings(service))
    before = await showtimes.feed(NOW)
    service.boxes, service.failure = boxes, failure
    feed = await showtimes.feed(NOW + DAY)
    assert feed.listings == before.listings and feed.problems == ("Rex: Google shows no times for it; check its name",)


async def test_a_cinema_that_cannot_be_placed_is_not_paid_for(rig, service):
    feed = await rig.build(**settings(service, serpapi_cinemas="Nowhere; Rio @ 41.9, -87.6")).feed(NOW)
    assert service.searched == ["Rio"] and rig.geocoder.asked == ["Nowhere"]
    assert '"Nowhere @ lat,lon"' in feed.problems[0]


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (400, "MATINEE_SERPAPI_LOCATION"),
        (401, "MATINEE_SERPAPI_KEY"),
        (403, "account is closed"),
        (429, "used up"),
        (500, "HTTP 500"),
        (503, "HTTP 503"),
        ("failed-search", "could not finish"),
    ],
)
async def test_each_error_is_named_and_stops_further_searches(rig, service, failure, message):
    service.failure = failure
    with pytest.raises(ProviderError, match=message):
        await rig.build(**settings(service, serpapi_cinemas="Rex; Rio")).feed(NOW)
    assert len(service.requests) == rig.budget.spent["serpapi"] == 1


async def test_the_check_is_free_and_knows_when_searches_are_used_up(rig, service):
    health = await rig.check(**settings(service))
    assert "left this month: 250" in health.summary and "certificates" in health.unsupported and not service.searched
    service.searches_left = 0
    with pytest.raises(ProviderError, match="used up"):
        await rig.check(**settings(service))


@pytest.mark.parametrize(
    ("name", "saved", "first_day"),
    [
        ("today", "2024-12-01", "2024-11-30"),
        ("tomorrow-first-midnight", "2024-07-21", "2024-07-21"),
        ("no-type", "2025-03-18", "2025-03-18"),
    ],
)
async def test_reads_the_recorded_boxes(rig, service, shared, name, saved, first_day):
    box = json.loads((shared / f"services/samples/serpapi/cinema-{name}.json").read_bytes())["showtimes"]
    service.boxes["Rex"] = box
    feed = await rig.build(**settings(service)).feed(datetime.fromisoformat(f"{saved}T04:40Z"))
    assert len(shows(feed)) == sum(len(s["time"]) for d in box for movie in d["movies"] for s in movie["showing"])
    assert min(start for _, start in shows(feed))[:10] == first_day and not feed.problems
