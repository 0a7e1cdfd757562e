"""The jobs that a plan has, and calling one off."""

from bot.services.plan_changes import PLAN_CHANGED
from bot.services.turn import Turn
from bot.store.people.associations import PICK, dissociate
from bot.store.people.plans import Plan, drop_plan
from bot.store.people.viewings import unsee_if_assumed

REMINDER = "leave"
QUESTION = "how-was-it"


def call_off(turn: Turn, plan: Plan) -> None:
    turn.save(drop_plan, plan.showing_id)
    turn.save(dissociate, PICK, plan.film_id)
    turn.save(unsee_if_assumed, plan.film_id, plan.starts)
    for job in (PLAN_CHANGED, REMINDER, QUESTION):
        turn.unschedule(job, plan.showing_id)
