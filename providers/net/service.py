"""One outside service: its limits, its replies and its failures."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from engine.errors import ProviderError

_TRANSIENT_STATUSES = frozenset({408, 429, 500, 502, 503, 504})


@dataclass(frozen=True, slots=True)
class Service:
    name: str  # Shown in errors and metrics, so never a key or an address.
    timeout: float = 10.0  # Seconds for the whole call: its turn, every attempt and the body.
    retries: int = 2
    per_second: float | None = None
    burst: int = 1  # Calls that may start together under `per_second`.
    queues: bool = True  # Whether a call past `per_second` waits for its turn, or fails at once.
    queue_seconds: float = 0.0  # Extra seconds that a bulk job may queue for its turn.
    max_bytes: int = 5_000_000  # After decompression.
    cool_off: float = 30.0  # Seconds for which it is left alone once it keeps failing.
    cool_off_after_timeout: float = 0.0  # The same, after a single call that it did not answer in time.


class ServiceError(ProviderError):
    """A call that failed. `status` is None if no reply came. `body` is for adapters to read, never to show."""

    def __init__(
        self,
        service: Service,
        problem: str,
        *,
        status: int | None = None,
        body: bytes = b"",
        retry_after: float | None = None,
        transient: bool = False,
        location: str = "",
    ) -> None:
        super().__init__(f"{service.name} {problem}")
        self.status = status
        self.body = body
        self.retry_after = retry_after
        self.location = location  # Of a redirect that was not followed.
        self.transient = transient or status in _TRANSIENT_STATUSES  # The service's trouble, not this request's.

    def json(self) -> Any:
        """The body as JSON, or None if it is something else, such as a proxy's error page."""
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return None


class RateLimitedError(ServiceError):
    """The call was not made, to keep within the service's rate limit. The service is not at fault."""


@contextmanager
def reading(service: Service) -> Iterator[None]:
    """Turn a reply of the wrong shape, met inside the block, into the service's failure."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise ServiceError(service, "sent a reply that cannot be read") from None


@dataclass(frozen=True, slots=True)
class Response:
    service: Service
    status: int
    body: bytes = field(repr=False)
    headers: Mapping[str, str]  # Names in lower case.

    def json(self) -> Any:
        with reading(self.service):
            return json.loads(self.body)
