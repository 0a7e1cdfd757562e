"""The rules of calling a service: deadline, rate limit, retries, circuit breaker, no call made twice."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from aiolimiter import AsyncLimiter
from cachetools import LRUCache

from providers.net.service import RateLimitedError, Service, ServiceError

if TYPE_CHECKING:
    from tenacity import RetryCallState

T = TypeVar("T")

FAILURES_BEFORE_COOL_OFF = 3
_FIRST_PAUSE_SECONDS = 0.1
_LONGEST_OPEN_SECONDS = 3600.0
_HOSTS_REMEMBERED = 1000  # Users choose some hosts.


@dataclass(frozen=True, slots=True)
class _Breaker:
    """The circuit breaker of one service at one host. No call is made while it is open."""

    failures: int = 0  # In a row.
    open_until: float = 0.0
    cause: type[ServiceError] = ServiceError


class CallPolicy:
    def __init__(self, on_error: Callable[[Service], None]) -> None:
        self._on_error = on_error
        self._in_flight: dict[Hashable, asyncio.Task[Any]] = {}
        self._limiters: dict[Service, AsyncLimiter] = {}
        self._breakers: LRUCache[tuple[str, str], _Breaker] = LRUCache(_HOSTS_REMEMBERED)

    def circuit_is_open(self, service: Service, host: str, cause: type[ServiceError] = ServiceError) -> bool:
        breaker = self._breakers.get((service.name, host), _Breaker())
        return time.monotonic() < breaker.open_until and issubclass(breaker.cause, cause)

    async def make(self, service: Service, host: str, identity: Hashable, attempt: Callable[[], Awaitable[T]]) -> T:
        """Run `attempt` under the service's rules, or join the call in flight that has the same identity."""
        key = (service, identity)
        if key not in self._in_flight:
            if self.circuit_is_open(service, host):
                raise ServiceError(service, "keeps failing, and is being left alone for a while", transient=True)
            self._in_flight[key] = asyncio.create_task(self._with_breaker(service, host, attempt))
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

    async def _with_breaker(self, service: Service, host: str, attempt: Callable[[], Awaitable[T]]) -> T:
        try:
            answer = await self._within_deadline(service, attempt)
        except RateLimitedError:
            raise
        except ServiceError as error:
            if error.transient or error.retry_after:
                self._note_failure(service, host, error)
            if error.status != 404:
                self._on_error(service)
            raise
        self._breakers.pop((service.name, host), None)
        return answer

    def _note_failure(self, service: Service, host: str, error: ServiceError) -> None:
        failures = self._breakers.get((service.name, host), _Breaker()).failures + 1
        open_for = max(service.cool_off if failures >= FAILURES_BEFORE_COOL_OFF else 0.0, error.retry_after or 0.0)
        until = time.monotonic() + min(open_for, _LONGEST_OPEN_SECONDS)
        self._breakers[service.name, host] = _Breaker(failures, until, type(error))

    async def _within_deadline(self, service: Service, attempt: Callable[[], Awaitable[T]]) -> T:
        from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt, stop_before_delay

        queued = time.monotonic()
        try:
            async with asyncio.timeout(service.timeout + service.queue_seconds):
                await self._wait_for_rate_limit(service)
        except TimeoutError:
            raise RateLimitedError(service, "has more calls waiting than its rate limit allows") from None
        left = service.timeout - max(0.0, time.monotonic() - queued - service.queue_seconds)

        async def pause(seconds: float) -> None:
            await asyncio.sleep(seconds)
            await self._wait_for_rate_limit(service)

        async def once() -> T:  # Tenacity awaits only what is declared a coroutine function.
            return await attempt()

        retrying = AsyncRetrying(
            retry=retry_if_exception(lambda error: isinstance(error, ServiceError) and error.transient),
            stop=stop_after_attempt(service.retries + 1) | stop_before_delay(left),
            wait=_pause_seconds,
            sleep=pause,
            reraise=True,
        )
        try:
            async with asyncio.timeout(left):
                return await retrying(once)
        except TimeoutError:
            slow = left > service.timeout / 2  # Otherwise the time went in our own queue.
            open_for = service.cool_off_after_timeout if slow else None
            raise ServiceError(service, "did not answer in time", transient=slow, retry_after=open_for) from None

    async def _wait_for_rate_limit(self, service: Service) -> None:
        if service.per_second:
            if service not in self._limiters:
                self._limiters[service] = AsyncLimiter(service.burst, service.burst / service.per_second)
            if not (service.queues or self._limiters[service].has_capacity()):
                raise RateLimitedError(service, "has had all the calls that its rate limit allows for now")
            await self._limiters[service].acquire()


def _pause_seconds(state: "RetryCallState") -> float:
    error = state.outcome.exception() if state.outcome else None
    if isinstance(error, ServiceError) and error.retry_after is not None:
        return error.retry_after
    return _FIRST_PAUSE_SECONDS * 3.0 ** (state.attempt_number - 1) * random.uniform(1, 1.5)
