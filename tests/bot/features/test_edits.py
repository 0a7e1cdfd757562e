"""An edit undoes what the message's first text did."""

from bot.store.people.dialogues import load_dialogue
from bot.store.people.undo_log import undo_message


async def wishes(bot, person):
    return (await bot.database.read(load_dialogue, person.id, bot.clock())).request.wishes


async def watchlist(person):
    return [row["ref"].title for row in await person.stored("lists")]


async def test_only_the_film_of_the_last_wording_is_rated(bot):
    ana = bot.person()
    await ana.say("/rate Whiplash 5")
    assert "took back what it said of Whiplash" in await ana.edit("/rate Dunkirk 5")
    assert await ana.ratings() == {"Dunkirk": 5}
    await bot.restart(hours=30)
    await ana.edit("hello")
    assert await ana.ratings() == {}


async def test_the_rating_that_it_replaced_comes_back_whole(bot):
    ana = bot.person()
    await ana.say("/rate Whiplash 4")
    before = await ana.stored("viewings")
    await bot.wait(hours=1)
    await ana.say("I hated Whiplash")
    assert "2 of 5 instead of 4" in await ana.edit("I didn't like Whiplash")
    await ana.edit("thanks")
    assert await ana.stored("viewings") == before


async def test_a_seen_mark_and_a_watchlist_entry_are_undone(bot):
    ana = bot.person()
    await ana.say("I have seen Whiplash")
    await ana.edit("I have seen Dunkirk")
    await ana.say("/watchlist Whiplash")
    await ana.edit("/watchlist Knives Out")
    assert (await ana.ratings(), await watchlist(ana)) == ({"Dunkirk": None}, ["Knives Out"])


async def test_an_edited_answer_answers_the_same_question(bot):
    ana = bot.person()
    await ana.say("/rate")
    await ana.say("Whiplash 5")
    await ana.edit("Dunkirk 5")
    await ana.say("/rate Knives Out")
    await ana.say("2")
    await ana.edit("3")
    assert await ana.ratings() == {"Dunkirk": 5, "Knives Out": 3}


async def test_stars_that_were_tapped_since_stay(bot):
    ana = bot.person()
    await ana.say("I have seen Whiplash")
    await ana.press("4★")
    await ana.edit("I have seen Dunkirk")
    assert await ana.ratings() == {"Whiplash": 4, "Dunkirk": None}


async def test_editing_two_messages_about_one_film_leaves_neither(bot):
    ana = bot.person()
    await ana.say("/rate Whiplash 5")
    await ana.say("/rate Whiplash 2")
    first = min(row["message_id"] for row in await ana.stored("undo_log"))
    await bot.database.transact(undo_message, ana.id, first)
    assert await ana.ratings() == {"Whiplash": 2}
    await ana.edit("thanks")
    assert await ana.ratings() == {}


async def test_a_wish_is_undone_but_an_age_limit_is_not(bot):
    ana = bot.person()
    await ana.say(f"no westerns, near {bot.city.here}")
    await ana.say("no comedy, with my 9 year old")
    await ana.edit("no horror")
    now = await wishes(bot, ana)
    assert (now.no_genres, now.youngest_age) == ({"western", "horror"}, 9)


async def test_naming_a_film_that_one_likes_when_asked_which_rates_nothing(bot):
    ana = bot.person()
    await ana.say("/like")
    await ana.say("I like Whiplash")
    assert (await wishes(bot, ana)).like == "Whiplash"
    await ana.say("/rate")
    assert "How many stars for Whiplash" in await ana.say("I like Whiplash")
    assert await ana.ratings() == {}
