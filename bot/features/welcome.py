"""Hello, help, and whatever no other conversation understands."""

from bot.features import cards, joining
from bot.features.turn import Feature, StaleButtonError, Turn
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.views import group
from bot.views import welcome as view

feature = Feature()


@feature.command("start")
async def start(turn: Turn) -> list[Reply]:
    if turn.event.text.startswith(group.JOIN):
        return await joining.invited(turn, turn.event.text.removeprefix(group.JOIN))
    if turn.event.text.startswith(group.SHOWING):
        return await cards.open_card(turn, turn.event.text.removeprefix(group.SHOWING))
    turn.remember(awaiting="place")
    return [view.hello(turn.edition.programme)]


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
