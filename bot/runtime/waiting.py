"""How the background loops wait: for work, and for the database to come back."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from bot.store.sql.engines import StoreUnavailableError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

log = logging.getLogger(__name__)

LOOK_GAP_SECONDS = 0.03  # Under load, one look at a queue serves all the rings of this long.


class WakeSignal:
    """Wakes a loop when this process has made work for it. What other processes make is found by looking again."""

    def __init__(self, look_every: float) -> None:
        self._look_every = look_every
        self._last_look = 0.0
        self._rung = asyncio.Event()

    def wake(self) -> None:
        self._rung.set()

    async def wait(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._look_every):
                await self._rung.wait()
        await asyncio.sleep(self._last_look + LOOK_GAP_SECONDS - time.monotonic())
        self._last_look = time.monotonic()
        self._rung.clear()


def backoff(failures: int, longest: float) -> float:
    """Seconds to wait after this many failures in a row."""
    return min(longest, 0.1 * 2.0 ** min(failures, 20))


async def retry_while_store_is_down(
    work: Callable[Arguments, Awaitable[Result]], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Do some work, starting again for as long as the database is away or full."""
    failures = 0
    while True:
        try:
            return await work(*args, **kwargs)
        except StoreUnavailableError as error:
            failures += 1
            if failures == 1:
                log.warning("waiting: %s", error)
            await asyncio.sleep(backoff(failures, longest=3))
