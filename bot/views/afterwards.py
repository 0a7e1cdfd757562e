"""How was it?"""

from bot.runtime.reply import Reply
from bot.store.plans import Plan
from bot.views.rating import star_buttons
from bot.views.wording import TONIGHT, bold, press, say

YOUR_LINE = say("Go ahead: one line on how it felt.")
REACTION_KEPT = say("Thank you. It is kept until you send /forget.", buttons=[[TONIGHT]])
WILL_NOT_ASK = say("I won't ask about films again. /settings can turn that back on.")


def how_was_it(plan: Plan) -> Reply:
    ways_out = [press("I didn't go", "not-going", plan.showing_id), press("Stop asking", "never-ask")]
    buttons = [star_buttons("was", plan.showing_id, "overall"), ways_out]
    return say(f"How was {bold(plan.ref.title)}?", buttons=buttons, alert=True)


def criterion(plan: Plan, name: str) -> Reply:
    buttons = [star_buttons("was", plan.showing_id, name), [press("That's all", "was-done", plan.showing_id)]]
    return say(f"Noted. If you like: how about the {name} of {bold(plan.ref.title)}?", buttons=buttons)


def thanks(plan: Plan) -> Reply:
    return say(
        f"Thank you. Would you add a line on {bold(plan.ref.title)}? I would keep it, to learn what the film feels "
        "like, and show it to nobody.",
        buttons=[[press("Add a line", "react", plan.showing_id), TONIGHT]],
    )
