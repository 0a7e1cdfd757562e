"""The plans that someone has, and changing one."""

from collections.abc import Sequence
from datetime import datetime

from bot.messages.reply import Reply
from bot.store.people.plans import Plan
from bot.views.picks import request
from bot.views.picks.answer import to_five_minutes
from bot.views.wording import TONIGHT, bold, dotted, footnotes, in_rows, press, say, text, when
from engine.domain.programme import Programme, Showing
from engine.domain.request import Window

MOST_PLANS = 20
NONE = say("You have no plans. Tap I'm going on a film's card, and I'll keep it here.", buttons=[[TONIGHT]])
MY_PLANS = press("My plans", "plans")


def plans(upcoming: Sequence[Plan], now: datetime, heading: str = "Your plans:") -> Reply:
    lines, buttons = [], []
    for number, plan in enumerate(upcoming[:MOST_PLANS], 1):
        state = "under way" if plan.starts <= now else "sold out" if plan.sold_out else None
        out = f"out about {to_five_minutes(plan.ends.astimezone(plan.local_start.tzinfo)):%H:%M}"
        lines += [f"{number}. {bold(plan.ref.title)}", dotted(_time_and_place(plan, now), out, state)]
        change = press(f"Change {number}", "replan", plan.showing_id) if plan.starts > now else None
        buttons.append([change, press(f"Cancel {number}", "not-going", plan.showing_id)])
    more = f"\nAnd {len(upcoming) - MOST_PLANS} later." if len(upcoming) > MOST_PLANS else None
    return say(heading, "", *lines, more, buttons=buttons)


def cancelled(plan: Plan, now: datetime) -> Reply:
    return say(
        f"{bold(plan.ref.title)}, {_time_and_place(plan, now)}, is off, and so is its reminder.",
        "If you have booked, only the cinema can cancel your ticket.",
        buttons=[[press("Undo", "going", plan.showing_id) if plan.starts > now else None, MY_PLANS]],
    )


def other_times(
    plan: Plan, others: Sequence[Showing], missed: Window | None, programme: Programme, now: datetime
) -> Reply:
    """`missed` is the time that was asked for, if nothing is on then."""

    def label(showing: Showing) -> str:
        elsewhere = programme.cinemas[showing.cinema_id].name if showing.cinema_id != plan.cinema.id else None
        return dotted(when(showing.starts, now), elsewhere, *showing.labels[:2])

    stands = f"You have {bold(plan.ref.title)}, {_time_and_place(plan, now)}."
    nothing_then = f"I have no other showing of it nearby {request.times(missed, now)}. " if missed else ""
    choices = [press(label(showing), "going", showing.id) for showing in others]
    wide = any(showing.cinema_id != plan.cinema.id or showing.labels for showing in others)
    return say(
        stands,
        f"{nothing_then}Tap a time to move it:" if others else "I have no other showing of it nearby.",
        footnotes(programme.notes, programme.credits),
        buttons=[*in_rows(choices, 1 if wide else 2), [press("Cancel it", "not-going", plan.showing_id), MY_PLANS]],
    )


def _time_and_place(plan: Plan, now: datetime) -> str:
    start = when(plan.local_start, now)
    return f"{'today ' * start[0].isdigit()}{start} at {text(plan.cinema.name)}"
