"""Real journeys on a card, after "I'm going" and in the reminder. The mock's timetable is in tests/support/journeys."""

from datetime import timedelta

import pytest

from tests.support.conversations import LARKHAVEN, serving
from tests.support.journeys import MockMotis, MockTfl
from tests.support.serve import FAILURES

ESTIMATE = "Travel times are estimates."


@pytest.fixture
async def tfl():
    async with MockTfl() as mock:
        yield mock


@pytest.fixture
async def bot(tfl):
    async with serving(LARKHAVEN, **tfl.settings) as bot:
        yield bot


def knives_out(bot, clock="21:30"):
    return next(one for one in bot.showings("Knives Out") if f"{one.starts:%H:%M}" == clock)


async def at_the_harbour(bot, more=""):
    ana = bot.person()
    await ana.say(f"near Harbourside tonight{more}")
    return ana


async def test_the_plan_and_its_reminder_keep_to_the_real_journey(bot, tfl):
    tfl.train_minutes = 42
    ana = await at_the_harbour(bot)
    assert not tfl.requests
    heard = await ana.tap(f"going:{knives_out(bot).id}")
    assert "Leave Harbourside by 20:36 (49 min by transit)" in heard and "remind you at 20:26" in heard
    assert "20:40 Amber line (towards Farside): Mill Lane to Corn Exchange" in heard
    assert "Powered by TfL Open Data" in heard and ESTIMATE not in heard

    tfl.train_minutes, tfl.disruption = 50, "Severe delays."
    await bot.restart()
    await bot.skip_to("20:26")
    heard = ana.news()
    assert "Leave Harbourside by 20:26" in heard and "Disruption: Severe delays." in heard


async def test_a_card_has_the_lines_and_saying_yes_costs_no_more_calls(bot, tfl):
    ana = await at_the_harbour(bot)
    card = await ana.tap(f"pick:{knives_out(bot).id}")
    assert "19 min by transit · leave by 21:06 · out about" in card and "You get there at 21:25." in card
    assert "Powered by TfL Open Data" in card and ESTIMATE not in card
    assert "by 21:06" in await ana.press("I'm going")
    assert len(tfl.requests) == 1


async def test_a_card_that_only_the_estimate_can_make_offers_a_showing_that_can_be_made(bot, tfl):
    tfl.train_minutes = 60
    await bot.skip_to("20:40")
    ana = await at_the_harbour(bot)
    card = await ana.tap(f"pick:{knives_out(bot).id}")
    assert "the soonest journey arrives at 21:53, 23 min late" in card and "leave by" not in card
    assert "leave by" in await ana.press("Next showing")


async def test_motis_plans_where_the_operator_names_it():
    async with MockMotis() as motis, serving(LARKHAVEN, **motis.settings) as bot:
        ana = await at_the_harbour(bot)
        heard = await ana.tap(f"going:{knives_out(bot).id}")
        assert "21:10 metro Amber" in heard and "OpenStreetMap" in heard
        assert "MOTIS (journeys): " in await ana.say("/privacy")


async def test_a_wheelchair_users_route_is_step_free_on_the_day_too(bot):
    ana = bot.person()
    await ana.save_home("Harbourside")
    await ana.say("tomorrow, I use a wheelchair")
    regal = knives_out(bot).cinema_id
    showing = next(
        one
        for one in bot.snapshot.programme.showings
        if one.cinema_id == regal and one.starts > bot.now + timedelta(days=2)
    )
    heard = await ana.tap(f"going:{showing.id}")
    assert "bus 38" in heard and "TfL gives this route as step-free" in heard and "Amber" not in heard

    await bot.skip_to(next(job["due"] for job in await ana.stored("jobs") if job["kind"] == "leave"))
    assert not await ana.stored("dialogues")
    heard = ana.news()
    assert "step-free" in heard and "Amber" not in heard


async def test_no_step_free_route_is_said_and_not_covered_by_the_estimate(bot, tfl):
    tfl.failure = "no-journey"
    ana = await at_the_harbour(bot, ", I use a wheelchair")
    heard = await ana.tap(f"going:{knives_out(bot).id}")
    assert "TfL finds no step-free route" in heard and ESTIMATE in heard


async def test_a_reminder_that_comes_too_late_for_the_journey_offers_the_next_showing(bot, tfl):
    ana = await at_the_harbour(bot)
    await ana.tap(f"going:{knives_out(bot).id}")
    tfl.train_minutes = 45
    await bot.restart()
    await bot.skip_to("20:56")
    heard = ana.news()
    assert "From Harbourside, you would not get there in time" in heard and "21:48, 18 min late" in heard
    assert "Knives Out" in await ana.press("Next showing")


@pytest.mark.parametrize(
    ("timetable", "said", "unsaid"),
    [
        ({"last_train": "04:30"}, "Home by 00:25 (19 min by transit):\n00:10 Amber line", "last train"),
        ({"last_train": "00:20"}, "Mind the last train, for which you must leave the cinema by 00:16", "ends after"),
        (
            {"last_train": "23:40"},
            "ends after the last train home, for which you must leave the cinema by 23:36",
            "taxi",
        ),
        ({"last_train": "23:40", "last_bus": "23:40"}, "no way home until 05:26, so plan on a taxi", "Home by"),
    ],
)
async def test_the_way_home_and_the_last_train(bot, tfl, timetable, said, unsaid):
    vars(tfl).update(timetable)
    ana = bot.person()
    await ana.save_home("Harbourside")
    heard = await ana.tap(f"going:{knives_out(bot).id}")
    assert said in heard and unsaid not in heard


@pytest.mark.parametrize("outing", ["near Harbourside by bike", "near the Regal"])
async def test_nothing_is_planned_for_a_cyclist_or_a_walk_round_the_corner(bot, tfl, outing):
    ana = bot.person()
    await ana.say(outing)
    assert "Leave" in await ana.tap(f"going:{knives_out(bot).id}")
    assert not tfl.requests


async def test_the_estimate_stands_in_for_a_planner_that_fails_or_is_slow(bot, tfl, monkeypatch):
    monkeypatch.setattr("bot.services.plans.journeys.TIMEOUT_SECONDS", 0.2)
    ana = bot.person()
    await ana.save_home("Harbourside")
    for tfl.failure, tfl.delay in [(None, 60), *((failure, 0) for failure in FAILURES)]:
        await bot.restart()
        heard = await ana.tap(f"going:{knives_out(bot).id}")
        assert "Leave" in heard and ESTIMATE in heard and "could not get the journey from TfL" in heard
        assert "by my estimate" in heard and "Powered by" not in heard
        await ana.press("Not going")


async def test_a_stops_name_stays_text(bot, tfl):
    tfl.stop = "<b>Mill</b> & <a href='x'>Lane"
    ana = await at_the_harbour(bot)
    assert tfl.stop in await ana.tap(f"going:{knives_out(bot).id}")


async def test_questions_about_the_trip_get_the_real_journey(bot, tfl):
    ana = bot.person()
    await ana.save_home("Harbourside")
    await ana.tap(f"pick:{knives_out(bot).id}")
    there = await ana.say("how do I get there?")
    assert "leave by 21:06" in there and "Amber line" in there and "Powered by TfL Open Data" in there
    assert "Home by" in await ana.say("how do I get home afterwards?")
