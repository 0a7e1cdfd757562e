"""/browse, /week and /cinemas."""

import re
from io import BytesIO

import pytest
from matplotlib.image import imread

from bot.views.lists.films import MENU
from engine.domain.listing import Access

LISTS = [button.label for row in MENU.buttons for button in row]


def entries(heard):
    return re.findall(r"^\d\. (.+?)(?: · |$)", heard.text, re.MULTILINE)


async def opened(who, label):
    await who.say("/browse")
    return await who.press(label)


async def test_pages_replace_each_other_and_a_number_opens_what_is_on_the_page(any_city):
    ana = any_city.person()
    first = await ana.say(f"/browse tomorrow near {any_city.city.here}")
    second = await ana.press("Next »")
    assert "Page 2 of" in second and second[0].edited and not set(entries(first)) & set(entries(second))
    assert (await ana.say("2")).text.startswith(entries(second)[1])
    assert entries(await ana.tap(second[0].button("« Back")["callback_data"])) == entries(first)


async def test_a_list_is_filtered_by_what_is_said_next_until_picks_are_asked_for(london):
    ana = london.person()
    assert len(entries(await ana.say("/browse 35mm next week near Soho"))) == 8
    heard = await ana.say("no 18s")
    assert heard.text.count(" · 35mm") == len(entries(heard)) > 0 and " · 18 · " not in heard
    assert "Page 2" in await ana.say("more")
    heard = await ana.say("something funny tonight")
    assert "leave by" in heard and "35mm" not in heard.text.split("\n\n")[0]


async def test_the_buttons_of_an_older_list_do_not_page_a_newer_one(bot):
    ana = bot.person()
    old = (await ana.say("/browse tomorrow"))[0].button("Next »")["callback_data"]
    await opened(ana, "Double bills")
    assert "out of date" in await ana.tap(old)


async def test_every_list_keeps_to_a_childs_age_and_an_access_need(london):
    ana, browser, offered = london.person(), london.snapshot.browser, []
    await ana.say("near Soho tomorrow with my 12 year old, I use a wheelchair")
    for label in LISTS:
        for button in (await opened(ana, label))[-1].buttons:
            name, *ids = button.get("callback_data", "").split(":")
            offered += [browser.showing(id) or browser.events.showing(id) for id in ids if name in ("pick", "both")]
    assert len(offered) > 30
    assert all(one.certificate.minimum_age <= 12 and Access.WHEELCHAIR in one.access for one in offered)


@pytest.mark.parametrize(
    ("label", "expected", "absent"),
    [
        ("New releases", r"The Brutalist · .* opens today", "Pulp Fiction"),
        ("Opening soon", r"Hard Truths · .* from Fri 31 Jan", "Moana 2"),
        ("Last chance", r"listed in full only up to Thursday", "A Complete Unknown"),
        ("Double bills", r"Badlands \+ Moonrise Kingdom", "Nosferatu"),
        ("Marathons", r"David Lynch Marathon · 18", "Quiz"),
        ("Live events", r"Aida.* · opera", "Marathon"),
    ],
)
async def test_each_list_on_the_london_evening(london, label, expected, absent):
    heard = await opened(london.person(), label)
    assert re.search(expected, heard.text) and absent not in heard


async def test_an_event_opens_with_a_ticket_link_for_each_time(london):
    ana = london.person()
    title = entries(await opened(ana, "Marathons"))[0]
    for heard in (await ana.press("1"), await ana.say("1")):
        assert heard.text.startswith(title) and re.search(r'<a href="[^"]+">tomorrow 23:45</a>', heard[0].html)


async def test_the_watchlist_lists_only_its_own_films(bot):
    ana = bot.person()
    assert "watchlist is empty" in await opened(ana, "From my watchlist")
    await ana.say(f"/watchlist {bot.city.film}")
    assert entries(await opened(ana, "From my watchlist")) == [bot.city.film]


async def test_the_week_asks_where_and_then_is_drawn_upright_once(any_city):
    ana = any_city.person()
    assert "Where are you" in await ana.say("/week")
    heard = await ana.say(any_city.city.here)
    height, width, _ = imread(BytesIO(heard.file[1])).shape
    assert width == 1080 < height < 2 * width and "today to Thursday" in heard
    assert not any(message.file for message in await ana.press("Next »"))


async def test_cinemas_are_nearest_first_and_lead_to_their_address_and_films(any_city):
    ana = any_city.person()
    heard = await ana.say(f"/cinemas near {any_city.city.here}")
    minutes = [int(each) for each in re.findall(r" · (\d+) min", heard.text)]
    assert len(minutes) > 2 and minutes == sorted(minutes)
    cinema = next(one for one in any_city.snapshot.programme.cinemas.values() if one.name == entries(heard)[1])
    page = await ana.say("2")
    assert cinema.address in page and page[0].button("Website")["url"] == cinema.url and "listings" in page
    assert f"At {cinema.name}" in await ana.press("What's on")


async def test_see_all_lists_the_search_behind_the_picks(london):
    ana = london.person()
    await ana.say("a comedy near Soho tomorrow")
    heard = await ana.press("See all")
    assert heard.text.startswith("A comedy, tomorrow") and len(entries(heard)) > 3


@pytest.mark.parametrize(
    ("message", "expected", "absent"),
    [
        ("all 35mm next week", "35mm, Monday to", "leave by"),
        ("Akerman", "A film by or with Chantal Akerman", "Nothing"),
        ("live opera", "Aida", "Swan Lake"),
        ("Swan Lake", "Swan Lake", "couldn't find"),
        ("what's out next month", "Bridget Jones", "Companion"),
        ("where is the Rio?", "107 Kingsland High Street", "leave by"),
        ("I'm in Brixton and she's in Camden", "From Camden: ", "Near Brixton"),
    ],
)
async def test_in_typed_words(london, message, expected, absent):
    ana = london.person()
    await ana.save_home()
    heard = await ana.say(message)
    assert expected in heard and absent not in heard
