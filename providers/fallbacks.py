"""Asking providers in order of preference while somebody waits."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from engine.errors import ProviderError
from providers.service import ServiceError

P = TypeVar("P")
T = TypeVar("T")

DEADLINE_SECONDS = 1.2
# One answer may ask twice. Its second question should not wait for a provider that has just missed the first.
_REST_WHEN_SLOW_SECONDS = 3.0

log = logging.getLogger(__name__)


class Fallbacks(Generic[P]):
    def __init__(self, providers: Sequence[P], deadline: float = DEADLINE_SECONDS) -> None:
        self._providers = providers
        self._deadline = deadline
        self._resting_until = [0.0] * len(providers)

    async def first(self, ask: Callable[[P], Awaitable[T]]) -> tuple[P, T]:
        """The best provider that answers by the deadline, and its answer. Raises `ProviderError` if none does.

        Once half the time has gone the next one is asked as well, so that a slow provider cannot use up its turn.
        """
        start = time.monotonic()
        tasks: dict[int, asyncio.Task[tuple[T] | None]] = {}

        async def best_by(moment: float) -> tuple[P, T] | None:
            for index, task in tasks.items():
                await asyncio.wait([task], timeout=max(0.0, moment - time.monotonic()))
                if task.done() and not task.cancelled() and (answer := task.result()):
                    return self._providers[index], answer[0]
            return None

        try:
            for index, until in enumerate(self._resting_until):
                if until <= start:
                    tasks[index] = asyncio.create_task(self._ask(index, ask))
                    if await best_by(start + self._deadline / 2):
                        break
            best = await best_by(start + self._deadline)
            for index, task in tasks.items():
                if best and best[0] is self._providers[index]:
                    break
                if not task.done():
                    self._resting_until[index] = time.monotonic() + _REST_WHEN_SLOW_SECONDS
        finally:
            for task in tasks.values():
                task.cancel()
        if best is None:
            raise ProviderError("no map service is answering")
        return best

    async def _ask(self, index: int, ask: Callable[[P], Awaitable[T]]) -> tuple[T] | None:
        try:
            return (await ask(self._providers[index]),)
        except ServiceError as error:
            if error.retry_after:
                self._resting_until[index] = time.monotonic() + min(error.retry_after, 3600)
            # A refusal lasts until the operator mends it, and the rest above keeps its line from repeating.
            log.log(logging.WARNING if error.retry_after else logging.INFO, "%s", error)
        except ProviderError:
            pass  # Past its cap, or it has nothing for this mode: the next provider's turn, and nobody's fault.
        except Exception:
            log.exception("a map provider broke")  # Such as a budget that cannot be read. The others need none.
        return None
