"""A plan's jobs, its other times, the plan before it, and calling it off."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta

from bot.services.plans.plan_changes import PLAN_CHANGED
from bot.services.turn import Turn
from bot.store.people.associations import PICK, dissociate
from bot.store.people.plans import Plan, drop_plan
from bot.store.people.viewings import unsee_if_assumed
from engine.domain.cinema_day import at, cinema_date, time_of_day
from engine.domain.listing import Access
from engine.domain.party import Member
from engine.domain.place import Place
from engine.domain.programme import Showing
from engine.domain.request import Request, Window, bounds
from engine.language.refine import needs

REMINDER = "leave"
QUESTION = "how-was-it"
OTHER_CINEMAS_KM = 5
LONGEST_BREAK = timedelta(hours=3)  # After longer, someone may have gone home between two films.


def call_off(turn: Turn, plan: Plan) -> None:
    turn.save(drop_plan, plan.showing_id)
    turn.save(dissociate, PICK, plan.film_id)
    turn.save(unsee_if_assumed, plan.film_id, plan.starts)
    for job in (PLAN_CHANGED, REMINDER, QUESTION):
        turn.unschedule(job, plan.showing_id)


def other_times(turn: Turn, plan: Plan, member: Member, most: int, window: Window | None = None) -> list[Showing]:
    """The nearest in time at the same cinema, or else at those near it. None has stricter terms than the plan's."""
    cinemas, asked = turn.snapshot.programme.cinemas, member.request
    wishes = replace(needs(asked.wishes), audiences=frozenset(filter(None, [plan.audience])))
    limits = tuple(map(needs, member.limits))
    member = replace(member, request=Request(asked.place, mode=asked.mode, wishes=wishes), limits=limits)
    others = [
        one
        for one in turn.snapshot.browser.usable(member, plan.film_id, window, turn.now)
        if one.id != plan.showing_id
        and (plan.minimum_age is None or (one.certificate and one.certificate.minimum_age <= plan.minimum_age))
        and (not plan.step_free or Access.WHEELCHAIR in one.access or Access.WHEELCHAIR not in plan.access)
        and cinemas[one.cinema_id].point.km_to(plan.cinema.point) <= OTHER_CINEMAS_KM
    ]
    others = [one for one in others if one.cinema_id == plan.cinema.id] or others
    usual = plan.local_start if window is None else _same_time_on(window, plan, turn)
    others.sort(key=lambda one: (len(plan.access - one.access), abs(one.starts - usual)))
    return sorted(others[:most], key=lambda one: one.starts)


def plan_before(plans: Iterable[Plan], showing: Showing) -> Plan | None:
    """The one that they will come straight from."""
    earlier = (plan for plan in plans if timedelta() <= showing.starts - plan.ends <= LONGEST_BREAK)
    return max((plan for plan in earlier if plan.film_id != showing.film_id), key=lambda plan: plan.ends, default=None)


@contextmanager
def coming_from(turn: Turn, plan: Plan | None) -> Iterator[None]:
    """Trips that are worked out meanwhile start at that plan's cinema."""
    place = turn.dialogue.request.place
    turn.ask_for(place=Place(plan.cinema.name, plan.cinema.point) if plan else place)
    try:
        yield
    finally:
        turn.ask_for(place=place)


def _same_time_on(window: Window, plan: Plan, turn: Turn) -> datetime:
    first_day = cinema_date(bounds(window, turn.now)[0])
    return at(first_day, time_of_day(plan.local_start), plan.local_start.tzinfo)
