from engine.domain.listing import Listing
from engine.identity.catalogue import load_catalogue
from tests.support.conversations import relisted


def as_zorq(old):
    return Listing(old.cinema_id, "The Zorq <i>Affair", old.performances, year=2025, certificate="15")


async def waiting_for_zorq(bot, home=None):
    ana = bot.person()
    assert "need a saved place" in await ana.say("/watchlist The Zorq <i>Affair (2025)")
    await ana.save_home(home)
    return ana


async def with_watchlist(bot, films):
    ana = bot.person()
    rows = "".join(f'2024-01-01,"{film.title}",{film.year}\n' for film in films)
    await ana.send_document("watchlist.csv", f"Date,Name,Year\n{rows}".encode())
    return ana


async def test_a_film_that_comes_near_is_announced_once_and_not_at_night(any_city):
    bot, ana = any_city, await waiting_for_zorq(any_city)
    await bot.skip_to("18:00")
    await bot.refresh(relisted(bot.city.film, as_zorq))
    await bot.restart(hours=7)
    assert not ana.news()
    await bot.skip_to("10:00")
    assert "now on near you:\nThe Zorq" in ana.news()
    assert "leave by" in await ana.press("Zorq")
    await bot.look_up_facts()
    for _ in range(2):
        await bot.wait(hours=24)
        assert not ana.news()


async def test_a_showing_that_is_far_or_past_a_limit_or_not_wanted_is_not_announced(bot):
    far, young, stopped, near = [await waiting_for_zorq(bot, home) for home in ("Saltmarsh", None, None, None)]
    await far.tap("set:within_minutes:15 min:on")
    await young.tap("set:age_limit:Up to PG:on")
    await stopped.say("/watchlist")
    await stopped.press("Stop these alerts")
    await bot.refresh(relisted("Knives Out", as_zorq))
    await bot.skip_to("18:00")
    assert [bool(one.news()) for one in (far, young, stopped, near)] == [False, False, False, True]


async def test_a_film_that_is_on_already_is_told_at_once_and_not_again(any_city):
    ana = any_city.person()
    await ana.save_home()
    assert "on near you already" in await ana.say(f"/watchlist {any_city.city.film}")
    await any_city.wait(hours=1)
    assert not ana.news()


async def test_an_imported_list_is_silent_until_asked_and_then_gives_one_alert(bot):
    ana = await with_watchlist(bot, bot.snapshot.recommender.table.films[:20])
    await ana.save_home()
    await bot.wait(hours=1)
    assert not ana.news()
    await ana.press("Tell me when")
    await bot.wait(hours=1)
    assert "more." in ana.news()
    await bot.skip_to("12:00")
    assert not ana.news()


async def test_a_film_seen_since_leaves_the_list_until_it_is_added_again(bot):
    ana = bot.person()
    await ana.say("/watchlist Whiplash")
    await ana.say("/rate Whiplash 4")
    await ana.save_home()
    await bot.wait(hours=1)
    assert not ana.news()
    assert "empty" in await ana.say("/watchlist")
    await ana.say("/watchlist Whiplash")
    assert "1. Whiplash" in await ana.say("/watchlist")


async def test_a_long_list_has_pages_and_a_double_tap_removes_one_film(bot):
    ana = await with_watchlist(bot, load_catalogue()[:25])
    assert "25 films" in await ana.say("/watchlist")
    assert "11. " in await ana.press("Next")
    assert "Removed" in await ana.double_tap("✕ 12")
    assert len(await ana.stored("lists")) == 24
    await ana.press("Put it back")
    assert len(await ana.stored("lists")) == 25


async def test_clearing_takes_one_confirmation_which_works_only_once(bot):
    ana = await with_watchlist(bot, load_catalogue()[:25])
    await ana.tap(f"decline:{bot.film('Rye Lane').id}")
    await ana.say("/watchlist")
    (question,) = await ana.press("Clear the list")
    assert "empty" in await ana.press("Clear it")
    await ana.say("/watchlist Whiplash")
    assert "out of date" in await ana.press("Clear it", question)
    assert {row["ref"].title for row in await ana.stored("lists")} == {"Rye Lane", "Whiplash"}


async def test_namesakes_are_asked_about_and_a_wrong_choice_undone(bot):
    ana = bot.person()
    assert "Which one" in await ana.say("/watchlist dune")
    assert "Dune (1984) is on your watchlist" in await ana.press("1984")
    await ana.press("Undo")
    assert not await ana.stored("lists")


async def test_undoing_not_for_me_puts_a_film_back_on_the_watchlist(bot):
    ana = bot.person()
    await ana.say(f"/watchlist {bot.city.film}")
    assert "off your watchlist" in await ana.tap(f"decline:{bot.film(bot.city.film).id}")
    await ana.press("Undo")
    await ana.tap(f"undecline:{bot.film(bot.city.film).id}")
    assert bot.city.film in await ana.say("/watchlist")
