"""From "I'm going" to the door: a calendar file, and a reminder of when to leave."""

from datetime import timedelta

from bot.features import afterwards
from bot.features.answering import own_member
from bot.features.cards import appraise, showing_of
from bot.features.turn import Feature, Turn
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store.associations import PICK, associate, dissociate
from bot.store.plans import Plan, drop_plan, load_plan, plans_of, save_plan
from bot.store.usage import Use, count_use
from bot.store.viewings import unsee_if_assumed
from bot.views import going as view
from engine.domain.answer import Recommendation
from engine.domain.mood import Association
from engine.domain.programme import Showing
from engine.language.days import cinema_day, elapse
from engine.stages.context import context_of

feature = Feature()

REMINDER = "leave"
NOTICE_MINUTES = 10  # Before the time to leave.
NOTICE_WITHOUT_A_PLACE_MINUTES = 60  # Before the start.
UNKNOWN_LENGTH_MINUTES = 150
TOO_LATE_TO_REMIND = timedelta(minutes=5)  # Before the start.
HARMLESS_OVERLAP = timedelta(minutes=30)  # End times are approximate, and the next film starts with adverts.


@feature.button("going")
async def going(turn: Turn) -> list[Reply]:
    showing, board = showing_of(turn, turn.event.text), turn.edition.recommender.board
    earlier = await turn.services.database.read(plans_of, turn.event.user_id)
    if same := [plan for plan in earlier if plan.showing_id == showing.id]:
        return [view.already_going(same[0], turn.now)]
    film, cinema = board.programme.films[showing.film_id], board.programme.cinemas[showing.cinema_id]
    member, found = await appraise(turn, showing, but_posts_from="x")  # X's terms forbid keeping what its posts show.
    context = dict(found.context or context_of(member.request, showing.starts, cinema.point, None))
    ends = board.end_of(board.row_of[showing.id]) or elapse(showing.starts, UNKNOWN_LENGTH_MINUTES)
    plan = Plan(showing.id, film.id, film.ref, cinema, showing.starts, ends, context)

    replaced = [old for old in earlier if old.starts > turn.now and _clash(old, plan)]
    for old in replaced:
        _call_off(turn, old)
    turn.save(save_plan, plan)
    turn.save(associate, PICK, [Association(member.viewer.id, film.id, member.request.mood.emotions)])
    if all(old.film_id != film.id for old in replaced):
        turn.commit(count_use, Use.TAKEN, turn.now)
    afterwards.arrange(turn, plan)

    if found.picks:
        remind_at = elapse(found.picks[0].leave_by, -NOTICE_MINUTES)
    else:
        remind_at = elapse(showing.starts, -NOTICE_WITHOUT_A_PLACE_MINUTES)
    if remind_at > turn.now:
        turn.schedule(REMINDER, remind_at, showing.id)
    return [view.going(plan, showing, member, found, remind_at, replaced, turn.now)]


@feature.button("not-going")
async def not_going(turn: Turn) -> list[Reply]:
    if plan := await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text):
        _call_off(turn, plan)
    return [view.called_off(plan)]


@feature.on(Trigger.JOB, REMINDER)
async def remind(turn: Turn) -> list[Reply]:
    plan = await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text)
    if plan is None or plan.starts - turn.now < TOO_LATE_TO_REMIND:
        return []
    since = cinema_day(plan.local_start)[0]
    listed = [s for s in turn.edition.programme.showings if s.cinema_id == plan.cinema.id and s.starts >= since]
    if not listed:  # The cinema's listings are missing, which says nothing about this showing.
        return [view.unchecked_reminder(plan, turn.now)]
    if showing := _same_showing(plan, listed):
        member, found = await own_member(turn), Recommendation()
        if member.request.place:
            found = await turn.edition.recommender.appraise([member], showing.id, turn.now)
        return [view.reminder(plan, showing, member, found, turn.now)]
    _call_off(turn, plan)
    others = [s for s in listed if s.film_id == plan.film_id and s.starts > turn.now and not s.sold_out]
    return [view.withdrawn(plan, sorted(others, key=lambda showing: abs(showing.starts - plan.starts)), turn.now)]


def _clash(one: Plan, other: Plan) -> bool:
    overlap = min(one.ends, other.ends) - max(one.starts, other.starts)
    return one.film_id == other.film_id or overlap > HARMLESS_OVERLAP


def _same_showing(plan: Plan, listed: list[Showing]) -> Showing | None:
    """A move to another screen changes a showing's id, but not the plan."""
    same = [s for s in listed if s.starts == plan.starts and (s.film_id == plan.film_id or s.id == plan.showing_id)]
    return max(same, key=lambda showing: showing.id == plan.showing_id, default=None)


def _call_off(turn: Turn, plan: Plan) -> None:
    turn.save(drop_plan, plan.showing_id)
    turn.save(dissociate, PICK, plan.film_id)
    turn.save(unsee_if_assumed, plan.film_id, plan.starts)
    turn.unschedule(REMINDER, plan.showing_id)
    turn.unschedule(afterwards.QUESTION, plan.showing_id)
