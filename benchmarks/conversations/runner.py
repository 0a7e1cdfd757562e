"""Plays each conversation as a new user, through the real router and store."""

import re
from dataclasses import dataclass, field
from importlib.resources import files

from benchmarks.conversations.checks import ChatState, Exchange, holds, is_reversed
from benchmarks.london import FRIDAY, london
from bot.messages.event import Event, Trigger, read_command
from bot.messages.markup import plain_text
from bot.messages.reply import Reply
from bot.runtime import router
from bot.store.people.dialogues import load_dialogue
from bot.store.people.plans import plans_of
from bot.store.people.viewings import seen_by
from bot.wiring.services import Components
from engine.errors import MatineeError

_PLACEHOLDER = re.compile(r"\{(\d)\.(\w+)\}")


@dataclass
class ConversationResult:
    faults: list[str] = field(default_factory=list)
    reverses: bool = False


async def score(name: str) -> list[ConversationResult]:
    lines = files(__package__).joinpath(name).read_text("utf-8").splitlines()
    async with london() as wired:
        return [await _play(wired, user, line) for user, line in enumerate(lines, 1)]


async def _play(wired: Components, user: int, conversation: str) -> ConversationResult:
    result, replies, before = ConversationResult(), (), await _state(wired, user)
    for turn in conversation.split(" | "):
        typed, checks = turn.split(" > ")
        try:
            typed = _PLACEHOLDER.sub(lambda found, state=before: state.fact(int(found[1]), found[2]), typed)
            outcome = await router.respond(_event(user, typed, replies), wired.services)
        except (LookupError, MatineeError) as error:
            result.faults.append(f"{typed!r} could not be answered: {error!r}")
            continue
        await wired.services.database.write(*outcome.changes)
        replies, after = outcome.replies, await _state(wired, user)
        said = "\n".join(plain_text(reply.html) for reply in replies)
        exchange, before = Exchange(before, after, said, _buttons(replies)), after
        wanted = checks.split("; ") + ([] if re.search(r"\bseen ", checks) else ["notseen"])
        if failed := [check for check in wanted if not holds(check, exchange)]:
            result.faults.append(f"{typed!r} fails {failed}: {said[:200]!r}")
            result.reverses |= any(is_reversed(check, exchange) for check in failed)
    return result


def _event(user: int, typed: str, last: tuple[Reply, ...]) -> Event:
    if typed.startswith("["):
        name, _, rest = _buttons(last)[typed.strip("[]")].partition(":")
        return Event(Trigger.BUTTON, user, user, name, rest)
    if command := read_command(typed):
        return Event(Trigger.COMMAND, user, user, command[0], command[2])
    return Event(Trigger.TEXT, user, user, text=typed)


def _buttons(replies: tuple[Reply, ...]) -> dict[str, str]:
    return {button.label: button.data for reply in replies for row in reply.buttons for button in row}


async def _state(wired: Components, user: int) -> ChatState:
    read = wired.services.database.read
    seen = frozenset(row.film_id for row in await read(seen_by, user))
    snapshot = await wired.services.snapshot()
    return ChatState(snapshot, await read(load_dialogue, user, FRIDAY), seen, tuple(await read(plans_of, user)))
