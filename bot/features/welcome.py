"""Hello, help, and whatever no other conversation understands."""

from bot.features import cards, joining
from bot.messages.event import Trigger
from bot.messages.reply import Reply
from bot.services.turn import Feature, StaleButtonError, Turn
from bot.views.account import welcome as view
from bot.views.plans import group

feature = Feature()


@feature.command("start")
async def start(turn: Turn) -> list[Reply]:
    if turn.event.text.startswith(group.JOIN):
        return await joining.invited(turn, turn.event.text.removeprefix(group.JOIN))
    if turn.event.text.startswith(group.SHOWING):
        return await cards.open_card(turn, turn.event.text.removeprefix(group.SHOWING))
    turn.remember(awaiting="place")
    return [view.hello(turn.snapshot.programme)]


@feature.command("help", "What you can say")
@feature.button("help")
async def explain(turn: Turn) -> list[Reply]:
    return [view.HELP]


async def not_understood(turn: Turn) -> list[Reply]:
    match turn.event.trigger:
        case Trigger.BUTTON:
            raise StaleButtonError
        case Trigger.COMMAND:
            return [group.ASK_IN_PRIVATE if turn.event.in_group else view.UNKNOWN_COMMAND]
        case Trigger.OTHER if not turn.event.in_group:
            return [view.WORDS_ONLY]
    return []
