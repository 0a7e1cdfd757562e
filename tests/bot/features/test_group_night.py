import re

import pytest

from bot.store.parties import find_night
from engine.domain.listing import Access
from engine.domain.place import Mode, Point
from engine.travel import estimate_minutes

PRIVATE = re.compile(r"leave by|\bmin (walk|by|drive)|of 5|rated|You sound|sad|no horror|bike|on foot|age \d|\d\.\d{3}")


class Group:
    def __init__(self, bot, size):
        self.bot, self.chat = bot, bot.telegram.group()
        self.members = [bot.person(f"<b>Pal{number}") for number in range(size)]
        self.host = self.members[0].inside(self.chat)

    async def join(self, member, answer):
        await member.inside(self.chat).press("Join")
        return await member.say(answer)

    async def gather(self, *answers, asking="/tonight after 8"):
        await self.host.say(asking)
        for member, answer in zip(self.members, answers, strict=False):
            assert "You are in" in await self.join(member, answer)
        return await self.host.press("Find showings")

    async def options(self):
        night = await self.bot.database.read(find_night, self.bot.now, chat_id=self.chat.id)
        board = self.bot.edition.recommender.board
        assert night.options
        return [board.showings[board.row_of[id]] for id in night.options]

    async def vote(self, member, option, poll=None):
        return await self.members[member].inside(self.chat).vote(option, poll)


@pytest.mark.parametrize("size", [2, 20])
async def test_a_night_is_settled_on_what_suits_everyone_and_shows_nothing_of_anyone(any_city, size):
    bot, group = any_city, Group(any_city, size)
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
        film, cinema = bot.edition.programme.films[showing.film_id], bot.edition.programme.cinemas[showing.cinema_id]
        assert film.id != seen.id
        assert "horror" not in film.genres
        assert showing.certificate.minimum_age <= 15
        assert showing.starts.hour >= 20 or showing.starts.hour < 4
        assert estimate_minutes(points[1].km_to(cinema.point), Mode.WALK) <= 30

    await bot.restart()
    for member in range(size - 1):
        assert not await group.vote(member, 1)
    settled = await group.vote(size - 1, 1)
    assert f"Settled:\n{bot.edition.programme.films[options[1].film_id].title}" in settled
    await ben.inside(group.chat).press("When do I leave?")
    assert "leave by" in ben.news()

    said = "\n".join(f"{m.text} {m.poll} {m.labels}" for m in group.chat.history)
    assert not PRIVATE.search(said)
    assert "<b>Pal0 is in" in said
    assert len(group.chat.history) < 20


async def test_the_group_cannot_tell_whose_limit_left_nothing(bot):
    said = set()
    for answers in (
        ["Old Town", "Saltmarsh, walking"],
        ["Old Town, with my 3 year old, no animation, no romance", "Old Town"],
    ):
        said.add((await Group(bot, 2).gather(*answers)).text)
    (text,) = said
    assert "nothing from 20:00 that works for everyone" in text


async def test_the_next_day_keeps_the_time_and_moves_once_for_a_double_tap(bot):
    group = Group(bot, 2)
    assert "nothing" in await group.gather("Old Town", "Old Town", asking="/tonight before 5:12pm")
    assert "Both of you" in await group.host.double_tap("Try the next day")
    assert all(
        f"{showing.starts:%a %H:%M}" <= "Sat 17:12" and showing.starts.day == 25 for showing in await group.options()
    )


async def test_each_members_own_limits_hold_whatever_the_group_asks(bot):
    group = Group(bot, 3)
    await group.members[0].tap("cinemas:excluded")
    await group.members[0].say("Orbit")
    await group.members[1].tap("set:access:No flashing lights:on")
    await group.gather("Old Town", "Old Town, not before 6pm", "Old Town, out by 10pm", asking="/tonight at Orbit")
    for showing in await group.options():
        assert not showing.cinema_id.startswith("orbit")
        assert Access.NO_FLASHING in showing.access
        assert 18 * 60 <= showing.starts.hour * 60 + showing.starts.minute <= 22 * 60 - showing.runtime_minutes


async def test_one_person_gets_no_picks_in_the_group(bot):
    assert "at least two" in await Group(bot, 1).gather("Old Town")


async def test_a_tie_or_a_slow_voter_is_settled_with_a_tap(bot):
    group = Group(bot, 3)
    await group.gather(*["Old Town"] * 3)
    first = (await group.options())[0]
    assert "still open" in await group.host.press("Find showings")
    assert "Nobody has voted" in await group.host.press("Settle it now")
    await group.vote(0, 2)
    await group.vote(1, 0)
    heard = await group.host.double_tap("Settle it now")
    assert heard.text.count("Settled") == 1
    assert bot.edition.programme.films[first.film_id].title in heard


async def test_a_latecomer_ends_the_poll_and_votes_in_the_old_one_do_not_count(bot):
    group = Group(bot, 3)
    details, old = await group.gather("Old Town", "Old Town")
    await group.join(group.members[2], "Harbourside")
    assert "that poll is off" in group.host.news()
    assert "All 3 of you" in await group.host.press("Find showings")
    assert not [message for member in range(3) for message in await group.vote(member, 0, old)]
    assert "closed" in await group.host.press("Settle it now", details)
    assert await group.options()


async def test_a_vote_for_a_showing_that_has_started_offers_others(bot):
    group = Group(bot, 2)
    await group.gather("Old Town", "Old Town")
    await bot.skip_to((await group.options())[0].starts)
    await group.vote(0, 0)
    assert "Find others" in (await group.vote(1, 0)).labels


async def test_a_member_who_is_forgotten_leaves_the_night_and_the_poll_goes_on(bot):
    group = Group(bot, 3)
    await group.gather("Harbourside", "Old Town", "Old Town")
    await group.members[0].say("/forget")
    await group.members[0].press("Delete everything")
    await group.vote(1, 0)
    assert "Settled" in await group.vote(2, 0)
    assert "Both of you" in await group.members[1].inside(group.chat).press("Find showings")


async def test_joining_in_steps_by_edit_from_a_saved_place_and_dropping_out(bot):
    group = Group(bot, 2)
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
    group = Group(bot, 2)
    await group.gather("Old Town", "Old Town")
    await bot.skip_to("05:00")
    assert not await group.members[0].stored("guests")
    assert "night is over" in await group.host.press("Find showings")
    await group.host.press("Join")
    assert "night is over" in group.members[0].news()


async def test_private_commands_and_buttons_show_nothing_in_a_group(bot):
    group = Group(bot, 1)
    await group.members[0].say("/rate Whiplash 5")
    for command in ("/taste", "/export", "/settings", "/watchlist", "/forget"):
        assert "private" in await group.host.say(command)
    assert "out of date" in await group.host.tap("export:")
