"""After "I'm going": a calendar file, word of any change, and a reminder of when to leave."""

import asyncio
from dataclasses import replace
from datetime import timedelta

from bot.features import afterwards
from bot.features.cards import appraise, showing_of
from bot.messages.event import Trigger
from bot.messages.reply import Reply
from bot.services.answering import own_member
from bot.services.plans.journeys import round_trip
from bot.services.plans.plan_changes import PLAN_CHANGED, PlanChecker, coverage_of
from bot.services.plans.planning import REMINDER, call_off, coming_from, other_times, plan_before
from bot.services.plans.quiet_hours import time_to_tell
from bot.services.turn import Feature, Turn
from bot.store.installation.usage import Use, count_use
from bot.store.people.associations import PICK, associate
from bot.store.people.dialogues import Focus, SubjectIds
from bot.store.people.plans import Plan, load_plan, plans_of, save_plan
from bot.views.plans import going as view
from engine.domain.answer import Recommendation
from engine.domain.cinema_day import elapse
from engine.domain.mood import Association
from engine.domain.programme import Showing

feature = Feature()

NOTICE_MINUTES = 10  # Before the time to leave.
NOTICE_WITHOUT_A_PLACE_MINUTES = 60  # Before the start.
UNKNOWN_LENGTH_MINUTES = 150
TOO_LATE_TO_REMIND = timedelta(minutes=5)  # Before the start.
HARMLESS_OVERLAP = timedelta(minutes=30)  # End times are approximate, and the next film starts with adverts.
OTHER_TIMES = 3


@feature.button("going")
async def going(turn: Turn) -> list[Reply]:
    plans = await turn.services.database.read(plans_of, turn.event.user_id)
    return [await _make_plan(turn, showing_of(turn, turn.event.text, or_event=True), plans)]


@feature.button("both")
async def going_to_both(turn: Turn) -> list[Reply]:
    plans = await turn.services.database.read(plans_of, turn.event.user_id)
    return [await _make_plan(turn, showing, plans) for showing in [showing_of(turn, id) for id in turn.parts(2)]]


async def _make_plan(turn: Turn, showing: Showing, earlier: list[Plan]) -> Reply:
    """`earlier` is kept up to date, for the turn's next plan."""
    browser = turn.snapshot.browser
    programme = browser.table.programme
    if same := [plan for plan in earlier if plan.showing_id == showing.id]:
        return view.already_going(same[0], turn.now)
    film, cinema = browser.film_or_event(showing), programme.cinemas[showing.cinema_id]
    with coming_from(turn, before := plan_before(earlier, showing)):
        appraised = appraise(turn, showing, but_posts_from="x")  # X's terms forbid keeping what its posts show.
        (member, found), way = await asyncio.gather(appraised, round_trip(turn, showing))
    context = dict(found.context or browser.context(member, showing))
    ends = browser.end_of(showing) or elapse(showing.starts, UNKNOWN_LENGTH_MINUTES)
    plan = Plan(
        showing.id,
        film.id,
        film.ref,
        cinema,
        showing.starts,
        ends,
        context,
        listed_by={source: one.as_of for source, one in coverage_of(programme, [cinema.id]).items()},
        sold_out=showing.sold_out,
        minimum_age=showing.certificate.minimum_age if showing.certificate else None,
        audience=showing.audience,
        access=showing.access,
        step_free=way.step_free,
    )

    replaced = [old for old in earlier if old.starts > turn.now and _clash(old, plan)]
    for old in replaced:
        call_off(turn, old)
    earlier[:] = [*(old for old in earlier if old not in replaced), plan]
    turn.save(save_plan, plan)
    turn.remember(focus=Focus(SubjectIds(film.id, showing.id), planned=True))
    if film.id in programme.films:  # An event says nothing of taste in films.
        turn.save(associate, PICK, [Association(member.viewer.id, film.id, member.request.mood.emotions)])
        if all(old.film_id != film.id for old in replaced):
            turn.commit(count_use, Use.TAKEN, turn.now)
        afterwards.schedule_question(turn, plan)

    if journey := way.journey_there:
        remind_at = elapse(journey.departs.astimezone(showing.starts.tzinfo), -NOTICE_MINUTES)
    elif found.picks:
        remind_at = elapse(found.picks[0].leave_by, -NOTICE_MINUTES)
    elif member.request.place and film.id not in programme.films:
        remind_at = elapse(browser.leave_by(member, showing, turn.now), -NOTICE_MINUTES)
    else:
        remind_at = elapse(showing.starts, -NOTICE_WITHOUT_A_PLACE_MINUTES)
    if before:  # Not in the middle of the first film.
        remind_at = max(remind_at, before.ends.astimezone(showing.starts.tzinfo))
    if remind_at > turn.now:
        turn.schedule(REMINDER, remind_at, showing.id)
    travel = view.Travel(showing, member, found, way, programme, before)
    return view.going(plan, travel, remind_at, replaced, turn.now)


@feature.button("not-going")
async def not_going(turn: Turn) -> list[Reply]:
    if plan := await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text):
        call_off(turn, plan)
    return [view.called_off(plan)]


@feature.on(Trigger.JOB, PLAN_CHANGED)
async def report_change(turn: Turn) -> list[Reply]:
    """The plan is checked again, as it may have been reported or put right since the job was set."""
    plan = await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text)
    if plan is None or not (status := PlanChecker(turn.snapshot.programme).status(plan, turn.now)).is_news(plan):
        return []
    if (due := time_to_tell(plan, turn.now)) > turn.now:
        turn.schedule(PLAN_CHANGED, due, plan.showing_id)
        return []
    if status.gone:
        return await _withdraw(turn, plan)
    turn.save(save_plan, replace(plan, sold_out=True))
    if plan.starts <= turn.now:
        return []
    return [view.sold_out(plan, await _other_times(turn, plan), turn.snapshot.programme, turn.now)]


@feature.on(Trigger.JOB, REMINDER)
async def remind(turn: Turn) -> list[Reply]:
    plan = await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text)
    if plan is None:
        return []
    status = PlanChecker(turn.snapshot.programme).status(plan, turn.now)
    if status.gone:
        return await _withdraw(turn, plan)
    if plan.starts - turn.now < TOO_LATE_TO_REMIND:
        return []
    if status.showing is None:
        return [view.unchecked_reminder(plan, turn.now)]
    if status.is_news(plan):
        turn.save(save_plan, replace(plan, sold_out=True))
    showing, plans = status.showing, await turn.services.database.read(plans_of, turn.event.user_id)

    async def estimated() -> Recommendation:
        recommender = turn.snapshot.recommender
        return await recommender.appraise([member], showing.id, turn.now) if member.request.place else Recommendation()

    with coming_from(turn, before := plan_before(plans, showing)):
        member = await own_member(turn)
        found, way = await asyncio.gather(estimated(), round_trip(turn, showing, step_free=plan.step_free))
    travel = view.Travel(showing, member, found, way, turn.snapshot.programme, before)
    return [view.reminder(plan, travel, status.stale_for, turn.now)]


async def _withdraw(turn: Turn, plan: Plan) -> list[Reply]:
    call_off(turn, plan)
    if plan.ends <= turn.now:
        return []
    return [view.withdrawn(plan, await _other_times(turn, plan), turn.snapshot.programme, turn.now)]


async def _other_times(turn: Turn, plan: Plan) -> list[Showing]:
    return other_times(turn, plan, await own_member(turn), OTHER_TIMES)


def _clash(one: Plan, other: Plan) -> bool:
    overlap = min(one.ends, other.ends) - max(one.starts, other.starts)
    return one.film_id == other.film_id or overlap > HARMLESS_OVERLAP
