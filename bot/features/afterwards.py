"""Asks once how a film was, and keeps the answer with that evening's context."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.features.daytime import in_daytime
from bot.features.rating import STARS
from bot.features.turn import Feature, StaleButtonError, Turn, one_of
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store import jobs
from bot.store.plans import Plan, load_plan
from bot.store.reactions import save_reaction
from bot.store.usage import Use, count_use
from bot.store.viewings import Seen, record, seen_by
from bot.views import afterwards as view
from engine.domain.people import CRITERIA
from engine.fingerprint.reviews import Review

feature = Feature()

QUESTION = "how-was-it"
PAUSE_AFTER_THE_END = timedelta(minutes=30)
POINTLESS_AFTER = timedelta(days=4)
LIKED_STARS = 4
LONGEST_REACTION = 500


def arrange(turn: Turn, showing_id: str, ends: datetime) -> None:
    if turn.preferences.follow_ups:
        turn.schedule(QUESTION, in_daytime(ends + PAUSE_AFTER_THE_END), showing_id)


@feature.on(Trigger.JOB, QUESTION)
async def ask(turn: Turn) -> list[Reply]:
    plan = await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text)
    if plan is None or not turn.preferences.follow_ups or turn.now > plan.starts + POINTLESS_AFTER:
        return []
    if seen := await _rated_since(turn, plan):  # They got in first, with /rate.
        turn.save(record, replace(seen, context=plan.context))
        return []
    now = turn.now.astimezone(ZoneInfo(plan.zone))
    if in_daytime(now) != now:  # The bot was away when this fell due.
        turn.schedule(QUESTION, in_daytime(now), plan.showing_id)
        return []
    return [view.how_was_it(plan)]


@feature.button("was")
async def answered(turn: Turn) -> list[Reply]:
    showing_id, subject, mark = turn.parts(3)
    plan, stars = await _plan(turn, showing_id), one_of(STARS, mark)
    following = one_of(dict(zip(("overall", *CRITERIA), (*CRITERIA, None), strict=True)), subject)
    seen = Seen(plan.film_id, plan.ref, context=plan.context, at=turn.now)
    if subject == "overall" and not await _rated_since(turn, plan):
        turn.commit(count_use, Use.RATED, turn.now)
        if stars >= LIKED_STARS:
            turn.commit(count_use, Use.LIKED, turn.now)
    turn.save(record, replace(seen, rating=stars) if subject == "overall" else replace(seen, criteria={subject: stars}))
    return [replace(view.criterion(plan, following) if following else view.thanks(plan), edits=turn.event.message_id)]


@feature.button("was-done")
async def enough(turn: Turn) -> list[Reply]:
    return [replace(view.thanks(await _plan(turn, turn.event.text)), edits=turn.event.message_id)]


@feature.button("react")
async def agreed_to_react(turn: Turn) -> list[Reply]:
    turn.remember(awaiting="reaction", about=(await _plan(turn, turn.event.text)).film_id)
    return [view.YOUR_LINE]


@feature.on(Trigger.TEXT, "reaction")
async def reaction(turn: Turn) -> list[Reply]:
    turn.save(save_reaction, Review(turn.dialogue.about, turn.event.text[:LONGEST_REACTION], turn.now))
    return [view.REACTION_KEPT]


@feature.button("never-ask")
async def never_ask(turn: Turn) -> list[Reply]:
    turn.prefer(follow_ups=False)
    turn.save(jobs.cancel_all, QUESTION)
    return [view.WILL_NOT_ASK]


async def _plan(turn: Turn, showing_id: str) -> Plan:
    if plan := await turn.services.database.read(load_plan, turn.event.user_id, showing_id):
        return plan
    raise StaleButtonError


async def _rated_since(turn: Turn, plan: Plan) -> Seen | None:
    rows = await turn.services.database.read(seen_by, turn.event.user_id, plan.film_id)
    return next((row for row in rows if row.rating is not None and row.at and row.at >= plan.starts), None)
