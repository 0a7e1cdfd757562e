"""Keeps the event loop responsive while many turns compute.

asyncio runs everything that is ready before it looks at its sockets and timers again. A turn computes for a few
milliseconds between its waits, so fifty that wake together would stall polling, sending and every lease.
"""

import asyncio
import types
from collections.abc import Awaitable, Generator
from typing import Any, TypeVar

Result = TypeVar("Result")


class Turnstile:
    def __init__(self) -> None:
        self._queue = asyncio.Lock()

    async def run(self, work: Awaitable[Result]) -> Result:
        """Await `work`. Each time it wakes, it queues behind the others, and has a pass of the loop to itself."""
        return await self._step_by_step(work.__await__())

    @types.coroutine
    def _step_by_step(self, steps: Generator[Any, None, Result]) -> Generator[Any, None, Result]:
        awaited = None  # To a task, None means "go on in the next pass".
        while True:
            error = None
            try:
                yield awaited
                yield from self._pass().__await__()
            except BaseException as raised:  # A failed wait or a cancellation, which is the work's to handle.
                error = raised
            try:
                awaited = steps.send(None) if error is None else steps.throw(error)
            except StopIteration as done:
                result: Result = done.value
                return result

    async def _pass(self) -> None:
        async with self._queue:
            await asyncio.sleep(0)
