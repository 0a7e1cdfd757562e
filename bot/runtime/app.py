"""What a transport needs of the bot in order to serve it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.messages.outcome import Responder


@dataclass(frozen=True, slots=True)
class PeriodicTask:
    """Background work that comes round again."""

    name: str
    every: timedelta
    run: Callable[[], Awaitable[None]]
    exclusive: bool = True  # Run by one process per period, rather than by each.


@dataclass(frozen=True, slots=True)
class App:
    respond: Responder
    menu: Mapping[str, str]  # Command to description.
    periodic_tasks: tuple[PeriodicTask, ...]
    listings_published_at: Callable[[], datetime | None]
    group_menu: Mapping[str, str] = field(default_factory=dict)
