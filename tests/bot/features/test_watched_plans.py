"""A film club edits its file after somebody has made a plan. It is Friday at 17:00."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.store.people.plans import save_plan
from tests.support.conversations import LARKHAVEN, serving

PLANNED = "Rex,51.53,-0.10,Alien,2025-01-25,19:30,15,"
ELSEWHERE = "Quay,51.50,-0.30,Heat,2025-01-25,20:00,15,"


class Club:
    def __init__(self, path):
        self.path = path

    def write(self, *rows):
        self.path.write_text("\n".join(["cinema,lat,lon,title,date,time,certificate,notes", ELSEWHERE, *rows]))

    async def relist(self, *rows):
        self.write(*rows)
        return await self.refreshed()

    async def refreshed(self, edit=None):
        await self.bot.refresh(edit)
        await self.bot.wait()
        return self.ana.news()

    async def on_sunday(self):
        """What is said after the film, and whether it counts as seen."""
        await self.bot.wait(days=1, hours=19)
        return self.ana.news(), bool(await self.ana.stored("viewings"))


@pytest.fixture
async def club(tmp_path):
    club = Club(tmp_path / "club.csv")
    club.write(PLANNED)
    settings = {"showtimes": "file", "showings_file": str(club.path), "area": "51.51,-0.13,20,GB"}
    async with serving(replace(LARKHAVEN, name=str(tmp_path)), **settings) as club.bot:
        club.ana = club.bot.person()
        await club.ana.tap(f"going:{club.bot.showings('Alien')[0].id}")
        yield club


async def test_a_move_is_told_at_the_refresh_that_shows_it_and_only_then(club):
    heard = await club.relist(PLANNED.replace("19:30", "18:00"))
    assert "no longer lists Alien, tomorrow 19:30" in heard
    assert heard.labels[0] == "tomorrow 18:00"
    await club.bot.restart()
    assert not await club.refreshed()
    assert not await club.ana.stored("jobs")


async def test_two_workers_tell_of_a_full_house_once_and_keep_the_plan(club):
    club.write(f"{PLANNED}Sold out", PLANNED.replace("19:30", "21:45"))
    second = replace(club.bot.wired.refresher)
    await second.refresh_if_due()
    heard = await club.refreshed()
    assert (len(heard), heard.labels) == (1, ["tomorrow 21:45", "Not going after all"])
    assert "has sold out" in heard
    second.expire()
    await second.refresh_if_due()
    await club.bot.restart()
    assert not await club.refreshed()
    assert await club.ana.stored("plans")


@pytest.mark.parametrize("rows", [[], [f"{PLANNED}CANCELLED"]])
async def test_a_venues_only_showing_is_called_off_and_never_asked_about(club, rows):
    assert "called that plan off" in await club.relist(*rows)
    heard, seen = await club.on_sunday()
    assert not (heard or seen)


async def test_a_showing_cancelled_while_the_bot_was_down_is_not_counted_as_seen(club):
    club.write(f"{PLANNED}CANCELLED")
    # No job may fall due before the listings are read, as none is handled before them after a start.
    refresher, down = club.bot.wired.refresher, timedelta(days=1, hours=18)
    refresher.clock = lambda: club.bot.clock() + down
    await club.bot.refresh()
    await club.bot.wait(seconds=down.total_seconds())
    assert not club.ana.news()
    assert not await club.ana.stored("viewings")


async def test_a_row_tidied_away_after_the_film_was_still_seen(club):
    club.write()
    club.bot.clock.advance(timedelta(days=1, hours=18))
    assert "How was Alien?" in await club.refreshed()


async def test_news_waits_for_the_morning_and_is_dropped_if_put_right(club):
    await club.bot.skip_to("23:00")
    assert not await club.relist()
    assert not await club.relist(PLANNED)
    await club.bot.skip_to("08:00")
    assert not club.ana.news()
    assert await club.ana.stored("plans")


async def test_news_from_the_night_comes_at_eight(club):
    await club.bot.skip_to("02:00")
    assert not await club.relist()
    await club.bot.skip_to("08:00")
    assert "no longer lists" in club.ana.news()


async def test_news_of_that_nights_showing_does_not_wait(club):
    await club.relist(PLANNED, "Rex,,,Jaws,2025-01-25,00:30,15,")
    await club.ana.tap(f"going:{club.bot.showings('Jaws')[0].id}")
    await club.bot.skip_to("22:30")
    assert "no longer lists Jaws" in await club.relist(PLANNED)


async def test_a_typing_slip_a_lost_file_or_a_new_name_calls_nothing_off(club):
    assert not await club.relist(PLANNED.replace("19:30", "19:3O"))
    assert not await club.relist(PLANNED.replace("Rex", "The Regal"))
    club.path.unlink()
    assert not await club.refreshed()
    heard, seen = await club.on_sunday()
    assert "How was Alien?" in heard
    assert seen


async def test_a_slip_in_another_films_row_hides_nothing(club):
    assert "no longer lists" in await club.relist("Rex,51.53,-0.10,Jaws,soon,19:30,15,")


def dated(days_ago):
    def edit(feed):
        coverage = [replace(one, as_of=one.as_of - timedelta(days=days_ago)) for one in feed.coverage]
        return replace(feed, coverage=tuple(coverage))

    return edit


async def test_listings_older_than_the_plan_call_nothing_off(club):
    club.write()
    assert not await club.refreshed(dated(1))


async def test_the_reminder_warns_of_old_listings(club):
    await club.refreshed(dated(5))
    await club.bot.wait(days=1, hours=1, minutes=31)
    assert "listings are 6 days old" in club.ana.news()


async def test_other_times_have_no_stricter_terms_and_may_be_nearby(club):
    heard = await club.relist(
        "Rex,51.53,-0.10,Alien,2025-01-25,20:00,18,",
        "Rex,,,Alien,2025-01-25,20:30,15,Members only",
        "Lux,51.52,-0.10,Alien,2025-01-25,21:00,15,",
    )
    assert "It is on nearby: tomorrow 21:00 at Lux." in heard


async def test_a_plan_that_names_no_source_is_watched_too(club):
    """Those of the first release do not."""
    (row,) = await club.ana.stored("plans")
    await club.bot.database.transact(save_plan, row["user_id"], replace(row["plan"], listed_by={}))
    assert not await club.refreshed()
    assert "no longer lists" in await club.relist()


async def test_a_title_that_is_read_better_later_does_not_call_its_plan_off(club):
    strand = "Rex,51.53,-0.10,Owls: Marrow,2025-01-26,19:30,15,"
    await club.relist(PLANNED, strand)
    await club.ana.tap(f"going:{club.bot.showings('Owls: Marrow')[0].id}")
    assert not await club.relist(PLANNED, strand, "Quay,51.50,-0.30,Marrow,2025-01-26,20:00,15,")
    assert len(club.bot.showings("Marrow")) == 2
