"""/plans, and two films in a day."""

import re

from engine.language.change import Change, Intent, Nudge


async def plans(who):
    return sorted((row["plan"] for row in await who.stored("plans")), key=lambda plan: plan.starts)


async def test_a_plan_is_listed_moved_and_cancelled(any_city):
    ana, city = any_city.person(), any_city.city
    assert "no plans" in await ana.say("/plans")
    showing, _ = await ana.go_to(f"{city.film} near {city.here} tomorrow")
    assert f"1. {city.film}\ntomorrow {showing.starts:%H:%M}" in await ana.say("/plans")

    choices = await ana.press("Change 1")
    assert [plan.showing_id for plan in await plans(ana)] == [showing.id]
    assert "That replaces" in await ana.press(choices.labels[0])
    (moved,) = await plans(ana)
    assert (moved.film_id, moved.cinema.id) == (showing.film_id, showing.cinema_id) and moved.starts != showing.starts

    await ana.say("/plans")
    await ana.press("Cancel 1")
    assert not await plans(ana) and not await ana.stored("jobs")


async def test_two_films_are_planned_with_one_tap_and_the_second_starts_from_the_first(london):
    ana = london.person()
    await ana.say("near Islington tomorrow")
    await ana.say("/browse")
    assert "Two films, tomorrow" in await ana.press("Two films in a day")
    heard = await ana.press("Going to 1")
    first, second = await plans(ana)
    from_the_first = rf"It follows {first.ref.title}|Leave {first.cinema.name}"
    assert (
        first.ends < second.starts and "Leave Islington" in heard[0].text and re.search(from_the_first, heard[1].text)
    )

    await london.skip_to(first.ends.replace(minute=0))
    assert second.ref.title not in ana.news()


async def test_an_event_is_a_plan_with_a_reminder_and_is_not_rated(london):
    ana = london.person()
    await ana.save_home()
    await ana.say("/browse")
    await ana.press("Marathons")
    await ana.press("1")
    assert "You are going to The World of Wong Kar Wai" in await ana.press("Going:")
    await london.refresh()
    await london.wait(hours=30, minutes=20)
    assert "The World of Wong Kar Wai starts in" in ana.news()
    await london.wait(days=1)
    assert not ana.news() and not await ana.stored("viewings")


async def test_only_the_plan_that_is_named_is_cancelled_in_words_and_it_can_be_undone(london):
    ana = london.person()
    await ana.go_to("Nosferatu near Hackney tomorrow")
    assert "1. Nosferatu" in await ana.say("what am I seeing?")
    assert all(label.startswith("Sunday") for label in (await ana.say("move it to Sunday")).labels[:3])
    assert "No plan of yours fits" in await ana.say("cancel Conclave") and await plans(ana)
    assert "is off" in await ana.say("cancel Nosferatu") and not await plans(ana)
    assert "You are going to Nosferatu" in await ana.press("Undo")


async def test_the_plan_in_view_is_moved_or_cancelled_without_being_named(bot, read_as):
    ana, cancel = bot.person(), read_as(Change(intent=Intent.CANCEL_PLAN))
    await ana.go_to("Knives Out near Old Town tomorrow")
    assert "Tap a time to move it" in await ana.say(read_as(Change(nudges=frozenset({Nudge.LATER}))))
    assert "This one?" in await ana.say(cancel) and await plans(ana)
    assert "is off" in await ana.say(cancel) and not await plans(ana)


async def test_another_day_changes_the_search_when_there_is_no_plan_to_move(bot):
    ana = bot.person()
    await ana.say("Old Town")
    assert "Near Old Town, Sunday" in await ana.say("can we move it to Sunday")
