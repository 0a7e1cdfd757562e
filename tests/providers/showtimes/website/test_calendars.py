from datetime import timedelta

import pytest

from engine.domain.place import Point
from engine.errors import ProviderError
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from providers.showtimes.website.calendars import read_calendar
from tests.support.listings import NOW, shows
from tests.support.website import calendar, vevent

PLACED = "{}/ @ 51.53,-0.10"
HEAT = vevent("Heat", "DTSTART:20250126T190000Z")


async def test_a_weekly_night_keeps_its_hour_in_summer_and_honours_its_exceptions(site):
    weekly = vevent(
        "Alien",
        "DTSTART;TZID=Europe/London:20250314T193000",
        "RRULE:FREQ=WEEKLY;COUNT=5",
        "EXDATE;TZID=Europe/London:20250321T193000",
    )
    moved = vevent("Aliens", "RECURRENCE-ID:20250328T193000Z", "DTSTART:20250328T210000Z", uid="Alien")
    off = vevent("Alien", "RECURRENCE-ID:20250411T183000Z", "DTSTART:20250411T183000Z", "STATUS:CANCELLED")
    programme = understand(await (await site(calendar(weekly, moved, off), PLACED)).feed(), FilmIndex(), "GB")
    assert [(one.listed_title, f"{one.starts:%m-%d %H:%M}") for one in programme.showings] == [
        ("Alien", "03-14 19:30"),
        ("Aliens", "03-28 21:00"),
        ("Alien", "04-04 19:30"),
    ]


@pytest.mark.parametrize("line_end", ["\r", "\n", " \r\n", "\t\n"])
def test_any_line_end_will_do_and_a_folded_line_keeps_its_space(line_end):
    lines = ["BEGIN:VCALENDAR", "BEGIN:VEVENT", "SUMMARY:The \r\n Thing", "DTSTART:20250126T190000Z", "END:VEVENT"]

    (one,) = read_calendar(line_end.join([*lines, "END:VCALENDAR", ""]).encode(), NOW).listings

    assert (one.listing.title, one.listing.performances[0].starts.hour) == ("The Thing", 19)


def test_a_calendar_that_is_cut_short_is_refused_with_the_cause():
    with pytest.raises(ValueError, match="END for each BEGIN"):
        read_calendar(b"BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nSUMMARY:Heat\r\n", NOW)


async def test_an_endless_rule_moves_on_although_the_feed_never_changes(site):
    mock = await site(calendar(vevent("Up", "DTSTART:20200101T110000", "RRULE:FREQ=DAILY")), PLACED)
    assert shows(await mock.feed())[-1] == ("Up", "2025-04-23 11:00")
    assert shows(await mock.feed(NOW + timedelta(days=8)))[-1] == ("Up", "2025-05-01 11:00")


async def test_past_all_day_long_and_private_entries_are_not_showings(site):
    others = [
        vevent("Past", "DTSTART:20240126T190000Z"),
        vevent("All day", "DTSTART;VALUE=DATE:20250126"),
        vevent("Festival", "DTSTART:20250126T190000Z", "DTEND:20250129T190000Z"),
        vevent("Committee", "DTSTART:20250126T190000Z", "CLASS:PRIVATE"),
    ]
    feed = await (await site("\ufeff" + calendar(HEAT, *others), PLACED)).feed()
    assert (shows(feed), feed.problems) == ([("Heat", "2025-01-26 19:00")], ())


@pytest.mark.parametrize(
    "lines",
    [
        ["DTSTART:soon"],
        [],
        ["DTSTART:20250126T190000Z", "RRULE:FREQ=SECONDLY"],
        ["DTSTART:20250126T190000Z", "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"],
        ["DTSTART:20250126T190000Z", "RRULE:FREQ=DAILY;INTERVAL=0"],
        ["DTSTART:20250126T190000Z", "RRULE:often"],
    ],
)
async def test_a_faulty_entry_is_reported_and_costs_no_other(site, lines):
    feed = await (await site(calendar(vevent("Alien", *lines), HEAT), PLACED)).feed()
    assert (len(shows(feed)), feed.coverage[0].unread) == (1, ("Alien",))


async def test_the_place_link_and_synopsis_of_an_entry(site):
    story = "A thief and a detective circle each other in Los Angeles."
    lines = [
        f"DESCRIPTION:[et_pb_text]<p>{story}</p><p>Members only</p>",
        r"LOCATION:Quay Hall\, 1 Quay",
        "GEO:51.5;-0.2",
    ]
    feed = await (
        await site(calendar(vevent("Heat", "DTSTART:20250126T190000", "URL:https://a.example/1", *lines)))
    ).feed()
    (cinema,), (listing,) = feed.cinemas, feed.listings
    assert (cinema.name, cinema.address, cinema.point) == ("Quay Hall", "1 Quay", Point(51.5, -0.2))
    (one,) = listing.performances
    assert (listing.synopsis, one.notes, one.booking_url) == (story, "Members only", "https://a.example/1")


async def test_an_emptied_calendar_has_nothing_on_but_one_cut_short_is_a_failure(site):
    mock = await site(calendar("X-WR-CALNAME:Quay Film Club", HEAT), PLACED)
    assert (await mock.feed()).cinemas[0].name == "Quay Film Club"
    mock.pages["/"] = calendar()
    feed = await mock.feed(NOW + timedelta(hours=4))
    assert (feed.listings, len(feed.coverage), feed.notes) == ((), 1, ())
    with pytest.raises(ProviderError, match="cannot be read"):
        await (await site(calendar(HEAT)[:-30], PLACED)).feed()
