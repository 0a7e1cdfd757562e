"""What the services that answer with a table of times have in common."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from engine.domain.place import Point

T = TypeVar("T")

_LONGEST_TRIP_SECONDS = 365 * 86_400


def minutes(seconds: Any) -> float:
    if not 0 <= float(seconds) <= _LONGEST_TRIP_SECONDS:
        raise ValueError("not a duration")
    return float(seconds) / 60


async def in_batches(
    destinations: Sequence[Point], size: int, ask: Callable[[Sequence[Point]], Awaitable[list[T]]]
) -> list[T]:
    batches = await asyncio.gather(*(ask(destinations[at : at + size]) for at in range(0, len(destinations), size)))
    return [answer for batch in batches for answer in batch]
