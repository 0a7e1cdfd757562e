"""Asking providers in order of preference while somebody waits."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from engine.errors import ProviderError
from providers.net.service import Service, ServiceError

P = TypeVar("P")
T = TypeVar("T")

DEADLINE_SECONDS = 1.2
# Just inside the deadline, so that a slow service's circuit breaker is open before the same answer asks it again.
TIMEOUT_SECONDS = DEADLINE_SECONDS - 0.05
_COOL_OFF_AFTER_TIMEOUT_SECONDS = 3.0

log = logging.getLogger(__name__)


def map_service(name: str, timeout: float, *, retries: int = 1, per_second: float | None, burst: int = 1) -> Service:
    """A service that somebody waits for, and that another can stand in for."""
    return Service(name, timeout, retries, per_second, burst, cool_off_after_timeout=_COOL_OFF_AFTER_TIMEOUT_SECONDS)


class Fallbacks(Generic[P]):
    def __init__(self, providers: Sequence[P], deadline: float = DEADLINE_SECONDS) -> None:
        self._providers = providers
        self._deadline = deadline

    async def first(self, ask: Callable[[P], Awaitable[T]]) -> tuple[P, T]:
        """The best provider that answers by the deadline, and its answer. Raises `ProviderError` if none does.

        Once half the time has gone the next one is asked as well, so that a slow provider cannot use up its turn.
        """
        start = time.monotonic()
        tasks: list[asyncio.Task[tuple[P, T] | None]] = []

        async def best_by(moment: float) -> tuple[P, T] | None:
            for task in tasks:
                await asyncio.wait([task], timeout=max(0.0, moment - time.monotonic()))
                if task.done() and not task.cancelled() and (answer := task.result()):
                    return answer
            return None

        try:
            for provider in self._providers:
                tasks.append(asyncio.create_task(self._ask(provider, ask)))
                if await best_by(start + self._deadline / 2):
                    break
            best = await best_by(start + self._deadline)
        finally:
            for task in tasks:
                task.cancel()
        if best is None:
            raise ProviderError("no map service is answering")
        return best

    async def _ask(self, provider: P, ask: Callable[[P], Awaitable[T]]) -> tuple[P, T] | None:
        try:
            return provider, await ask(provider)
        except ServiceError as error:
            # A refusal lasts until the operator mends it, and the circuit breaker keeps its line from repeating.
            log.log(logging.WARNING if error.retry_after and not error.transient else logging.INFO, "%s", error)
        except ProviderError:
            pass  # Past its cap, or it has nothing for this mode: the next provider's turn, and nobody's fault.
        except Exception:
            log.exception("a map provider broke")  # Such as a budget that cannot be read. The others need none.
        return None
