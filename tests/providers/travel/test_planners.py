"""One suite for both journey planners, then what is particular to each."""

import asyncio
import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from bot.settings import Settings
from bot.store.installation.rate_limits import StoredRateLimits
from bot.store.sql.database import open_database
from bot.wiring.places import build_planner
from engine.domain.journey import JourneyQuery
from engine.domain.place import Area, Point
from engine.errors import MatineeError, ProviderError
from engine.journeys import last_train, way_there
from providers.net.http import Http
from tests.support.atlas import LONDON
from tests.support.journeys import TFL_KEY, ZONE, MockMotis, MockTfl
from tests.support.serve import FAILURES, serve
from tests.support.telegram_people import eventually

HERE, CINEMA = Point(51.532249, -0.105871), Point(51.5497, -0.0755)
BERLIN = Area(Point(52.52, 13.40), 25, "DE")


def local(clock, day="2025-07-04"):
    return datetime.fromisoformat(f"{day}T{clock}").replace(tzinfo=ZONE)


def query(clock="19:00", **options):
    return JourneyQuery(HERE, CINEMA, local(clock).astimezone(UTC), **options)


@pytest.fixture
async def http():
    async with Http(contact="ops@example.org") as http:
        yield http


@pytest.fixture(params=[MockTfl, MockMotis])
async def mock(request):
    async with request.param() as mock:
        yield mock


@pytest.fixture
def planner(http, mock):
    return build_planner(Settings(**mock.settings), http, None, LONDON)


async def test_gives_the_rides_of_a_journey_in_summer_time(planner, mock):
    mock.disruption = "Severe\ndelays."
    journey = (await planner.journeys(query()))[0]
    (ride,) = journey.rides
    assert (journey.departs, ride.departs, journey.arrives) == (local("19:06"), local("19:10"), local("19:25"))
    assert (ride.from_stop, ride.to_stop, ride.towards) == ("Mill Lane", "Corn Exchange", "Farside")
    assert "Amber" in ride.line and ride.by_rail and ride.disruption == "Severe delays."


async def test_is_sent_no_point_finer_than_100_metres(planner, mock):
    await planner.journeys(query())
    assert "51.532,-0.106" in mock.requests[0].url.human_repr()


@pytest.mark.parametrize(
    ("now", "step_free", "leaves", "misses"),
    [("17:00", False, "19:36", False), ("17:00", True, "19:11", False), ("19:37", False, "19:46", True)],
)
async def test_the_way_there_is_the_latest_in_time_or_else_the_soonest(planner, now, step_free, leaves, misses):
    there = await way_there(planner, HERE, CINEMA, local("20:00"), local(now), step_free=step_free)
    assert (there.journey.departs, there.misses(local("20:00"))) == (local(leaves), misses)


async def test_with_little_time_left_both_questions_are_asked_at_once(planner, mock):
    mock.delay = 60
    asking = asyncio.create_task(way_there(planner, HERE, CINEMA, local("20:00"), local("19:37"), step_free=False))
    await eventually(lambda: len(mock.requests) == 2)
    asking.cancel()


async def test_a_journey_with_no_margin_is_still_a_way_there(planner):
    there = await way_there(planner, HERE, CINEMA, local("20:07"), local("19:40"), step_free=False)
    assert there.journey.arrives == local("20:05") and not there.misses(local("20:07"))


@pytest.mark.parametrize(
    ("ends", "trains_until", "leaves"),
    [("23:00", "23:30", "23:26"), ("23:00", "04:30", None), ("20:00", "23:30", None)],
)
async def test_the_last_train_is_given_late_at_night_unless_they_never_stop(planner, mock, ends, trains_until, leaves):
    mock.last_train = trains_until
    last = await last_train(planner, CINEMA, HERE, local(ends), step_free=False)
    assert (last and last.departs) == (leaves and local(leaves))


async def test_a_journey_through_the_hour_that_autumn_repeats_takes_its_real_time(planner):
    at = datetime(2025, 10, 26, 0, 35, tzinfo=UTC)  # 01:35, the first time.
    journey = (await planner.journeys(replace(query(), at=at)))[0]
    assert (journey.departs, journey.minutes) == (at + timedelta(minutes=6), 35)


async def test_no_journey_is_an_answer(planner, mock):
    mock.failure = "no-journey"
    assert await planner.journeys(query()) == []


@pytest.mark.parametrize("failure", [*FAILURES, "wrong-year"])
async def test_a_failure_is_our_error_and_is_not_remembered(planner, mock, failure):
    mock.failure = failure
    with pytest.raises(ProviderError) as raised:
        await planner.journeys(query())
    assert "51.5" not in str(raised.value)
    mock.failure = None
    assert await planner.journeys(query())


async def test_a_service_that_asks_for_a_pause_gets_it(planner, mock):
    mock.failure = "quota"
    for clock in ("19:00", "19:10"):
        with pytest.raises(ProviderError):
            await planner.journeys(query(clock))
    assert len(mock.requests) == 1


async def test_an_answer_that_nobody_waited_for_serves_the_next_to_ask(planner, mock):
    mock.delay = 0.05
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(planner.journeys(query()), 0.001)
    assert await planner.journeys(query()) == await planner.journeys(query())
    assert len(mock.requests) == 1


@pytest.mark.parametrize(("service", "admitted"), [(MockTfl, 20), (lambda: MockMotis(public=True), 8)])
async def test_workers_together_stay_inside_the_limit(http, monkeypatch, service, admitted):
    monkeypatch.setattr("providers.travel.motis.TRANSITOUS_HOST", "127.0.0.1")
    async with service() as mock:
        settings = Settings(**mock.settings, contact="ops@example.org")
        with open_database(settings) as one, open_database(settings) as other:
            workers = [build_planner(settings, http, StoredRateLimits(store), LONDON) for store in (one, other)]
            calls = [workers[minute % 2].journeys(query(f"19:{minute:02}")) for minute in range(60)]
            answers = await asyncio.gather(*calls, return_exceptions=True)
    assert admitted <= sum(isinstance(answer, list) for answer in answers) == len(mock.requests) < 1.5 * admitted
    assert not mock.refused


@pytest.mark.parametrize(
    ("settings", "area", "name"),
    [
        ({"offline": False}, LONDON, "TfL"),
        ({"offline": False}, BERLIN, None),
        ({"offline": True}, LONDON, None),
        ({"offline": False, "journeys": False}, LONDON, None),
        ({"motis_url": "https://motis.example"}, LONDON, "MOTIS"),
        ({"motis_url": "https://api.transitous.org/", "contact": "ops@example.org"}, BERLIN, "Transitous"),
    ],
)
def test_tfl_serves_london_and_motis_only_where_it_is_named(settings, area, name):
    planner = build_planner(Settings(**settings), Http(), None, area)
    assert (planner and planner.name) == name


def test_transitous_is_not_called_without_a_contact():
    with pytest.raises(MatineeError, match="MATINEE_CONTACT"):
        build_planner(Settings(motis_url="https://api.transitous.org"), Http(), None, BERLIN)


async def test_tfl_is_sent_its_key_and_a_wrong_address_is_no_answer(http):
    async with MockTfl() as mock:
        assert await build_planner(Settings(**mock.settings, tfl_key=TFL_KEY), http, None, LONDON).journeys(query())
        assert mock.requests[0].query["app_key"] == TFL_KEY
        with pytest.raises(ProviderError, match="404"):
            await build_planner(Settings(tfl_url=f"{mock.url}/v2"), http, None, LONDON).journeys(query())


@pytest.mark.parametrize(
    ("ride", "provisional"),
    [
        ({"cancelled": True}, []),
        ({"wheelchairAccessible": "NOT_ACCESSIBLE"}, []),
        ({"loopedCalendarSince": "2024"}, [True] * 3),
    ],
)
async def test_motis_rides_that_cannot_be_taken_or_trusted(http, ride, provisional):
    async with MockMotis() as mock:
        mock.on_every_ride = ride
        found = await build_planner(Settings(**mock.settings), http, None, BERLIN).journeys(query(step_free=True))
    assert [journey.provisional for journey in found] == provisional


async def test_reads_a_recorded_reply_of_transitous(http, shared):
    recorded = json.loads((shared / "services/samples/open/transitous/plan.json").read_bytes())

    async def plan(_):
        return web.json_response(recorded)

    app = web.Application()
    app.router.add_get("/api/v6/plan", plan)
    async with serve(app) as url:
        asked = replace(query(), at=datetime(2026, 8, 8, 10, tzinfo=UTC))
        journey, _ = await build_planner(Settings(motis_url=url), http, None, BERLIN).journeys(asked)
    assert (journey.minutes, len(journey.rides)) == (163, 4)
    assert (journey.rides[0].line, journey.rides[0].towards) == ("train S7", "S Potsdam Hauptbahnhof")
