"""From "I'm going" to the door: a calendar file, and a reminder of when to leave."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.features import afterwards
from bot.features.cards import appraise, showing_of
from bot.features.turn import Feature, Turn
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store.associations import PICK, associate, dissociate
from bot.store.plans import Plan, drop_plan, load_plan, save_plan
from bot.store.usage import Use, count_use
from bot.views import going as view
from engine.domain.mood import Association
from engine.domain.programme import Showing
from engine.stages.context import context_of

feature = Feature()

REMINDER = "leave"
NOTICE = timedelta(minutes=10)  # Before the time to leave.
NOTICE_WITHOUT_A_PLACE = timedelta(hours=1)  # Before the start.
UNKNOWN_LENGTH = timedelta(hours=2, minutes=30)


@feature.button("going")
async def going(turn: Turn) -> list[Reply]:
    showing, board = showing_of(turn, turn.event.text), turn.edition.recommender.board
    if plan := await turn.services.database.read(load_plan, turn.event.user_id, showing.id):
        return [view.already_going(plan)]
    film, cinema = board.programme.films[showing.film_id], board.programme.cinemas[showing.cinema_id]
    member, found = await appraise(turn, showing, but_posts_from="x")  # X's terms forbid keeping what its posts show.
    context = dict(found.context or context_of(member.request, showing.starts, cinema.point, None))
    plan = Plan(showing.id, film.id, film.ref, cinema.id, cinema.name, cinema.zone, showing.starts, context)
    turn.save(save_plan, plan)
    turn.save(associate, PICK, [Association(member.viewer.id, film.id, member.request.mood.emotions)])
    turn.commit(count_use, Use.TAKEN, turn.now)

    leave_by = found.picks[0].leave_by if found.picks else None
    remind_at: datetime | None = leave_by - NOTICE if leave_by else showing.starts - NOTICE_WITHOUT_A_PLACE
    if remind_at and remind_at > turn.now:
        turn.schedule(REMINDER, remind_at, showing.id)
    else:
        remind_at = None
    ends = board.end_of(board.row_of[showing.id]) or showing.starts + UNKNOWN_LENGTH
    afterwards.arrange(turn, showing.id, ends)
    return [view.going(showing, film, cinema, ends, leave_by, remind_at, turn.now)]


@feature.button("not-going")
async def not_going(turn: Turn) -> list[Reply]:
    if plan := await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text):
        _call_off(turn, plan)
        turn.save(dissociate, PICK, plan.film_id)
    return [view.CALLED_OFF]


@feature.on(Trigger.JOB, REMINDER)
async def remind(turn: Turn) -> list[Reply]:
    plan = await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text)
    if plan is None or plan.starts <= turn.now:
        return []
    plan = replace(plan, starts=plan.starts.astimezone(ZoneInfo(plan.zone)))
    listed = [showing for showing in turn.edition.programme.showings if showing.cinema_id == plan.cinema_id]
    if showing := _same_showing(plan, listed):
        _, found = await appraise(turn, showing)
        return [view.reminder(plan, showing, found)]
    if not listed:  # The cinema's listings are missing, which says nothing about this showing.
        return [view.unchecked_reminder(plan)]
    _call_off(turn, plan)
    return [view.withdrawn(plan, [s for s in listed if s.film_id == plan.film_id and s.starts > turn.now], turn.now)]


def _same_showing(plan: Plan, listed: list[Showing]) -> Showing | None:
    """A move to another screen changes a showing's id, but not the plan."""
    same = [showing for showing in listed if showing.starts == plan.starts and showing.film_id == plan.film_id]
    return max(same, key=lambda showing: showing.id == plan.showing_id, default=None)


def _call_off(turn: Turn, plan: Plan) -> None:
    turn.save(drop_plan, plan.showing_id)
    turn.unschedule(REMINDER, plan.showing_id)
    turn.unschedule(afterwards.QUESTION, plan.showing_id)
