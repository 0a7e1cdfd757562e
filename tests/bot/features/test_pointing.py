"""Pointing back at what was shown."""

from dataclasses import replace
from datetime import timedelta

import pytest

from engine.domain.request import Window, Wishes
from engine.language.change import Change, Intent, Nudge, Reference, Stance
from tests.bot.features.test_asking import films


def pointing(stance=Stance.WANTED, *, nudges=(), intent=Intent.RECOMMEND, **fields):
    return Change(intent=intent, nudges=frozenset(nudges), references=(Reference(stance, **fields),))


def on_the_card(bot, heard):
    return bot.snapshot.browser.showing(heard[-1].button("I'm going")["callback_data"].partition(":")[2])


@pytest.fixture
async def ana(bot):
    """She has been shown three picks for Saturday afternoon."""
    ana = bot.person()
    await ana.say("Old Town tomorrow after 1pm")
    ana.picks = [bot.snapshot.browser.showing(id) for id in (await ana.stored("dialogues"))[0]["state"].shown]
    ana.films = [bot.snapshot.programme.films[one.film_id] for one in ana.picks]
    return ana


async def test_a_pick_is_known_by_its_place_time_title_star_or_length(bot, ana, read_as):
    showing, film = ana.picks[1], ana.films[1]
    start = (showing.starts.hour * 60 + showing.starts.minute) % 720
    for fields in ({"positions": (1,)}, {"start": start}, {"words": film.title}, {"words": film.cast[0].split()[-1]}):
        assert on_the_card(bot, await ana.say(read_as(pointing(intent=Intent.CHOOSE, **fields)))) == showing
    longest = max(ana.picks, key=lambda one: one.runtime_minutes)
    assert on_the_card(bot, await ana.say(read_as(pointing(words="longest")))) == longest


async def test_the_same_film_later_and_on_another_day(bot, ana, read_as):
    await ana.say("Knives Out tomorrow after 11am")
    first = on_the_card(bot, await ana.press("1"))
    later = on_the_card(bot, await ana.say(read_as(pointing(positions=(0,), nudges=[Nudge.LATER]))))
    assert (later.film_id, later.starts.date()) == (first.film_id, first.starts.date())
    assert later.starts > first.starts

    sunday = first.starts.replace(hour=4, minute=0) + timedelta(days=1)
    same = Change(window=Window(sunday), nudges=frozenset({Nudge.SAME}))
    moved = on_the_card(bot, await ana.say(read_as(same)))
    assert (moved.film_id, moved.starts.date()) == (first.film_id, sunday.date())


async def test_seen_the_first_is_noted_and_it_is_replaced(ana, read_as):
    heard = await ana.say(read_as(pointing(Stance.SEEN, positions=(0,), stars=4.5)))
    assert await ana.ratings() == {ana.films[0].title: 4.5}
    assert f". {ana.films[0].title} ·" not in heard[-1].text


async def test_not_that_asks_which_and_stores_nothing(ana, read_as):
    assert (await ana.say(read_as(pointing(Stance.REFUSED)))).labels == [film.title for film in ana.films]
    heard = await ana.press(ana.films[2].title)
    assert f"not {ana.films[2].title}" in heard
    assert not await ana.stored("lists")


async def test_there_is_the_cinema_in_view(bot, ana, read_as):
    await ana.press("2")
    heard = await ana.say(read_as(pointing(intent=Intent.WHATS_ON, is_cinema=True)))
    assert bot.snapshot.programme.cinemas[ana.picks[1].cinema_id].name in heard.text.splitlines()[0]


async def test_that_but_funnier_looks_for_its_like(ana, read_as):
    change = Change(wishes=Wishes(described=frozenset({"funny"})), references=(Reference(positions=(0,)),))
    assert f"funny · like {ana.films[0].title}" in await ana.say(read_as(change))


async def test_a_description_that_fits_no_pick_is_a_wish_and_a_fourth_pick_is_asked_about(ana, read_as):
    assert "Which one do you mean?" in await ana.say(read_as(pointing(positions=(3,))))
    assert "Looking for: dinosaurs" in await ana.say(read_as(pointing(words="dinosaurs")))


async def test_a_disclosure_that_comes_with_a_choice_is_heeded(ana, read_as):
    chosen = replace(pointing(positions=(0,)), wishes=Wishes(sensitive=frozenset({"grief"})))
    assert (await ana.say(read_as(chosen))).text.startswith(
        "I'm sorry. For this outing I'll try to steer clear of grief."
    )
    assert "still trying to steer clear of grief" in await ana.say("/tonight")


async def test_words_that_may_be_a_wish_or_a_refusal_are_asked_about_in_turn(ana, read_as):
    assert "“gore”" in await ana.say(read_as(Change(unsure=("gore", "funny"))))
    assert "“funny”" in await ana.press("Avoid it")
    assert "Looking for: funny. Avoiding: gore." in await ana.press("I want that")


async def test_or_carries_a_refusal_on_but_not_a_wish(ana):
    await ana.say("no horror")
    assert "no horror · no thriller" in await ana.say("or thrillers")
    await ana.say("a comedy")
    assert "a drama" in await ana.say("or a drama")


async def test_and_the_third_asks_the_last_question_again(ana):
    await ana.say("who directed the first one?")
    assert f"{ana.films[2].title} was directed by" in await ana.say("and the third?")
    assert "Jaws was directed by" in await ana.say("what about Jaws")


async def test_the_one_with_a_star_is_the_pick_that_has_them(bot, ana, read_as):
    star = frozenset(ana.films[1].cast[:1])
    assert on_the_card(bot, await ana.say(read_as(Change(wishes=Wishes(people=star)), "the one with"))) == ana.picks[1]
    assert f"not {ana.films[1].title}" in await ana.say(read_as(Change(wishes=Wishes(no_people=star)), "not the one"))


async def test_a_place_after_questions_about_a_film_looks_for_that_film(bot):
    ana = bot.person()
    await ana.say("who is in Knives Out?")
    assert "Looking for: Knives Out" in await ana.say("Old Town tomorrow")

    ben = bot.person()
    await ben.say("who is in Knives Out?")
    assert "Looking for" not in await ben.say("anything near Old Town tomorrow")


async def test_anything_like_it_is_about_the_film_just_rated(bot):
    ana = bot.person()
    await ana.say("I loved Arrival")
    assert "like Arrival" in await ana.say("anything along those lines near Old Town tomorrow")


async def test_a_named_film_that_cannot_be_picked_has_its_times_listed(bot):
    heard = await bot.person().say("Knives Out near Old Town tomorrow at 6am")
    assert heard[0].text.startswith("Knives Out, tomorrow:") and len(heard) == 2


async def test_a_time_after_a_plan_moves_it_unless_another_outing_is_asked_for(ana):
    await ana.press("1")
    await ana.press("I'm going")
    assert "Near Old Town, Sunday" in await ana.say("and now something for Sunday")

    await ana.press("2")
    await ana.press("I'm going")
    assert "You have " in await ana.say("make it Monday")


async def test_two_that_are_named_are_compared_without_the_rest(bot):
    ana = bot.person()
    first, second, third = films(await ana.say("near Old Town tomorrow"))
    heard = await ana.say("which of those two is shorter, 2 or 3?")
    assert second in heard and third in heard and first not in heard
