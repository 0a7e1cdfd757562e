import asyncio
from dataclasses import dataclass, field, replace

import pytest

from engine.domain.film import GENRES
from engine.domain.mood import Mood
from engine.domain.party import Member
from engine.domain.place import Credit, Mode
from engine.errors import ProviderError
from engine.ports import Forecast, Routes
from engine.stages import routing
from tests.support.programmes import HOME, NOW, asking, at, cinema, film, recommender, show, titles

CREDIT = Credit("Routes by a fake")


@dataclass
class Knows:
    """A router with the true minutes to each cinema, by its distance in tenths of a kilometre."""

    minutes: dict
    calls: list = field(default_factory=list)
    asked: asyncio.Event = field(default_factory=asyncio.Event)

    async def routes(self, origin, destinations, mode, *, leave, user=""):
        tenths = [round(10 * HOME.point.km_to(point)) for point in destinations]
        self.calls.append((tenths, leave))
        self.asked.set()
        return Routes(tuple(self.minutes.get(tenth, 10) for tenth in tenths), credits=(CREDIT,))


async def test_the_routers_time_decides_the_trip_and_when_to_leave():
    found = await recommender(show(film("One"), "20:00"), router=Knows({5: 12.2})).recommend([asking()], NOW)
    assert (found.picks[0].travel_minutes, found.picks[0].leave_by) == (13, at("19:40"))
    assert (found.credits, found.notes) == ((CREDIT,), ())


async def test_leave_by_is_not_rounded_into_the_past():
    found = await recommender(show(film("One"), "17:30"), router=Knows({5: 11})).recommend([asking()], at("17:02"))
    assert found.picks[0].leave_by == at("17:14")


async def test_nobody_has_to_leave_in_under_ten_minutes_unless_they_say_now():
    engine = recommender(show(film("One"), "17:20"))
    found = await engine.recommend([asking()], NOW)
    assert not found.picks and found.offers[0].label == "If you leave now"
    assert await titles(engine, replace(asking(), request=found.offers[0].request)) == ["One"]


@pytest.mark.parametrize("truth", [None, 31])
async def test_a_leader_that_turns_out_unreachable_gives_way(truth):
    shows = [show(film(f"Film {n}", stars=5 - n), cinema=cinema(f"Cinema {n}", km=n / 10)) for n in range(1, 5)]
    router = Knows({1: truth})
    assert await titles(recommender(*shows, router=router)) == ["Film 2", "Film 3", "Film 4"]
    assert [sorted(tenths) for tenths, _ in router.calls] == [[1, 2, 3], [4]]


async def test_a_cinema_just_past_the_estimate_is_offered_if_the_router_finds_it_quicker():
    engine = recommender(show(film("One"), cinema=cinema("Edge", km=2)), router=Knows({20: 28}))
    assert await titles(engine) == ["One"]


async def test_a_crowded_town_costs_two_calls_for_a_few_cinemas():
    cinemas = [cinema(f"Cinema {n}", km=n / 10) for n in range(1, 81)]
    router = Knows({})
    engine = recommender(*(show(film(f"Film {n}"), cinema=each) for each in cinemas for n in range(5)), router=router)
    assert len(await titles(engine, asking(mode=Mode.TRANSIT))) == 3
    assert len(router.calls) <= 2
    assert sum(len(tenths) for tenths, _ in router.calls) <= 10


async def test_the_router_is_asked_while_the_mood_is_read_and_the_mood_still_counts():
    shows = [show(film(genre, genre), cinema=cinema(genre, km=n / 10)) for n, genre in enumerate(GENRES, 1)]
    router, sad = Knows({}), Mood(emotions=(0, 0, 0, 1, 0, 0, 0, 0), valence=-0.8, word="sad")
    engine = recommender(*shows, router=router)

    async def read():
        await router.asked.wait()
        return sad

    found = await asyncio.wait_for(engine.recommend([asking()], NOW, mood=read()), 10)
    assert len(router.calls) <= 2
    assert found.picks == (await engine.recommend([asking().feeling(sad)], NOW)).picks
    assert found.picks != (await engine.recommend([asking()], NOW)).picks


@pytest.mark.parametrize(("starts", "leave"), [("17:15", None), ("20:00", "19:47")])
async def test_the_trip_is_priced_for_when_it_will_be_made(starts, leave):
    router, at_once = Knows({5: 5}), Member(replace(asking().request, ready_now=True))
    await recommender(show(film("One"), starts), router=router).recommend([at_once], NOW)
    asked = router.calls[0][1]
    assert (asked and f"{asked:%H:%M}") == leave


@pytest.mark.parametrize("failure", ["error", "silence"])
async def test_a_failing_router_leaves_estimates_that_are_called_so(failure, monkeypatch):
    class Failing:
        async def routes(self, *trip, **options):
            if failure == "error":
                raise ProviderError("down")
            await asyncio.Event().wait()

    monkeypatch.setattr(routing, "TIMEOUT_SECONDS", 0.01)
    found = await recommender(show(film("One")), router=Failing()).recommend([asking()], NOW)
    assert (found.picks[0].travel_minutes, found.notes) == (8, ("Travel times are estimates.",))


@pytest.mark.parametrize(
    ("km", "mode", "warned"), [(1.5, Mode.WALK, True), (0.3, Mode.WALK, False), (3, Mode.DRIVE, False)]
)
async def test_rain_is_context_and_is_mentioned_for_a_long_walk(km, mode, warned):
    class Rain:
        async def forecast(self, point, at):
            return Forecast("rainy", CREDIT)

    engine = recommender(show(film("One"), cinema=cinema(km=km)), weather=Rain())
    found = await engine.recommend([asking(mode=mode)], NOW)
    assert found.context == {
        "mood": "neutral",
        "time": "evening",
        "day": "weekday",
        "season": "winter",
        "weather": "rainy",
    }
    assert ("Rain is forecast for the walk." in found.notes) == (CREDIT in found.credits) == warned
