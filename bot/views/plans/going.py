"""The plan, its reminder, and word of a change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.messages.reply import Button, Reply
from bot.store.people.plans import Plan
from bot.views.picks.card import book, directions
from bot.views.plans import journey
from bot.views.plans.calendar_file import calendar_file
from bot.views.wording import TONIGHT, bold, day_or_night, footnotes, length, press, say, text, trip, when
from engine.domain.answer import Recommendation
from engine.domain.listing import age_in_words
from engine.domain.party import Member
from engine.domain.programme import Programme, Showing
from engine.journeys import RoundTrip


@dataclass(frozen=True, slots=True)
class Travel:
    """What is known of one person's trip to one showing."""

    showing: Showing
    member: Member
    found: Recommendation
    way: RoundTrip
    programme: Programme
    before: Plan | None = None  # The film that they come straight from.


def going(plan: Plan, travel: Travel, remind_at: datetime, replaced: Sequence[Plan], now: datetime) -> Reply:
    showing, day = travel.showing, day_or_night(remind_at, now)
    details = journey.details(travel.way, showing)
    reply = say(
        f"You are going to {_what(plan, now)}. I have not booked it for you.",
        *(f"That replaces {_what(old, now)}." for old in replaced),
        _leaving(travel, now),
        details and f"{details}\n",
        f"I'll remind you {f'{day} ' * bool(day)}at {remind_at:%H:%M}. Open this file to add it to your calendar."
        if remind_at > now
        else "Open this file to add it to your calendar.",
        _footnotes(travel),
        buttons=[
            journey.next_showing(travel.way, now),
            [book(showing), directions(plan.cinema, travel.member.mode)],
            [_not_going(plan)],
        ],
    )
    return replace(reply, file=calendar_file(plan, showing.booking_url, now))


def already_going(plan: Plan, now: datetime) -> Reply:
    return say(f"I already have you down for {_what(plan, now)}.", buttons=[[_not_going(plan)]])


def called_off(plan: Plan | None) -> Reply:
    done = f"All right, {bold(plan.ref.title)} is off, and so is its reminder." if plan else "That plan is off."
    return say(done, buttons=[[TONIGHT]])


def reminder(plan: Plan, travel: Travel, stale_for: timedelta | None, now: datetime) -> Reply:
    showing = travel.showing
    return say(
        _soon(plan, now),
        _leaving(travel, now),
        "It has sold out, so I hope that you have your ticket." if showing.sold_out else None,
        None if stale_for is None else f"My listings are {age_in_words(stale_for)} old, so check that it is still on.",
        journey.details(travel.way, showing),
        _footnotes(travel),
        buttons=[
            journey.next_showing(travel.way, now),
            [None if showing.sold_out else book(showing), directions(plan.cinema)],
            [_not_going(plan)],
        ],
        alert=True,
    )


def unchecked_reminder(plan: Plan, now: datetime) -> Reply:
    doubt = "I could not check that it is still on."
    return say(_soon(plan, now), doubt, buttons=[[directions(plan.cinema), _not_going(plan)]], alert=True)


def withdrawn(plan: Plan, others: Sequence[Showing], programme: Programme, now: datetime) -> Reply:
    offer, buttons = _other_times(plan, others, programme, now)
    return say(
        f"{text(plan.cinema.name)} no longer lists {bold(plan.ref.title)}, {when(plan.local_start, now)}, so I have "
        "called that plan off. If you have a ticket, check with them before you set off.",
        offer,
        footnotes((), programme.credits),
        buttons=[*buttons, [TONIGHT]],
        alert=True,
    )


def sold_out(plan: Plan, others: Sequence[Showing], programme: Programme, now: datetime) -> Reply:
    offer, buttons = _other_times(plan, others, programme, now)
    return say(
        f"{_what(plan, now)} has sold out. If you have your ticket, all is well.",
        offer,
        footnotes((), programme.credits),
        buttons=[*buttons, [_not_going(plan)]],
        alert=True,
    )


def _other_times(
    plan: Plan, others: Sequence[Showing], programme: Programme, now: datetime
) -> tuple[str | None, list[list[Button]]]:
    if not others:
        return None, []
    times = [when(one.starts, now) for one in others]
    buttons = [[press(time, "pick", one.id) for time, one in zip(times, others, strict=True)]]
    if others[0].cinema_id == plan.cinema.id:
        return f"They have it at other times: {', '.join(times)}.", buttons
    places = [f"{when(one.starts, now)} at {text(programme.cinemas[one.cinema_id].name)}" for one in others]
    return f"It is on nearby: {'; '.join(places)}.", buttons


def _what(plan: Plan, now: datetime) -> str:
    return f"{bold(plan.ref.title)}, {when(plan.local_start, now)} at {text(plan.cinema.name)}"


def _soon(plan: Plan, now: datetime) -> str:
    left = length(round((plan.starts.timestamp() - now.timestamp()) / 60))
    return f"{bold(plan.ref.title)} starts in {left}, at {plan.local_start:%H:%M}, at {text(plan.cinema.name)}."


def _leaving(travel: Travel, now: datetime) -> str | None:
    """It names the place, which may be an old one, or their home."""
    if (place := travel.member.request.place) is None:
        return None
    if travel.before and travel.before.cinema.id == travel.showing.cinema_id:
        return f"It follows {bold(travel.before.ref.title)}, at the same cinema."
    if late := journey.too_late(travel.way, travel.showing, travel.programme, now):
        return f"From {text(place.name)}, {late[0].lower()}{late[1:]}"
    if real := travel.way.journey_there:
        return f"Leave {text(place.name)} by {journey.leave_by(real, travel.showing)} ({journey.travel_time(real)})."
    if not travel.found.picks:
        return None
    pick = travel.found.picks[0]
    return f"Leave {text(place.name)} by {pick.leave_by:%H:%M} ({trip(pick.travel_minutes, pick.mode)})."


def _footnotes(travel: Travel) -> str | None:
    place, found = travel.member.request.place, journey.with_footnotes(travel.found, travel.way)
    return footnotes(found.notes, (*found.credits, place.credit)) if place and (found.picks or found.credits) else None


def _not_going(plan: Plan) -> Button:
    return press("Not going after all", "not-going", plan.showing_id)
