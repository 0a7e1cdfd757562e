"""What a check is given, and what it finds."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.settings import Settings
from bot.store.sql.database import Database
from engine.errors import MatineeError
from engine.ports import Budget, Cache
from providers.net.http import Http, ServiceError
from providers.showtimes.source import SourceHealth

TIMEOUT_SECONDS = 30.0
OFFLINE = "MATINEE_OFFLINE is on"


class State(StrEnum):
    OK = "ok"
    OFF = "off"  # Not set up, which is the operator's choice.
    LIMITED = "limited"  # Failing, but something else stands in, and nothing that was set is wrong.
    BROKEN = "broken"


@dataclass(frozen=True, slots=True)
class Finding:
    topic: str
    name: str
    state: State
    detail: str  # What was seen, and how to mend it.
    unsupported: tuple[str, ...] = ()  # The filters that a showtime source cannot support.
    problems: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Installation:
    settings: Settings
    now: datetime
    http: Http
    database: Database | None  # None if it is broken.
    cache: Cache
    budget: Budget


async def run_check(topic: str, name: str, check: Awaitable[str | SourceHealth], address: str = "") -> Finding:
    """Run one check. `address` is the setting to look at when the service gives no reason for failing."""
    mend = f". Check the network{f' and {address}' if address else ''}, or try again later"
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            found = await check
    except TimeoutError:
        return Finding(topic, name, State.BROKEN, f"no answer in {TIMEOUT_SECONDS:.0f} seconds{mend}")
    except MatineeError as error:
        has_mend = not isinstance(error, ServiceError) or ". " in str(error)
        return Finding(topic, name, State.BROKEN, str(error) if has_mend else f"{error}{mend}")
    health = SourceHealth(found) if isinstance(found, str) else found
    return Finding(topic, name, State.OK, health.summary, health.unsupported, health.problems)
