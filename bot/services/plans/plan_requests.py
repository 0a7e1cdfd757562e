"""Answers "what am I seeing?", "move it to Sunday" and "cancel Saturday's"."""

from dataclasses import replace
from datetime import timedelta

from bot.messages.reply import Reply
from bot.services.answering import own_member
from bot.services.plans.planning import call_off, other_times
from bot.services.turn import Turn
from bot.store.people.dialogues import Focus, SubjectIds
from bot.store.people.plans import Plan, plans_of
from bot.views.plans import overview as view
from engine.domain.cinema_day import cinema_day
from engine.domain.request import Window, bounds
from engine.identity.titles import loose_key
from engine.language.change import Change, Intent, Nudge
from engine.language.time.follow_up_times import next_window
from engine.language.time.when import UnclearTimeError

ABOUT_PLANS = (Intent.PLANS, Intent.CHANGE_PLAN, Intent.CANCEL_PLAN)
TIMES_OFFERED = 6
_A_MINUTE = timedelta(minutes=1)


async def answer_about_plans(turn: Turn, change: Change) -> list[Reply]:
    """Nothing is cancelled unless exactly one plan fits the film, cinema or time that is named, or is in view.

    Gives nothing for a new time when there is no plan to move, as that changes the search.
    """
    stored = await turn.services.database.read(plans_of, turn.event.user_id)
    upcoming = sorted((plan for plan in stored if plan.ends > turn.now), key=lambda plan: plan.starts)
    if not upcoming:
        return [] if change.intent is Intent.CHANGE_PLAN and change.when else [view.NONE]
    meant = [plan for plan in upcoming if _fits(turn, plan, change)]
    is_specific = change.wishes.titles or change.wishes.cinemas or change.when or change.window
    focus = turn.dialogue.focus
    in_view = [plan for plan in meant if focus.planned and focus.film and plan.showing_id == focus.film.showing]
    if in_view and change.intent is not Intent.PLANS and not (is_specific and change.intent is Intent.CANCEL_PLAN):
        meant = in_view
    if len(meant) == 1 and change.intent is Intent.CANCEL_PLAN and (is_specific or in_view):
        call_off(turn, meant[0])
        turn.remember(shown=(), focus=Focus())
        return [view.cancelled(meant[0], turn.now)]
    if len(meant) == 1 and change.intent is Intent.CHANGE_PLAN:
        return [await offer_other_times(turn, meant[0], change)]
    heading = "Your plans:" if change.intent is Intent.PLANS else "Which one?" if len(meant) > 1 else "This one?"
    only = Focus(SubjectIds(meant[0].film_id, meant[0].showing_id), planned=True) if len(meant) == 1 else Focus()
    turn.remember(shown=tuple(plan.showing_id for plan in meant or upcoming), focus=only)
    return [view.plans(meant or upcoming, turn.now, heading if meant else "No plan of yours fits that. You have:")]


async def offer_other_times(turn: Turn, plan: Plan, change: Change) -> Reply:
    """The plan stands until one of them is chosen."""
    member, window = await own_member(turn), _new_time(turn, plan, change)
    others = other_times(turn, plan, member, TIMES_OFFERED, window)
    missed = None if others else window
    if all(one.cinema_id != plan.cinema.id for one in others):  # A little earlier or later may beat another cinema.
        day = Window(*cinema_day(bounds(window, turn.now)[0])) if window else None
        around = other_times(turn, plan, member, TIMES_OFFERED, day) or other_times(turn, plan, member, TIMES_OFFERED)
        others = list(dict.fromkeys([*others, *around]))[:TIMES_OFFERED]
    turn.remember(shown=tuple(showing.id for showing in others), focus=Focus())
    return view.other_times(plan, others, missed, turn.snapshot.programme, turn.now)


def _fits(turn: Turn, plan: Plan, change: Change) -> bool:
    wishes, moves = change.wishes, change.intent is Intent.CHANGE_PLAN
    titles = {loose_key(title) for title in wishes.titles}
    films = {film.id for title in wishes.titles for film in turn.snapshot.films.search(title)}
    if titles and loose_key(plan.ref.title) not in titles and plan.film_id not in films:
        return False
    if wishes.cinemas and not moves and wishes.cinemas.isdisjoint({plan.cinema.name, plan.cinema.chain}):
        return False
    if moves:
        return plan.starts > turn.now
    if (window := _time_said(turn, plan, change)) is None:
        return not change.time_problem
    spans = (bounds(day, min(turn.now, plan.local_start)) for day in window.days or [window])
    return any(earliest <= plan.starts <= latest for earliest, latest in spans)


def _time_said(turn: Turn, plan: Plan, change: Change) -> Window | None:
    """A clock time with no day is on the plan's own day."""
    if not (change.when or change.window):
        return None
    try:
        return next_window(Window(*cinema_day(plan.local_start)), change, turn.now)
    except UnclearTimeError:
        return None


def _new_time(turn: Turn, plan: Plan, change: Change) -> Window | None:
    opens, closes = cinema_day(plan.local_start)
    later, earlier = Window(plan.starts + _A_MINUTE, closes), Window(opens, plan.starts - _A_MINUTE)
    nudged = later if Nudge.LATER in change.nudges else earlier if Nudge.EARLIER in change.nudges else None
    said = _time_said(turn, plan, change)
    if (
        said
        and said.earliest_start
        and said.latest_start
        and said.earliest_start <= plan.starts < closes < said.latest_start
    ):
        return replace(said, earliest_start=closes + _A_MINUTE)  # "Move Saturday's to Sunday" names both days.
    return said or nudged
