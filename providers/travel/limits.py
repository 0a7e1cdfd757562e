"""A rate limit that a service sets for an IP address, and so for all workers together."""

from engine.ports import RateLimits
from providers.net.service import RateLimitedError, Service


async def admit(limits: RateLimits, service: Service, *, per_second: float, burst: int) -> None:
    if not await limits.admit(service.name, per_second=per_second, burst=burst):
        raise RateLimitedError(service, "has had all the calls that its rate limit allows for now")
