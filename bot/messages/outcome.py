"""The contract of a conversation: it takes an event and returns changes and replies. It never sends or commits."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec

from sqlalchemy import Connection

from bot.messages.event import Event
from bot.messages.reply import Reply

Arguments = ParamSpec("Arguments")
DeferredWrite = Callable[[Connection], object]


def deferred(
    write: Callable[Concatenate[Connection, Arguments], object], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> DeferredWrite:
    """A call to a store function, put off until the turn's transaction."""
    return lambda connection: write(connection, *args, **kwargs)


@dataclass(frozen=True, slots=True)
class Outcome:
    replies: tuple[Reply, ...] = ()
    changes: tuple[DeferredWrite, ...] = ()

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(self.replies + other.replies, self.changes + other.changes)


Responder = Callable[[Event], Awaitable[Outcome]]  # The whole bot, as the runtime sees it.
