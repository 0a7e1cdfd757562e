import itertools
import re

import pytest

from engine.domain.listing import Access
from engine.domain.place import Cell, Mode, Point
from engine.travel import estimate_minutes
from tests.support.groups import GroupChat

PRIVATE = re.compile(r"leave by|\bmin (walk|by|drive)|of 5|rated|You sound|sad|no horror|bike|on foot|age \d|\d\.\d{3}")


@pytest.mark.parametrize("size", [2, 20])
async def test_a_night_is_settled_on_what_suits_everyone_and_shows_nothing_of_anyone(any_city, size):
    bot, group = any_city, GroupChat(any_city, size)
    ana, ben, *_ = group.members
    seen = bot.film(bot.city.film)
    await ana.say(f"/rate {seen.title} ({seen.year}) 5")
    await ben.tap("set:age_limit:Up to 15:on")
    lat, lon = bot.city.point
    points = [Point(round(lat + n * 0.0004, 4), round(lon - n * 0.0003, 4)) for n in range(size)]
    extras = [", by bike, no horror, so sad", ", walking", *[""] * size]
    heard = await group.gather(*(f"from {p.lat},{p.lon}{more}" for p, more in zip(points, extras, strict=False)))

    options = await group.options()
    assert len(heard[-1].poll) == len({showing.film_id for showing in options}) > 1
    for showing in options:
        film, cinema = bot.snapshot.programme.films[showing.film_id], bot.snapshot.programme.cinemas[showing.cinema_id]
        assert film.id != seen.id
        assert "horror" not in film.genres
        assert showing.certificate.minimum_age <= 15
        assert showing.starts.hour >= 20 or showing.starts.hour < 4
        assert estimate_minutes(points[1].km_to(cinema.point), Mode.WALK) <= 30

    await bot.restart()
    for member in range(size - 1):
        assert not await group.vote(member, 1)
    settled = await group.vote(size - 1, 1)
    assert f"Settled:\n{bot.snapshot.programme.films[options[1].film_id].title}" in settled
    await ben.inside(group.chat).press("When do I leave?")
    assert "leave by" in ben.news()

    said = group.transcript
    assert not PRIVATE.search(said)
    assert "<b>Pal0 is in" in said
    assert len(group.chat.history) < 20


async def test_the_group_cannot_tell_whose_limit_left_nothing(bot):
    said = set()
    for answers in (
        ["Old Town", "Saltmarsh, walking"],
        ["Old Town, with my 3 year old, no animation, no romance", "Old Town"],
    ):
        said.add((await GroupChat(bot, 2).gather(*answers)).text)
    (text,) = said
    assert "nothing from 20:00 that works for everyone" in text


async def test_the_next_day_keeps_the_time_and_moves_once_for_a_double_tap(bot):
    group = GroupChat(bot, 2)
    assert "nothing" in await group.gather("Old Town", "Old Town", asking="/tonight before 5:12pm")
    assert "Both of you" in await group.host.double_tap("Try the next day")
    assert all(
        f"{showing.starts:%a %H:%M}" <= "Sat 17:12" and showing.starts.day == 25 for showing in await group.options()
    )


async def test_each_members_own_limits_hold_whatever_the_group_asks(bot):
    group = GroupChat(bot, 3)
    await group.members[0].tap("cinemas:excluded")
    await group.members[0].say("Orbit")
    await group.members[1].tap("set:access:No flashing lights:on")
    await group.gather("Old Town", "Old Town, not before 6pm", "Old Town, out by 10pm", asking="/tonight at Orbit")
    for showing in await group.options():
        assert not showing.cinema_id.startswith("orbit")
        assert Access.NO_FLASHING in showing.access
        assert 18 * 60 <= showing.starts.hour * 60 + showing.starts.minute <= 22 * 60 - showing.runtime_minutes


async def test_one_person_gets_no_picks_in_the_group(bot):
    assert "at least two" in await GroupChat(bot, 1).gather("Old Town")


async def test_a_tie_or_a_slow_voter_is_settled_with_a_tap(bot):
    group = GroupChat(bot, 3)
    await group.gather(*["Old Town"] * 3)
    first = (await group.options())[0]
    assert "still open" in await group.host.press("Find showings")
    assert "Nobody has voted" in await group.host.press("Settle it now")
    await group.vote(0, 2)
    await group.vote(1, 0)
    heard = await group.host.double_tap("Settle it now")
    assert heard.text.count("Settled") == 1
    assert bot.snapshot.programme.films[first.film_id].title in heard


async def test_an_anonymous_poll_that_was_open_at_an_upgrade_is_settled_by_its_totals(bot):
    group = GroupChat(bot, 3)
    poll = (await group.gather(*["Old Town"] * 3))[-1].poll_state() | {"is_anonymous": True}
    second = bot.snapshot.programme.films[(await group.options())[1].film_id].title

    for totals in ([0, 1, 0], [1, 1, 0], [1, 2, 0]):
        assert "Settled" not in group.transcript
        options = [option | {"voter_count": count} for option, count in zip(poll["options"], totals, strict=True)]
        bot.telegram.push({"poll": poll | {"options": options}})
        await bot.settle()
    assert f"Settled:\n{second}" in group.transcript


async def test_a_latecomer_ends_the_poll_and_votes_in_the_old_one_do_not_count(bot):
    group = GroupChat(bot, 3)
    details, old = await group.gather("Old Town", "Old Town")
    await group.join(group.members[2], "Harbourside")
    assert "that poll is off" in group.host.news()
    assert "All 3 of you" in await group.host.press("Find showings")
    assert not [message for member in range(3) for message in await group.vote(member, 0, old)]
    assert "closed" in await group.host.press("Settle it now", details)
    assert await group.options()


async def test_a_vote_for_a_showing_that_has_started_offers_others(bot):
    group = GroupChat(bot, 2)
    await group.gather("Old Town", "Old Town")
    await bot.skip_to((await group.options())[0].starts)
    await group.vote(0, 0)
    assert "Find others" in (await group.vote(1, 0)).labels


async def test_a_member_who_is_forgotten_leaves_the_night_and_the_poll_goes_on(bot):
    group = GroupChat(bot, 3)
    await group.gather("Harbourside", "Old Town", "Old Town")
    await group.members[0].say("/forget")
    await group.members[0].press("Delete everything")
    await group.vote(1, 0)
    assert "Settled" in await group.vote(2, 0)
    assert "Both of you" in await group.members[1].inside(group.chat).press("Find showings")


async def test_joining_in_steps_by_edit_from_a_saved_place_and_dropping_out(bot):
    group = GroupChat(bot, 2)
    ana, ben = group.members
    await ben.save_home()
    await group.host.say("/tonight")
    assert "And where" in await group.join(ana, "no horror")
    assert "No cinema that I know" in await ana.share_location(48.85, 2.35)
    await ana.press("Change that")
    await ana.say("Northgate")
    assert "from Old Town" in await ana.edit("Old Town")
    await ben.inside(group.chat).press("Join")
    await ben.double_tap("Home")
    assert group.host.news().text.count("is in") == 1
    await ben.press("Drop out")
    assert "at least two" in await group.host.press("Find showings")


async def test_a_night_ends_with_its_evening_and_takes_the_places_with_it(bot):
    group = GroupChat(bot, 2)
    await group.gather("Old Town", "Old Town")
    await bot.skip_to("05:00")
    assert not await group.members[0].stored("guests")
    assert "night is over" in await group.host.press("Find showings")
    await group.host.press("Join")
    assert "night is over" in group.members[0].news()


async def test_private_commands_and_buttons_show_nothing_in_a_group(bot):
    group = GroupChat(bot, 1)
    await group.members[0].say("/rate Whiplash 5")
    for command in ("/taste", "/export", "/settings", "/watchlist", "/forget"):
        assert "private" in await group.host.say(command)
    assert "out of date" in await group.host.tap("export:")


async def test_repeated_questions_cannot_tell_two_places_in_one_cell_apart(bot):
    low, *_, high = Cell.around(Point(*bot.city.point)).corners
    cinemas, transcripts = list(bot.snapshot.programme.cinemas.values())[:2], set()
    for lat, lon in ((low.lat + 0.0002, low.lon + 0.0002), (high.lat - 0.0002, high.lon - 0.0002)):
        group = GroupChat(bot, 2)
        await group.gather("Old Town, by car", f"from {lat:.4f},{lon:.4f}, walking")
        for cinema, asked in itertools.product(cinemas, ("walking, within 9 minutes", "before 5:45pm")):
            await group.host.say(f"/tonight at {cinema.name}, {asked}")
            await group.host.press("Find showings")
        transcripts.add(group.transcript)
    (transcript,) = transcripts
    assert "Both of you can get to these" in transcript


async def test_only_a_member_sets_their_own_way_and_limit_of_travel(bot):
    group = GroupChat(bot, 2)
    await group.gather("Old Town", "Old Town", asking="/tonight tomorrow")
    usual = await group.options()
    assert "how far" in await group.host.say("/tonight tomorrow, walking, within 2 minutes")
    await group.host.press("Find showings")
    assert await group.options() == usual


@pytest.mark.parametrize("privately", ["/rate {} 5", "I have seen {}"])
async def test_a_film_that_the_group_names_is_offered_whoever_has_seen_it(bot, privately):
    group, title = GroupChat(bot, 2), bot.city.film
    await group.members[1].say(privately.format(title))
    heard = await group.gather("Old Town", f"Old Town, I've seen {title}", asking=f"/tonight {title}")
    assert f"1. {title}" in heard


async def test_the_group_is_not_shown_an_access_need(london):
    group = GroupChat(london, 2)
    await group.members[1].say("I'm deaf")
    await group.gather("Islington, within 60 min", "Hackney, within 60 min", asking="/tonight this weekend")
    assert all(Access.CAPTIONS in showing.access for showing in await group.options())
    await group.vote(0, 0)
    assert "Settled" in await group.vote(1, 0)
    assert not re.search("caption|hearing|signed", group.transcript)
    await group.members[1].inside(group.chat).press("When do I leave?")
    assert "captions" in group.members[1].news()


async def test_those_who_have_not_joined_neither_vote_nor_change_the_night(bot):
    group = GroupChat(bot, 4)
    await group.gather("Old Town", "Old Town")
    options, outsider = await group.options(), group.members[3].inside(group.chat)
    assert not [*await group.vote(2, 1), *await group.vote(3, 1)]
    assert "Nobody has voted" in await group.host.press("Settle it now")
    await group.vote(0, 1)
    assert "Only those who have joined" in await outsider.press("Settle it now")
    assert "Only those who have joined" in await outsider.say("/tonight 20 December")
    assert await group.options() == options
    assert not await group.vote(0, 0)  # A changed vote is still one.
    assert bot.snapshot.programme.films[options[0].film_id].title in await group.vote(1, 0)


async def test_a_later_night_keeps_only_the_places_of_those_who_agree(bot):
    group = GroupChat(bot, 3)
    mover, agrees, silent = group.members
    await group.gather(*["Old Town"] * 3)
    await group.host.say("/tonight sunday")
    assert "now Sunday" in silent.news()
    await group.host.say("/tonight sunday after 5")
    assert not silent.news()
    assert "You are in" in await agrees.press("Stay in")
    await bot.skip_to("05:00")
    assert [bool(await member.stored("guests")) for member in (mover, agrees, silent)] == [True, True, False]
