import re
from dataclasses import replace

import pytest

from tests.bot.features.test_asking import films


async def open_card(bot):
    ana = bot.person()
    await ana.say(f"{bot.city.film} near {bot.city.here} after 7")
    return ana, await ana.press("1")


async def test_a_card_has_the_facts_the_awards_and_every_button(any_city):
    _, card = await open_card(any_city)
    assert card.text.startswith(any_city.city.film)
    assert re.search(r"leave by \d\d:\d\d · out about \d\d:\d[05]", card.text)
    assert "give it" not in card.text and "Oscar" in card.text
    assert card.labels == [
        "I'm going",
        "Book",
        "Directions",
        "Trailer",
        "Other times",
        "Why this",
        "Seen it",
        "Not for me",
        "Any good?",
        "Fine for children?",
        "Warnings that may spoil it",
    ]


async def test_why_lists_reasons_that_add_up(bot):
    ana, _ = await open_card(bot)
    *weights, total = map(float, re.findall(r"^([+-]\d+\.\d\d) ", (await ana.press("Why this")).text, re.MULTILINE))
    assert len(weights) > 2
    assert sum(weights) == pytest.approx(total, abs=0.005 * len(weights) + 0.005)


async def test_other_times_lead_to_their_own_cards(london):
    ana, _ = await open_card(london)
    others = await ana.press("Other times")
    minutes = [int(found) for found in re.findall(r"· (\d+) min", others.text)]
    assert len(minutes) > 3 and minutes == sorted(minutes)
    assert "I'm going" in (await ana.press(others.labels[1])).labels


@pytest.mark.parametrize("button", ["Seen it", "Not for me"])
async def test_a_film_that_is_seen_or_turned_down_is_not_offered_again(bot, button):
    ana = bot.person()
    first = films(await ana.say(f"near {bot.city.here}"))[0]
    await ana.press("1")
    await ana.press(button)
    await bot.restart()
    assert first not in films(await ana.press("Show my picks"))
    await ana.press("Undo")
    assert first in films(await ana.say("/tonight"))


async def test_a_showing_that_was_withdrawn_or_has_started_has_no_card(bot):
    ana = bot.person()
    await ana.say(f"near {bot.city.here}")
    await bot.refresh(lambda feed: replace(feed, listings=()))
    assert "no longer listed" in await ana.press("1")


async def test_a_listings_words_stay_text(bot):
    def hostile(feed):
        listings = [
            replace(each, title="<i>Tom & Jerry", synopsis="<a href='x'>Click</a> & more.")
            for each in feed.listings[:1]
        ]
        return replace(
            feed, listings=tuple(listings), cinemas=tuple(replace(c, name=f"</b>{c.id}") for c in feed.cinemas)
        )

    await bot.refresh(hostile)
    showing, ana = bot.snapshot.programme.showings[-1], bot.person()
    await ana.say("/help")
    card = await ana.tap(f"pick:{showing.id}")
    assert "Tom & Jerry" in card and f"</b>{showing.cinema_id}" in card


async def test_where_a_film_is_on_needs_no_place_and_goes_on_to_another_day(london):
    ana = london.person()
    heard = await ana.say("where is Nosferatu on tomorrow?")
    assert "Nosferatu, tomorrow:" in heard and "Tell me where you are" in heard
    assert "Nosferatu, Sunday:" in await ana.say("and sunday?")
    assert re.search(
        r"Sunday: Page 1 of \d+\.\s+Hackney Picturehouse · 1 min walk",
        (await ana.say("near Hackney Picturehouse")).text,
    )


async def test_what_is_on_at_a_cinema_leaves_out_the_last_requests_time_and_wishes(london):
    ana = london.person()
    await ana.say("near Hackney on sunday morning, no drama")
    heard = await ana.say("what's on at the Rio?")
    assert "At Rio Cinema, for the rest of today: " in heard and "A Complete Unknown · 15" in heard


async def test_a_new_request_ends_a_direct_question(london):
    ana = london.person()
    await ana.say("where is Nosferatu on tomorrow near Hackney?")
    heard = await ana.say("anything on tomorrow?")
    assert len(films(heard)) == 3 and "Looking for" not in heard


async def test_a_film_that_is_not_on_points_to_the_watchlist(london):
    assert "/watchlist Lady Bird" in await london.person().say("where is Lady Bird on?")


async def test_a_card_predicts_a_rating_once_its_reader_has_given_one(bot):
    ana, _ = await open_card(bot)
    await ana.say("/rate Arrival 5")
    await ana.say(f"{bot.city.film} near {bot.city.here}")
    assert re.search(r"give it \d\.\d of 5, give or take \d\.\d", (await ana.press("1")).text)


async def test_a_revival_is_not_called_popular_for_want_of_showings(london):
    ana = london.person()
    await ana.say("A Raisin in the Sun near Soho")
    await ana.press("1")
    why = await ana.press("Why this")
    assert "It is in demand" not in why and "0.00  " not in why
