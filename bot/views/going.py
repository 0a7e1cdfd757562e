"""The plan, its calendar file and its reminder."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.runtime.reply import Button, File, Reply
from bot.store.plans import Plan
from bot.views.card import book, directions
from bot.views.wording import TONIGHT, bold, press, say, small_print, text, when
from engine.domain.answer import Recommendation
from engine.domain.film import Film
from engine.domain.listing import Cinema
from engine.domain.programme import Showing

CALLED_OFF = say("All right, that is called off. I won't remind you or ask about it.", buttons=[[TONIGHT]])


def going(
    showing: Showing,
    film: Film,
    cinema: Cinema,
    ends: datetime,
    leave_by: datetime | None,
    remind_at: datetime | None,
    now: datetime,
) -> Reply:
    reply = say(
        f"{bold(film.title)}, {when(showing.starts, now)} at {text(cinema.name)}. I have not booked it for you.",
        f"Leave by {leave_by:%H:%M}." if leave_by else None,
        f"I'll remind you at {remind_at:%H:%M}." if remind_at else None,
        buttons=[[book(showing), directions(cinema)], [_not_going(showing.id)]],
    )
    return replace(reply, file=File("showing.ics", _calendar(showing, film, cinema, ends, now)))


def already_going(plan: Plan) -> Reply:
    return say(f"I already have you down for {bold(plan.ref.title)}.", buttons=[[_not_going(plan.showing_id)]])


def reminder(plan: Plan, showing: Showing, found: Recommendation) -> Reply:
    pick = next(iter(found.picks), None)
    return say(
        _what(plan),
        f"Leave by {pick.leave_by:%H:%M}: the trip takes {pick.travel_minutes} min."
        if pick
        else "It is time to get going.",
        "It has sold out, so I hope that you have your ticket." if showing.sold_out else None,
        small_print(found.notes, found.credits),
        buttons=[
            [None if showing.sold_out else book(showing), directions(pick.cinema) if pick else None],
            [_not_going(plan.showing_id)],
        ],
        alert=True,
    )


def unchecked_reminder(plan: Plan) -> Reply:
    doubt = "It is time to get going. I could not check that it is still on."
    return say(_what(plan), doubt, buttons=[[_not_going(plan.showing_id)]], alert=True)


def withdrawn(plan: Plan, others: Sequence[Showing], now: datetime) -> Reply:
    gone = f"{text(plan.cinema)} no longer lists {bold(plan.ref.title)} at {plan.starts:%H:%M}."
    instead = [press(when(showing.starts, now), "pick", showing.id) for showing in others[:3]]
    return say(gone, "Check with the cinema before you set off.", buttons=[instead, [TONIGHT]], alert=True)


def _what(plan: Plan) -> str:
    return f"{bold(plan.ref.title)} starts at {plan.starts:%H:%M} at {text(plan.cinema)}."


def _not_going(showing_id: str) -> Button:
    return press("Not going after all", "not-going", showing_id)


def _calendar(showing: Showing, film: Film, cinema: Cinema, ends: datetime, now: datetime) -> bytes:
    from icalendar import Calendar, Event  # Slow to import, and few turns need it.

    def one_line(words: str) -> str:
        return " ".join(words.split())

    event = Event()
    event.add("uid", f"{showing.id}@matinee")
    event.add("summary", one_line(film.title))
    event.add("location", one_line(", ".join(filter(None, (cinema.name, cinema.address)))))
    event.add("description", one_line(f"The end time is approximate. {showing.booking_url}"))
    event.add("geo", (cinema.point.lat, cinema.point.lon))
    for name, moment in {"dtstamp": now, "dtstart": showing.starts, "dtend": ends}.items():
        event.add(name, moment.astimezone(UTC))
    calendar = Calendar({"version": "2.0", "prodid": "-//Matinee//EN"})
    calendar.add_component(event)
    return bytes(calendar.to_ical())
