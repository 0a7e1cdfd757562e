"""The one HTTP layer. Its errors name the service and the status, and never an address, key or coordinate."""

import socket
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from datetime import UTC, datetime
from json import dumps
from typing import TYPE_CHECKING, Any, Self, TypeVar
from urllib.parse import urlsplit

from providers.net.calls import CallPolicy
from providers.net.service import Response, Service, ServiceError, reading

if TYPE_CHECKING:
    import aiohttp

__all__ = ["USER_AGENT", "Http", "Resolver", "Response", "Service", "ServiceError", "reading"]

T = TypeVar("T")
Params = Mapping[str, str | int | float] | Sequence[tuple[str, str | int | float]]
Resolver = Callable[[str], Awaitable[Sequence[str]]]
"""Gives the IP addresses at which a host may be reached, or raises `ProviderError` to refuse it."""

USER_AGENT = "Matinee/0.1 (self-hosted Telegram bot that recommends film showings{contact})"
_ERROR_BODY_BYTES = 64_000


class Http:
    """Use as `async with Http() as http`. Nothing is opened, and aiohttp is not imported, until the first call."""

    def __init__(self, *, contact: str = "", on_error: Callable[[str], None] | None = None) -> None:
        self.user_agent = USER_AGENT.format(contact=f"; {contact}" if contact else "")
        self._on_error = on_error
        self._calls = CallPolicy(self.count_failure)
        self._session: aiohttp.ClientSession | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._calls.cancel()
        if self._session:
            await self._session.close()

    async def request(
        self,
        service: Service,
        url: str,
        *,
        params: Params | None = None,
        headers: Mapping[str, str] | None = None,
        json: object = None,
        resolver: Resolver | None = None,
        follow_redirects: bool = True,
        translate: Callable[[ServiceError], ServiceError] = lambda error: error,
    ) -> Response:
        """GET, or POST if there is a `json` body. Anything but 2xx or 304 raises `ServiceError`.

        Give a `resolver` when a stranger chose the host: only its addresses are used, and no redirect is followed.
        `translate` reads a failure in the service's own terms, before the retries and the circuit breaker see it.
        """
        sent = dict(headers or {})
        # aiohttp would carry a key in a header of the service's own to wherever a redirect points.
        keyed = any("key" in name.lower() or "token" in name.lower() for name in sent)
        options = {
            "params": params,
            "headers": sent,
            "json": json,
            "allow_redirects": follow_redirects and not (keyed or resolver),
        }

        async def attempt() -> Response:
            try:
                if resolver:
                    async with self._open(await resolver(_host(service, url))) as session:
                        return await _send(session, service, url, options)
                self._session = self._session or self._open()
                return await _send(self._session, service, url, options)
            except ServiceError as error:
                raise translate(error) from None

        identity = (url, dumps([params, sent, json], default=dict))
        return await self.call(service, url, identity, attempt)

    async def call(self, service: Service, url: str, identity: Hashable, attempt: Callable[[], Awaitable[T]]) -> T:
        """Run `attempt` under the service's limits. Calls in flight with one `identity` are made once."""
        return await self._calls.make(service, _host(service, url), identity, attempt)

    async def json(
        self,
        service: Service,
        url: str,
        *,
        params: Params | None = None,
        headers: Mapping[str, str] | None = None,
        json: object = None,
        resolver: Resolver | None = None,
    ) -> Any:
        """The reply to `request`, parsed."""
        response = await self.request(service, url, params=params, headers=headers, json=json, resolver=resolver)
        try:
            return response.json()
        except ServiceError:
            self.count_failure(service)
            raise

    def count_failure(self, service: Service) -> None:
        """Tell the metrics. An adapter calls this for a failure that a service reports with HTTP 200."""
        if self._on_error:
            self._on_error(service.name)

    def circuit_is_open(self, service: Service, url: str, cause: type[ServiceError] = ServiceError) -> bool:
        """Whether an error of that kind has opened the circuit breaker, so that a call would fail at once."""
        return self._calls.circuit_is_open(service, _host(service, url), cause)

    def _open(self, addresses: Sequence[str] | None = None) -> "aiohttp.ClientSession":
        import aiohttp
        from aiohttp.abc import AbstractResolver, ResolveResult

        class Pinned(AbstractResolver):
            async def resolve(self, host: str, port: int = 0, family: int = 0) -> list[ResolveResult]:
                return [
                    ResolveResult(hostname=host, host=ip, port=port, family=0, proto=0, flags=socket.AI_NUMERICHOST)
                    for ip in addresses or ()
                ]

            async def close(self) -> None:
                pass

        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(resolver=None if addresses is None else Pinned()),
            headers={"User-Agent": self.user_agent},
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),  # The service's deadline is the only one.
        )


def _host(service: Service, url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ServiceError(service, "has an address that does not start with https:// or http://")
    return parts.hostname


async def _send(session: "aiohttp.ClientSession", service: Service, url: str, options: dict[str, Any]) -> Response:
    import aiohttp

    try:
        async with session.request("GET" if options["json"] is None else "POST", url, **options) as reply:
            good = 200 <= reply.status < 300 or reply.status == 304
            limit = service.max_bytes if good else _ERROR_BODY_BYTES
            body = bytearray()
            while len(body) <= limit and (chunk := await reply.content.readany()):
                body += chunk
    # aiohttp's own messages hold the address, and with it any key.
    except aiohttp.ClientError:
        raise ServiceError(service, "could not be reached", transient=True) from None
    except ValueError:
        raise ServiceError(service, "has an address or key with characters that cannot be sent") from None
    headers = {name.lower(): value for name, value in reply.headers.items()}
    if not good:
        raise ServiceError(
            service,
            f"answered HTTP {reply.status}",
            status=reply.status,
            body=bytes(body),
            retry_after=_retry_after(headers.get("retry-after", "")),
            location=headers.get("location", ""),
        )
    if len(body) > limit:
        raise ServiceError(service, f"sent more than {limit:,} bytes", status=reply.status)
    return Response(service, reply.status, bytes(body), headers)


def _retry_after(header: str) -> float | None:
    """The header holds seconds or a date."""
    from email.utils import parsedate_to_datetime

    try:
        if header.isdigit():
            return float(header)
        return max(0.0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None
