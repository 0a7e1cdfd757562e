"""The jobs that a plan has, and calling one off."""

from bot.features.turn import Turn
from bot.jobs.watch import PLAN_CHANGED
from bot.store.associations import PICK, dissociate
from bot.store.plans import Plan, drop_plan
from bot.store.viewings import unsee_if_assumed

REMINDER = "leave"
QUESTION = "how-was-it"


def call_off(turn: Turn, plan: Plan) -> None:
    turn.save(drop_plan, plan.showing_id)
    turn.save(dissociate, PICK, plan.film_id)
    turn.save(unsee_if_assumed, plan.film_id, plan.starts)
    for job in (PLAN_CHANGED, REMINDER, QUESTION):
        turn.unschedule(job, plan.showing_id)
