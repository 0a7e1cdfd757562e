import pytest

from engine.domain.listing import Access
from tests.support.conversations import LARKHAVEN


def offered(bot, heard):
    table = bot.snapshot.recommender.table
    data = (button.get("callback_data", "") for button in heard[-1].buttons)
    showings = [table.showings[table.row_of[one[5:]]] for one in data if one.startswith("pick:")]
    assert showings, heard
    return showings


async def choose(person, page, *labels):
    await person.say("/settings")
    await person.press(page)
    return [await person.press(label) for label in labels][-1]


async def test_home_and_usual_travel_outlive_the_day_and_a_restart(any_city):
    bot, ana = any_city, any_city.person()
    await choose(ana, "Places", "Set home")
    await bot.restart()
    await ana.share_location(*bot.city.point)
    await choose(ana, "Travel", "By bike", "20 min")
    await bot.wait(days=1)
    heard = await ana.say("/tonight")
    assert "within 20 min by bike" in heard
    assert "leave by" in heard


async def test_a_usual_way_replaces_the_one_said_earlier(bot):
    ana = bot.person()
    await ana.say("near Old Town, walking")
    assert "by car" in await choose(ana, "Travel", "By car", "Show my picks")


async def test_a_place_can_have_any_name(any_city):
    bot, ana = any_city, any_city.person()
    await choose(ana, "Places", "Add another")
    assert "means nothing else" in await ana.say("tomorrow")
    await ana.press("Try another name")
    await ana.say("The Gym")
    assert "couldn't find" in await ana.say("Xqzzy")
    assert f"gym is {bot.city.there}" in await ana.edit(bot.city.there)
    assert f"Near {bot.city.there}" in await ana.say("a comedy from the gym")
    await ana.press("✕ gym")
    assert "Places: not set" in await ana.say("/settings")


@pytest.mark.parametrize("name", ["gym", "uni", "church"])
async def test_one_word_is_taken_for_the_name_that_was_asked_for(bot, name):
    ana = bot.person()
    await choose(ana, "Places", "Add another")
    await ana.say(name)
    assert f"{name} is {bot.city.there}" in await ana.say(bot.city.there)


async def test_an_excluded_chain_is_not_offered_until_it_is_removed(any_city):
    bot, ana = any_city, any_city.person()
    near = f"near {'Harbourside' if bot.city is LARKHAVEN else 'Islington'} tomorrow evening"

    async def chains():
        answers = [await ana.say(f"/tonight {near}"), await ana.press("More")]
        return {bot.snapshot.programme.cinemas[s.cinema_id].chain for heard in answers for s in offered(bot, heard)}

    await choose(ana, "Cinemas", "Exclude some")
    heard = await ana.say(f"{bot.city.chain.lower()}, <b>Zzq")
    assert f"not {bot.city.chain}" in heard
    assert "“<b>Zzq”" in heard
    assert bot.city.chain not in await chains()
    await ana.press(f"✕ {bot.city.chain}")
    assert bot.city.chain in await chains()


async def test_a_favourite_cinema_comes_first(bot):
    ana = bot.person()
    request = "/tonight Everything Everywhere All at Once near Old Town tomorrow"
    (usual, *_) = offered(bot, await ana.say(request))
    other = {"tramshed": "orbit-harbourside", "orbit-harbourside": "tramshed"}[usual.cinema_id]
    await choose(ana, "Cinemas", "Add favourites")
    await ana.say(bot.snapshot.programme.cinemas[other].name)
    assert offered(bot, await ana.say(request))[0].cinema_id == other


async def test_age_language_and_access_limits_hold_for_every_pick(any_city):
    bot = any_city
    rules = {
        ("Age", "Up to PG"): lambda showing: showing.certificate.label in ("U", "PG"),
        ("Languages", "Hindi"): lambda showing: showing.language == "Hindi",
        ("Access", "Audio description"): lambda showing: Access.AUDIO_DESCRIPTION in showing.access,
    }
    for (page, label), holds in rules.items():
        ana = bot.person()
        await ana.say(f"/settings {page}")
        assert f"✓ {label}" in (await ana.double_tap(label)).labels
        assert all(map(holds, offered(bot, await ana.say(f"near {bot.city.here} tomorrow, within 60 minutes")))), page
        assert f"✓ {label}" not in (await ana.press(f"✓ {label}")).labels
