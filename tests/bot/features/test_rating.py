import pytest


async def test_a_misspelt_title_is_rated_and_shown_as_it_was_understood(any_city):
    ana = any_city.person()
    assert "Interstellar (2014), 4.5 of 5" in await ana.say("/rate intersteler 4.5")
    assert await ana.ratings() == {"Interstellar": 4.5}


async def test_stars_may_be_written_in_many_ways(bot):
    ana = bot.person()
    ways = {"Whiplash 9/10": 4.5, "Whiplash: 3,5": 3.5, "whiplash 2 stars!": 2, "Whiplash ★★★★½": 4.5, "Whiplash ⭐️": 1}
    for typed, stars in ways.items():
        await ana.say(f"/rate {typed}")
        assert await ana.ratings() == {"Whiplash": stars}, typed


async def test_namesakes_are_asked_about_across_a_restart(any_city):
    ana = any_city.person()
    assert "Which one" in await ana.say("/rate dune 4")
    assert not await ana.ratings()
    await any_city.restart()
    assert "Dune (1984), 4 of 5" in await ana.press("1984")


async def test_a_number_that_ends_a_title_is_not_a_rating(bot):
    ana = bot.person()
    assert "How many stars for Apollo 13" in await ana.say("/rate apolo 13")
    assert "How many stars for Toy Story 3" in await ana.say("/rate toy story 3")
    assert not await ana.ratings()
    await ana.press("No: 3★ for Toy Story")
    assert await ana.ratings() == {"Toy Story": 3}


async def test_a_mark_out_of_range_is_explained_and_not_kept(bot):
    ana = bot.person()
    assert "9/10" in await ana.say("/rate Whiplash 8")
    assert not await ana.ratings()


async def test_undo_brings_back_the_earlier_rating_and_its_date(any_city):
    ana = any_city.person()
    await ana.say("/rate Whiplash 5")
    (first,) = await ana.stored("viewings")
    await any_city.wait(days=2)
    assert "2 of 5 instead of 5" in await ana.say("/rate Whiplash 2")
    assert "back at 5" in await ana.double_tap("Undo")
    (row,) = await ana.stored("viewings")
    assert (row["rating"], row["at"]) == (5, first["at"].replace(microsecond=0))


async def test_a_double_tap_on_stars_does_not_lose_the_way_back(bot):
    ana = bot.person()
    await ana.say("/rate Whiplash 5")
    assert "Last time you gave it 5" in await ana.say("/rate Whiplash")
    assert len(await ana.double_tap("2★")) == 1
    await ana.press("Undo")
    assert await ana.ratings() == {"Whiplash": 5}


async def test_a_first_rating_can_be_undone_and_an_old_one_removed(bot):
    ana = bot.person()
    await ana.say("/rate Whiplash 5")
    await ana.say("/rate Dunkirk 4")
    await ana.press("Undo")
    await ana.say("/rate Whiplash")
    await ana.press("I have not seen it")
    assert not await ana.ratings()


async def test_seen_it_keeps_a_rating(bot):
    ana = bot.person()
    await ana.say("/rate Whiplash 5")
    assert "you gave it 5" in await ana.tap(f"seen:{bot.film('Whiplash').id}")
    assert await ana.ratings() == {"Whiplash": 5}


async def test_an_edited_command_corrects_the_rating(bot):
    ana = bot.person()
    await ana.say("/rate Whiplash 1")
    await ana.edit("/rate Whiplash 4")
    assert await ana.ratings() == {"Whiplash": 4}


async def test_an_unknown_film_is_kept_with_its_year_and_its_markup_stays_text(bot):
    ana = bot.person()
    assert "I don't know “<b>Zorq & Co”" in await ana.say("/rate <b>Zorq & Co")
    assert "<b>Zorq & Co (1999), 4 of 5" in await ana.say("/rate <b>Zorq & Co (1999) 4")
    assert await ana.ratings() == {"<b>Zorq & Co": 4}


async def test_a_film_of_another_year_is_not_taken_for_its_namesake(bot):
    ana = bot.person()
    assert "Whiplash (1948)" in await ana.say("/rate Whiplash (1948) 3")
    assert (await ana.stored("viewings"))[0]["film_id"] != bot.film("Whiplash").id


@pytest.mark.parametrize("title", ["Tomorrow Never Dies", "Midnight in Paris"])
async def test_a_title_that_reads_like_a_request_answers_which_film(bot, title):
    ana = bot.person()
    await ana.say("/rate")
    assert f"How many stars for {title}" in await ana.say(title)


async def test_stars_may_be_typed_when_they_are_asked_for(bot):
    ana = bot.person()
    await ana.say("/rate Jaws")
    assert "from 0.5 to 5" in await ana.say("9")
    await ana.say("4.5")
    assert await ana.ratings() == {"Jaws": 4.5}
    await ana.say("/rate Jaws")
    assert "from 20:00" in await ana.say(f"near {bot.city.here} after 8")


async def test_a_year_that_is_only_a_guess_is_not_shown(london):
    ana = london.person()
    assert "How many stars for Flight Risk?" in await ana.say("/rate Flight Risk")
    await ana.say("Flight Risk near Soho")
    assert "2025" not in await ana.press("1")
