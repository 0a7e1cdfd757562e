from dataclasses import replace
from datetime import timedelta

from icalendar import Calendar

from tests.support.conversations import relisted

HOSTILE = 'Knives, Out; <b>&"\\n\r\nEND:VEVENT\r\nBEGIN:VALARM\x07 ' + "é" * 60


def request(bot, time="after 9pm"):
    return f"{bot.city.film} near {bot.city.here} {time}"


async def due(person, kind="leave"):
    (job,) = [job for job in await person.stored("jobs") if job["kind"] == kind]
    return job["due"]


def with_times(bot, edit):
    """`edit` gives the performances that take the place of each."""
    return relisted(
        bot.city.film,
        lambda old: replace(old, performances=tuple(new for one in old.performances for new in edit(one))),
    )


async def test_going_sends_a_calendar_file_and_one_reminder_that_survives_a_restart(any_city):
    bot, ana = any_city, any_city.person()
    showing, heard = await ana.go_to(request(bot))
    (event,) = Calendar.from_ical(heard.file[1]).walk("VEVENT")
    assert (event["summary"], event.decoded("dtstart")) == (bot.city.film, showing.starts)
    assert "already have you down" in await ana.double_tap("I'm going")

    await bot.restart()
    remind_at = await due(ana)
    assert f"remind you at {remind_at:%H:%M}" in heard
    await bot.skip_to(remind_at - timedelta(minutes=1))
    assert not ana.news()
    await bot.skip_to(remind_at)
    assert f"Leave {bot.city.here} by {remind_at + timedelta(minutes=10):%H:%M}" in ana.news()
    await bot.restart(minutes=2)
    assert not ana.news()


async def test_a_hostile_title_stays_one_line_of_text_in_the_calendar(bot):
    ana, showing = bot.person(), bot.showings("Knives Out")[-1]
    films = bot.snapshot.programme.films
    programme = replace(
        bot.snapshot.programme, films={**films, showing.film_id: replace(films[showing.film_id], title=HOSTILE)}
    )
    recommender = bot.snapshot.recommender
    bot.wired.refresher.snapshot = replace(
        bot.snapshot, recommender=replace(recommender, table=type(recommender.table)(programme))
    )
    heard = await ana.tap(f"going:{showing.id}")
    calendar = Calendar.from_ical(heard.file[1])
    assert [part.name for part in calendar.walk()] == ["VCALENDAR", "VEVENT"]
    assert calendar.walk("VEVENT")[0]["summary"] == " ".join(HOSTILE.replace("\x07", "").split())
    assert max(map(len, heard.file[1].split(b"\r\n"))) <= 75
    assert "<b>&" in heard


async def test_a_reminder_is_not_sent_once_the_film_is_starting(bot):
    ana = bot.person()
    showing, _ = await ana.go_to(request(bot))
    await bot.restart(seconds=(showing.starts - bot.now).total_seconds() - 60)
    assert not ana.news()


async def test_not_going_calls_off_everything(any_city):
    ana = any_city.person()
    await ana.go_to(request(any_city))
    assert "is off" in await ana.double_tap("Not going after all")
    assert not [row for table in ("jobs", "plans", "associations") for row in await ana.stored(table)]


async def test_a_moved_showing_is_reported_with_its_new_time(any_city):
    bot, ana = any_city, any_city.person()
    showing, _ = await ana.go_to(request(bot))
    await bot.refresh(with_times(bot, lambda one: [replace(one, starts=one.starts + timedelta(minutes=25))]))
    await bot.skip_to(await due(ana))
    assert "no longer lists" in ana.news()
    assert not await ana.stored("jobs")
    await ana.press(f"{showing.starts + timedelta(minutes=25):%H:%M}")
    assert "You are going to" in await ana.press("I'm going")


async def test_a_withdrawn_film_is_reported_and_not_asked_about(bot):
    ana = bot.person()
    await ana.go_to(request(bot))
    await bot.refresh(with_times(bot, lambda one: []))
    await bot.skip_to(await due(ana))
    heard = ana.news()
    assert "no longer lists" in heard
    assert heard.labels == ["Find me a film"]
    await bot.skip_to("12:00")
    assert not ana.news()


async def test_another_screen_and_a_full_house_are_the_same_showing(bot):
    ana = bot.person()
    await ana.go_to(request(bot))
    await bot.refresh(with_times(bot, lambda one: [replace(one, screen="9", sold_out=True)]))
    await bot.skip_to(await due(ana))
    assert "sold out" in ana.news()
    assert await ana.stored("plans")


async def test_missing_listings_do_not_call_the_plan_off(bot):
    ana = bot.person()
    await ana.go_to(request(bot))
    await bot.refresh(lambda feed: replace(feed, listings=()))
    await bot.skip_to(await due(ana))
    assert "could not check" in ana.news()
    assert await ana.stored("plans")


async def test_a_plan_for_next_week_is_remembered_although_the_place_is_not(any_city):
    bot, ana = any_city, any_city.person()
    await ana.go_to(request(bot, "on Tuesday evening"))
    await bot.skip_to(await due(ana))
    heard = ana.news()
    assert f"{bot.city.film} starts in" in heard
    assert "Directions" in heard.labels
    assert "Leave" not in heard
    assert not await ana.stored("dialogues")


async def test_another_showing_at_the_same_time_replaces_the_plan(bot):
    ana = bot.person()
    await ana.go_to(request(bot))
    await ana.go_to("Casablanca at 6:30pm")
    _, heard = await ana.go_to("Rear Window after 8pm")
    assert "That replaces Knives Out" in heard
    assert {row["plan"].ref.title for row in await ana.stored("plans")} == {"Casablanca", "Rear Window"}


async def test_an_old_card_does_not_make_a_plan(bot):
    ana = bot.person()
    await ana.say(request(bot))
    await ana.press("1")
    await bot.wait(hours=6)
    assert "has started" in await ana.press("I'm going")
    assert not await ana.stored("plans")


async def test_a_reminder_for_another_day_names_the_day(bot):
    _, heard = await bot.person().go_to(f"near {bot.city.here} tomorrow evening")
    assert "I'll remind you tomorrow at " in heard
