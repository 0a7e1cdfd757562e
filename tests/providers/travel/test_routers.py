"""One suite for every router, then what is particular to each and to their chain."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone

import pytest

from bot.settings import Settings
from bot.settings.places import PlaceSettings
from bot.store.installation.rate_limits import StoredRateLimits
from bot.store.sql.database import open_database
from bot.wiring.places import build_osrm, build_router, daily_caps, google_matrices
from engine.domain.place import Mode, Point
from engine.errors import ProviderError
from providers.memory import MemoryBudget
from providers.net.http import Http
from providers.travel import osrm
from providers.travel.chain import APPROXIMATE, RouterChain
from providers.travel.estimate import ESTIMATED, EstimateRouter, estimates
from providers.travel.google import GoogleRouter
from tests.support.atlas import ANGEL, travel_minutes
from tests.support.google import KEY, MockGoogle
from tests.support.osrm import MockOsrm
from tests.support.serve import FAILURES

CINEMAS = [Point(51.55, -0.076), Point(51.534, -0.106), Point(51.42, -0.205)]
OVERSEAS = Point(40.7, -74.0)
SERVICES = ["routes", "distance-matrix", "osrm"]


@dataclass
class World:
    http: Http
    google: MockGoogle
    osrm: MockOsrm
    budget: MemoryBudget

    def router(self, name, timeout=10, traffic=True):
        if name == "estimate":
            return EstimateRouter()
        if name == "osrm":
            return build_osrm(PlaceSettings(**self.osrm.settings), self.http, timeout)
        matrices = google_matrices(PlaceSettings(**self.google.settings, google_travel=name), self.http, timeout)
        return GoogleRouter(self.http, matrices, self.budget, traffic=traffic)

    def mock(self, name):
        return self.osrm if name == "osrm" else self.google

    def chain(self, deadline=10.0):
        return RouterChain([self.router("routes"), self.router("osrm")], deadline)


@pytest.fixture
async def world():
    async with MockGoogle(enabled=SERVICES) as google, MockOsrm() as osrm, Http() as http:
        yield World(http, google, osrm, MemoryBudget())


async def ask(router, mode=Mode.WALK, to=CINEMAS, leave=None, user=""):
    return await router.routes(ANGEL, to, mode, leave=leave, user=user)


def credited(routes):
    return " ".join(credit.text for credit in routes.credits)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("name", [*SERVICES, "estimate"])
async def test_gives_a_time_for_each_destination_in_order(world, name, mode):
    if (name, mode) == ("osrm", Mode.TRANSIT):
        with pytest.raises(ProviderError):
            await ask(world.router(name), mode)
        return
    routes = await ask(world.router(name), mode)
    parking = 6 if (name, mode) == ("osrm", Mode.DRIVE) else 0
    measured = [travel_minutes(ANGEL, cinema, mode) + parking for cinema in CINEMAS]
    assert routes.minutes == pytest.approx(
        estimates(ANGEL, CINEMAS, mode) if name == "estimate" else measured, abs=0.02
    )
    assert routes.estimated == (name == "estimate") == (not routes.credits)


@pytest.mark.parametrize("name", [*SERVICES, "estimate"])
async def test_no_destinations_cost_nothing(world, name):
    assert (await ask(world.router(name), to=[])).minutes == ()
    assert world.google.requests == world.osrm.requests == []


@pytest.mark.parametrize("name", [*SERVICES, "estimate"])
async def test_takes_more_destinations_than_one_request_holds(world, name):
    ends = [Point(51.54 + step / 1000, -0.1) for step in range(130)]
    times = (await ask(world.router(name), Mode.WALK if name == "osrm" else Mode.TRANSIT, to=ends)).minutes
    assert len(set(times)) == 130 and list(times) == sorted(times)


@pytest.mark.parametrize("name", SERVICES)
async def test_no_route_is_none_and_leaves_the_rest(world, name):
    first, second = (await ask(world.router(name), to=[OVERSEAS, CINEMAS[0]])).minutes
    assert first is None and second > 0


@pytest.mark.parametrize("failure", [*FAILURES, "quota", "slow", "negative"])
@pytest.mark.parametrize("name", SERVICES)
async def test_a_failure_is_a_provider_error_with_no_key_or_coordinate(world, name, failure):
    mock = world.mock(name)
    mock.failure, mock.delay = failure, 60 if failure == "slow" else 0
    if failure == "negative":
        mock.minutes = lambda *_: -5
    with pytest.raises(ProviderError) as caught:
        await ask(world.router(name, timeout=0.2 if failure == "slow" else 10))
    assert KEY not in str(caught.value) and "51.5" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "failure"),
    [("osrm", code) for code in ("InvalidQuery", "NoSegment", "NoTable", "TooBig", "off-the-map")]
    + [("distance-matrix", status) for status in ("MAX_ELEMENTS_EXCEEDED", "OVER_DAILY_LIMIT", "UNKNOWN_ERROR")]
    + [("routes", "billing"), ("routes", "restricted")],
)
async def test_each_documented_error_is_a_provider_error(world, name, failure):
    world.mock(name).failure = failure
    with pytest.raises(ProviderError):
        await ask(world.router(name))


@pytest.mark.parametrize("name", ["routes", "distance-matrix"])
async def test_one_failed_element_is_estimated_rather_than_unreachable(world, name):
    world.google.failure = "element"
    routes = await ask(world.router(name))
    assert routes.minutes[0] == estimates(ANGEL, CINEMAS, Mode.WALK)[0]
    assert routes.notes == ("Some travel times are estimates.",)


@pytest.mark.parametrize("mode", [Mode.DRIVE, Mode.TRANSIT])
async def test_google_is_asked_about_the_time_of_the_trip(world, mode):
    leave = datetime.now(timezone(timedelta(hours=9))).replace(microsecond=0) + timedelta(hours=3)
    await ask(world.router("routes"), mode, leave=leave)
    await ask(world.router("distance-matrix"), mode, leave=leave)
    assert datetime.fromisoformat(world.google.bodies[0]["departureTime"]) == leave
    assert int(world.google.requests[1].query["departure_time"]) == leave.timestamp()


@pytest.mark.parametrize("name", ["routes", "distance-matrix"])
@pytest.mark.parametrize(("hours", "traffic"), [(0, True), (-9000, True), (2, False)])
async def test_google_is_not_sent_a_time_that_it_would_refuse(world, name, hours, traffic):
    leave = datetime.now(UTC) + timedelta(hours=hours)
    assert all((await ask(world.router(name, traffic=traffic), Mode.DRIVE, leave=leave)).minutes)


async def test_googles_walking_and_cycling_times_carry_its_warning(world):
    credits = {mode: credited(await ask(world.router("routes"), mode)) for mode in Mode}
    assert all("Powered by Google" in text for text in credits.values())
    assert {mode for mode, text in credits.items() if "beta" in text} == {Mode.WALK, Mode.CYCLE}


async def test_googles_times_are_paid_for_each_time_and_traffic_counts_twice(world):
    router = world.router("routes")
    for mode in (Mode.WALK, Mode.WALK, Mode.DRIVE):
        await ask(router, mode)
    assert (world.google.elements, world.budget.spent["google-travel"]) == (9, 12)


async def test_a_project_without_routes_uses_distance_matrix_and_pays_once(world):
    world.google.enabled = {"distance-matrix"}
    chain = world.chain()
    for _ in range(2):
        routes = await ask(chain)
        assert "Google" in credited(routes) and not routes.notes
    assert (len(world.google.bodies), world.budget.spent["google-travel"]) == (1, 6)


async def test_a_refused_key_is_not_tried_for_every_request(world):
    world.google.enabled = set()
    chain = world.chain()
    for _ in range(3):
        assert (await ask(chain)).notes == (APPROXIMATE,)
    assert len(world.google.requests) == 2


async def test_osrm_is_asked_only_about_cinemas_that_it_has_not_just_timed(world):
    router = world.router("osrm")
    first = await ask(router, to=CINEMAS[:2])
    assert (await ask(router)).minutes[:2] == first.minutes
    await ask(router)
    assert [request.query["destinations"] for request in world.osrm.requests] == ["1;2", "1"]


@pytest.fixture
def public_osrm(world, monkeypatch):
    world.osrm.public = True
    monkeypatch.setattr(osrm, "OSRM_URL", world.osrm.url)
    return RouterChain([world.router("osrm", timeout=3600)], deadline=3600)  # Any wait for a turn would be served.


async def test_past_the_public_osrms_limit_nobody_waits_and_estimates_answer(world, public_osrm):
    answers = await asyncio.gather(*(ask(public_osrm, mode) for mode in osrm.PROFILES))
    assert [routes.estimated for routes in answers] == [False, True, True]
    assert len(world.osrm.requests) == 1


async def test_past_the_public_osrms_limit_known_times_are_still_used(public_osrm):
    first = await ask(public_osrm, to=CINEMAS[:2])
    second = await ask(public_osrm)
    assert second.minutes == (*first.minutes, estimates(ANGEL.rounded(3), CINEMAS, Mode.WALK)[2])
    assert second.notes == ("Some travel times are estimates.",)


async def test_the_origin_is_rounded_before_it_leaves(world):
    await ask(world.chain())
    sent = world.google.bodies[0]["origins"][0]["waypoint"]["location"]["latLng"]
    assert sent == {"latitude": 51.532, "longitude": -0.106}
    assert world.osrm.requests == []


@pytest.mark.parametrize(
    ("mode", "note"), [(Mode.WALK, APPROXIMATE), (Mode.DRIVE, osrm.NO_TRAFFIC), (Mode.TRANSIT, ESTIMATED)]
)
@pytest.mark.parametrize("trouble", ["down", "rubbish", "quota", "capped"])
async def test_the_free_path_answers_with_one_line_on_what_is_approximate(world, trouble, mode, note):
    world.google.failure = trouble
    world.budget.caps = {"google-travel": 2 if trouble == "capped" else 99}
    routes = await ask(world.chain(), mode)
    assert routes.notes == (note,) and all(routes.minutes) and "Google" not in credited(routes)
    assert trouble != "capped" or world.google.requests == []


async def test_one_user_cannot_spend_everyones_cap(world):
    world.budget.caps, world.budget.share = {"google-travel": 30}, 0.1
    chain = world.chain()
    assert ["Google" in credited(await ask(chain, user=user)) for user in ("ann", "ann", "bo")] == [True, False, True]


@pytest.mark.parametrize("name", SERVICES)
async def test_a_silent_service_is_not_waited_for_twice(world, name):
    world.mock(name).delay = 60
    chain = RouterChain([world.router(name, timeout=1)], deadline=10)
    for to in (CINEMAS[:1], CINEMAS[1:]):
        assert (await ask(chain, to=to)).estimated
    assert len(world.mock(name).requests) == 1


@pytest.mark.parametrize("name", ["routes", "distance-matrix"])
async def test_google_over_its_quota_is_neither_asked_nor_booked_again(world, name):
    world.google.failure = "quota"
    chain = RouterChain([world.router(name)], deadline=10)
    for _ in range(2):
        assert (await ask(chain)).estimated
    assert (len(world.google.requests), world.budget.spent["google-travel"]) == (1, 3)


async def test_offline_only_a_service_with_an_address_is_used(world):
    def build(**settings):
        return build_router(PlaceSettings(google_maps_key=KEY, **settings), world.http, world.budget)

    assert isinstance(build(), EstimateRouter)
    own = build(osrm_cycle_url=f"{world.osrm.url}/routed-bike")
    assert [(await ask(own, mode)).estimated for mode in (Mode.CYCLE, Mode.WALK)] == [False, True]


def test_the_default_caps_stay_inside_a_long_months_free_allowance():
    caps = daily_caps(PlaceSettings())
    assert set(caps) == {"google-geocoding", "google-travel"}
    assert all(0 < 31 * cap <= 10_000 for cap in caps.values())


async def test_workers_share_the_public_osrms_limit(monkeypatch):
    async with MockOsrm(public=True) as mock, Http() as one, Http() as other:
        monkeypatch.setattr(osrm, "OSRM_URL", mock.url)
        settings = Settings(**mock.settings)
        with open_database(settings) as database:
            workers = [build_osrm(settings, http, 10, StoredRateLimits(database)) for http in (one, other)]
            assert (await workers[0].routes(ANGEL, [Point(51.52, -0.1)], Mode.WALK, leave=None)).minutes[0]
            with pytest.raises(ProviderError, match="rate limit"):
                await workers[1].routes(ANGEL, [Point(51.52, -0.1)], Mode.WALK, leave=None)
    assert len(mock.requests) == 1
