"""Asks once how a film was, and keeps the answer with that evening's context."""

from dataclasses import replace
from datetime import timedelta

from bot.features.asking import message
from bot.features.rating import STARS
from bot.messages.event import Trigger
from bot.messages.reply import Reply
from bot.services.conversation.new_requests import is_new_request
from bot.services.plans.plan_changes import PlanChecker
from bot.services.plans.planning import QUESTION, call_off
from bot.services.plans.quiet_hours import in_daytime
from bot.services.turn import Feature, StaleButtonError, Turn, one_of
from bot.services.viewings import already_noted
from bot.store.installation.usage import Use, count_use
from bot.store.people.plans import Plan, load_plan
from bot.store.people.reactions import drop_reaction, save_reaction
from bot.store.people.viewings import StoredViewing, record
from bot.views.plans import afterwards as view
from engine.domain.people import CRITERIA
from engine.fingerprint.reviews.counts import Review

feature = Feature()

PAUSE_AFTER_THE_END = timedelta(minutes=30)
POINTLESS_AFTER = timedelta(days=4)
LIKED_STARS = 4
LONGEST_REACTION = 500
_FOLLOWING = dict(zip((view.OVERALL, *CRITERIA), (*CRITERIA, None), strict=True))


def schedule_question(turn: Turn, plan: Plan) -> None:
    turn.schedule(QUESTION, plan.ends + PAUSE_AFTER_THE_END, plan.showing_id)


@feature.on(Trigger.JOB, QUESTION)
async def ask(turn: Turn) -> list[Reply]:
    """Unless it was cancelled, the film counts as seen from now on, whether or not they are asked or answer."""
    plan = await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text)
    if plan is None:
        return []
    if PlanChecker(turn.snapshot.programme).status(plan, turn.now).gone:
        call_off(turn, plan)
        return []
    before = await already_noted(turn, plan.film_id)
    rated_first = _rated_since(before, plan)
    if before is None or before.rating is None or rated_first:  # An older rating keeps its own evening.
        turn.save(record, _viewing(plan))
    if rated_first or not turn.preferences.follow_ups or turn.now > plan.starts + POINTLESS_AFTER:
        return []
    now = turn.now.astimezone(plan.local_start.tzinfo)
    if in_daytime(now) != now:
        turn.schedule(QUESTION, in_daytime(now), plan.showing_id)
        return []
    return [view.how_was_it(plan)]


@feature.button("was")
async def answered(turn: Turn) -> list[Reply]:
    showing_id, subject, mark = turn.parts(3)
    plan, stars, following = await _plan(turn, showing_id), one_of(STARS, mark), one_of(_FOLLOWING, subject)
    if subject == view.OVERALL:
        if not _rated_since(await already_noted(turn, plan.film_id), plan):
            turn.commit(count_use, Use.RATED, turn.now)
            if stars >= LIKED_STARS:
                turn.commit(count_use, Use.LIKED, turn.now)
        turn.save(record, replace(_viewing(plan), rating=stars))
    else:
        turn.save(record, replace(_viewing(plan), criteria={subject: stars}))
    return [replace(view.next_question(plan, subject, stars, following), edits=turn.event.message_id)]


@feature.button("was-again")
async def correct(turn: Turn) -> list[Reply]:
    return [replace(view.how_was_it(await _plan(turn, turn.event.text)), edits=turn.event.message_id, alert=False)]


@feature.button("was-done")
async def enough(turn: Turn) -> list[Reply]:
    return [replace(view.thanks(await _plan(turn, turn.event.text)), edits=turn.event.message_id)]


@feature.button("react")
async def agreed_to_react(turn: Turn) -> list[Reply]:
    turn.remember(awaiting="reaction", about=(await _plan(turn, turn.event.text)).film_id)
    return [view.YOUR_LINE]


@feature.on(Trigger.TEXT, "reaction")
async def reaction(turn: Turn) -> list[Reply]:
    return await message(turn) if turn.event.edited or is_new_request(turn) else _keep_reaction(turn)


@feature.on(Trigger.TEXT, "reaction-edit")
async def reaction_edited(turn: Turn) -> list[Reply]:
    return _keep_reaction(turn) if turn.event.edited else await message(turn)


@feature.button("unreact")
async def withdraw_reaction(turn: Turn) -> list[Reply]:
    turn.save(drop_reaction, turn.event.text)
    return [replace(view.REACTION_DELETED, edits=turn.event.message_id)]


@feature.button("never-ask")
async def never_ask(turn: Turn) -> list[Reply]:
    turn.prefer(follow_ups=False)
    return [view.WILL_NOT_ASK]


def _keep_reaction(turn: Turn) -> list[Reply]:
    line = Review(turn.dialogue.about, " ".join(turn.event.text.split())[:LONGEST_REACTION], turn.now)
    turn.save(save_reaction, line)
    turn.remember(awaiting="reaction-edit")
    return [view.reaction_kept(line)]


async def _plan(turn: Turn, showing_id: str) -> Plan:
    plan = await turn.services.database.read(load_plan, turn.event.user_id, showing_id)
    if plan is None:
        raise StaleButtonError
    return plan


def _viewing(plan: Plan) -> StoredViewing:
    return StoredViewing(plan.film_id, plan.ref, context=plan.context, at=plan.starts)


def _rated_since(seen: StoredViewing | None, plan: Plan) -> bool:
    return bool(seen and seen.rating is not None and seen.at and seen.at >= plan.starts)
