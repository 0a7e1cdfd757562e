"""How was it?"""

from bot.messages.reply import Reply
from bot.store.people.plans import Plan
from bot.views.taste.rating import star_buttons
from bot.views.wording import TONIGHT, bold, press, say, text
from engine.fingerprint.reviews.counts import Review

OVERALL = "overall"

YOUR_LINE = say("Go ahead: one line on how it felt.", buttons=[[TONIGHT]])
REACTION_DELETED = say("That line is deleted.", buttons=[[TONIGHT]])
WILL_NOT_ASK = say(
    "I won't ask how a film was again.", buttons=[[press("Undo", "set", "follow_ups", "Ask how it was", "on"), TONIGHT]]
)


def how_was_it(plan: Plan) -> Reply:
    ways_out = [press("I didn't go", "not-going", plan.showing_id), press("Stop asking", "never-ask")]
    buttons = [star_buttons("was", plan.showing_id, OVERALL), ways_out]
    return say(f"How was {bold(plan.ref.title)}?", buttons=buttons, alert=True)


def next_question(plan: Plan, subject: str, stars: float, following: str | None) -> Reply:
    noted = f"{bold(plan.ref.title)}: {stars:g} of 5 {subject if subject == OVERALL else f'for the {subject}'}."
    if following is None:
        return thanks(plan, noted)
    ways_out = [press("That's all", "was-done", plan.showing_id), press("Start again", "was-again", plan.showing_id)]
    return say(noted, f"And the {following}?", buttons=[star_buttons("was", plan.showing_id, following), ways_out])


def thanks(plan: Plan, noted: str | None = None) -> Reply:
    return say(
        noted,
        f"Thank you. Would you add a line on {bold(plan.ref.title)}? I would keep it, to learn what the film feels "
        "like, and show it to nobody.",
        buttons=[[press("Add a line", "react", plan.showing_id), TONIGHT]],
    )


def reaction_kept(line: Review) -> Reply:
    buttons = [[press("Delete it", "unreact", line.film_id), TONIGHT]]
    return say(f"Thank you. I have kept: “{text(line.text, len(line.text))}”", buttons=buttons)
