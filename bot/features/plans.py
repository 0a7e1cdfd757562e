"""/plans, and changing a plan's time."""

from bot.messages.reply import Reply
from bot.services.plans.plan_requests import answer_about_plans, offer_other_times
from bot.services.turn import Feature, Turn
from bot.store.people.plans import load_plan
from engine.language.change import Change, Intent

feature = Feature()


@feature.command("plans", "What you are going to see")
@feature.button("plans")
async def plans(turn: Turn) -> list[Reply]:
    return await answer_about_plans(turn, Change(intent=Intent.PLANS))


@feature.button("replan")
async def replan(turn: Turn) -> list[Reply]:
    plan = await turn.services.database.read(load_plan, turn.event.user_id, turn.event.text)
    return [await offer_other_times(turn, plan, Change())] if plan else await plans(turn)
