from datetime import datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from bot.services.plans.quiet_hours import in_daytime
from bot.store.people.associations import shared_associations
from bot.store.people.reactions import all_reactions
from bot.store.people.viewings import all_viewings
from engine.domain.mood import EMOTIONS
from tests.support.conversations import FRIDAY, ZONE, london_in, serving
from tests.support.open_meteo import MockOpenMeteo


async def asked(bot):
    """Somebody who went last night, and has just been asked."""
    ana = bot.person()
    await ana.go_to(f"{bot.city.film} near {bot.city.here} after 9pm")
    await bot.skip_to("02:00")
    await bot.skip_to("09:59")
    assert not ana.news()
    await bot.skip_to("10:00")
    assert f"How was {bot.city.film}?" in ana.news()
    return ana


@given(st.datetimes(datetime(2025, 1, 1), datetime(2026, 1, 1), timezones=st.just(ZONE)))  # noqa: DTZ001
def test_daytime_is_never_at_night_and_never_earlier(moment):
    sent = in_daytime(moment)
    assert 10 <= sent.hour <= 21
    assert timedelta() <= sent - moment < timedelta(hours=13)


async def test_it_asks_once_in_the_morning_and_keeps_each_mark(any_city):
    ana = await asked(any_city)
    assert "And the story?" in await ana.double_tap("4★")
    await any_city.restart()
    for stars in "532":
        await ana.press(f"{stars}★")
    assert "add a line" in await ana.press("1★")
    (row,) = await ana.stored("viewings")
    assert (row["rating"], row["criteria"]) == (4, {"story": 5, "acting": 3, "direction": 2, "visuals": 1})
    await any_city.wait(days=1)
    assert not ana.news()


async def test_the_evening_reaches_the_training_data_and_the_associations(shared):
    async with MockOpenMeteo(today=FRIDAY) as sky, serving(london_in(shared), **sky.settings) as bot:
        ana = bot.person()
        await ana.go_to("I'm so sad. A Real Pain near Islington after 9pm with my wife")
        await bot.skip_to("11:00")
        await ana.press("5★")
        ((_, viewing),) = await bot.database.read(all_viewings, bot.snapshot.films)
        (association,) = await bot.database.read(shared_associations)
    evening = {"mood": "sadness", "company": "partner", "time": "night", "weather": "rainy"}
    assert evening.items() <= viewing.context.items()
    assert association.film_id == viewing.film.id
    assert max(association.emotions) == association.emotions[EMOTIONS.index("sadness")]


async def test_a_matinee_is_asked_about_the_same_day(bot):
    ana = bot.person()
    await ana.go_to("Paddington 2 near Old Town tomorrow at 2pm")
    await bot.skip_to("16:00")
    assert not ana.news()
    await bot.skip_to("17:00")
    assert "How was" in ana.news()


async def test_it_does_not_ask_days_late(bot):
    ana = bot.person()
    await ana.go_to("near Old Town after 9pm")
    await bot.restart(days=5)
    assert not ana.news()


async def test_someone_who_rated_first_is_not_asked_but_their_evening_is_kept(bot):
    ana = bot.person()
    await ana.go_to("Knives Out near Old Town after 9pm, on my own")
    await bot.skip_to("23:59")
    await ana.say("/rate Knives Out 4")
    await bot.skip_to("11:00")
    assert not ana.news()
    (row,) = await ana.stored("viewings")
    assert (row["rating"], row["context"]["company"]) == (4, "alone")


async def test_the_film_counts_as_seen_unless_they_did_not_go(bot):
    ana = await asked(bot)
    assert await ana.ratings() == {"Knives Out": None}
    await ana.press("I didn't go")
    assert not await ana.ratings()
    assert "out of date" in await ana.press("4★")


async def test_one_tap_stops_the_questions(bot):
    ana = await asked(bot)
    await ana.press("Stop asking")
    await ana.go_to("Casablanca near Old Town at 2:30pm")
    await bot.skip_to("19:00")
    assert not ana.news()
    assert "Casablanca" in await ana.ratings()
    assert "Ask how it was" in (await ana.press("Undo")).text


async def test_a_slip_of_the_finger_can_be_put_right(bot):
    ana = await asked(bot)
    assert "1 of 5 overall" in await ana.press("1★")
    await ana.press("Start again")
    await ana.press("5★")
    assert await ana.ratings() == {"Knives Out": 5}


async def test_a_reaction_is_kept_only_after_agreeing_and_can_be_edited_or_deleted(bot):
    async def lines():
        return [review.text for review in await bot.database.read(all_reactions)]

    ana = await asked(bot)
    await ana.press("4★")
    await ana.press("That's all")
    await ana.say("so funny")
    assert not await lines()
    await ana.press("Add a line")
    assert "<i>near perfect" in await ana.say("so funny, <i>near perfect, the best I've sen tonight")
    await ana.edit("so funny, the best I've seen")
    assert await lines() == ["so funny, the best I've seen"]
    await ana.press("Delete it")
    assert not await lines()
