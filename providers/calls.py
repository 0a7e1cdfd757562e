"""The rules of calling a service: deadline, pace, retries, cool-off, no call made twice."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from aiolimiter import AsyncLimiter

from providers.service import Service, ServiceError

if TYPE_CHECKING:
    from tenacity import RetryCallState

T = TypeVar("T")

FAILURES_BEFORE_COOL_OFF = 3
_FIRST_PAUSE_SECONDS = 0.1
_LONGEST_REST_SECONDS = 3600.0
_HOSTS_REMEMBERED = 1000  # Users choose some hosts.


class Calls:
    def __init__(self, on_error: Callable[[Service], None]) -> None:
        self._on_error = on_error
        self._in_flight: dict[Hashable, asyncio.Task[Any]] = {}
        self._limiters: dict[Service, AsyncLimiter] = {}
        self._trouble: dict[tuple[str, str], tuple[int, float]] = {}  # Failures in a row, and when to try again.

    def resting(self, service: Service, host: str) -> bool:
        return time.monotonic() < self._trouble.get((service.name, host), (0, 0.0))[1]

    async def make(self, service: Service, host: str, identity: Hashable, attempt: Callable[[], Awaitable[T]]) -> T:
        """Run `attempt` under the service's rules, or join the call in flight that has the same identity."""
        key = (service, identity)
        if key not in self._in_flight:
            if self.resting(service, host):
                raise ServiceError(service, "keeps failing, and is being left alone for a while", passing=True)
            self._in_flight[key] = asyncio.create_task(self._watched(service, host, attempt))
            self._in_flight[key].add_done_callback(lambda _: self._forget(key))
        # Shielded, so that a caller who gives up does not take the answer from the others.
        answer: T = await asyncio.shield(self._in_flight[key])
        return answer

    async def cancel(self) -> None:
        tasks = list(self._in_flight.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _forget(self, key: Hashable) -> None:
        task = self._in_flight.pop(key)
        if not task.cancelled():
            task.exception()  # Every caller may have left, and asyncio logs a failure that nobody fetched.

    async def _watched(self, service: Service, host: str, attempt: Callable[[], Awaitable[T]]) -> T:
        try:
            answer = await self._within_deadline(service, attempt)
        except ServiceError as error:
            if error.passing:
                self._note_failure(service, host, error)
            if error.status != 404:
                self._on_error(service)
            raise
        self._trouble.pop((service.name, host), None)
        return answer

    def _note_failure(self, service: Service, host: str, error: ServiceError) -> None:
        failures = self._trouble.pop((service.name, host), (0, 0.0))[0] + 1
        rest = max(service.cool_off if failures >= FAILURES_BEFORE_COOL_OFF else 0.0, error.retry_after or 0.0)
        self._trouble[service.name, host] = (failures, time.monotonic() + min(rest, _LONGEST_REST_SECONDS))
        if len(self._trouble) > _HOSTS_REMEMBERED:
            del self._trouble[next(iter(self._trouble))]

    async def _within_deadline(self, service: Service, attempt: Callable[[], Awaitable[T]]) -> T:
        from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt, stop_before_delay

        queued = time.monotonic()
        try:
            async with asyncio.timeout(service.timeout + service.patience):
                await self._turn(service)
        except TimeoutError:
            # The queue is ours, so it does not count towards a cool-off.
            raise ServiceError(service, "has more calls waiting than its rate limit allows") from None
        left = service.timeout - max(0.0, time.monotonic() - queued - service.patience)

        async def pause(seconds: float) -> None:
            await asyncio.sleep(seconds)
            await self._turn(service)

        async def once() -> T:  # Tenacity awaits only what is declared a coroutine function.
            return await attempt()

        retrying = AsyncRetrying(
            retry=retry_if_exception(lambda error: isinstance(error, ServiceError) and error.passing),
            stop=stop_after_attempt(service.retries + 1) | stop_before_delay(left),
            wait=_pause_seconds,
            sleep=pause,
            reraise=True,
        )
        try:
            async with asyncio.timeout(left):
                return await retrying(once)
        except TimeoutError:
            raise ServiceError(service, "did not answer in time", passing=left > service.timeout / 2) from None

    async def _turn(self, service: Service) -> None:
        if service.per_second:
            if service not in self._limiters:
                self._limiters[service] = AsyncLimiter(service.burst, service.burst / service.per_second)
            await self._limiters[service].acquire()


def _pause_seconds(state: "RetryCallState") -> float:
    error = state.outcome.exception() if state.outcome else None
    if isinstance(error, ServiceError) and error.retry_after is not None:
        return error.retry_after
    return _FIRST_PAUSE_SECONDS * 3.0 ** (state.attempt_number - 1) * random.uniform(1, 1.5)
