"""What Google's map services share: the `googlemaps` client, the credit, and the remedy for each refusal."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import Any

from engine.domain.place import Credit
from providers.net.http import Http, Service, ServiceError, reading

MAPS_URL = "https://maps.googleapis.com"
_REFUSAL_REST_SECONDS = 600.0
_QUOTA_REST_SECONDS = 60.0
_WRONG_KEY = "the key is wrong. Copy MATINEE_GOOGLE_MAPS_KEY again from Google Cloud's APIs & Services > Credentials"
_REMEDIES = {  # By the words of Google's own message, which is never shown, since it can quote the request.
    ("legacy",): "new projects cannot enable it. Enable the Routes API, and leave MATINEE_GOOGLE_TRAVEL unset",
    ("billing",): "billing is off. Link a billing account to the key's project in Google Cloud",
    ("key not valid", "key is invalid", "key_invalid", "expired"): _WRONG_KEY,
    ("referer", "referrer", "ip address", "ip_address", "this ip"): (
        "the key is restricted to other websites or addresses. Under Credentials, allow this server's IP address"
    ),
    ("are blocked", "service_blocked", "key is not authorized"): (
        "the key may not use this API. Under Credentials, add the {api} API to the key's API restrictions"
    ),
}
_NOT_ENABLED = "the API is not enabled. Enable the {api} API for the key's project in APIs & Services > Library"

# Threads of its own, so that a slow Google cannot keep the database waiting for one.
_threads = ThreadPoolExecutor(16, thread_name_prefix="googlemaps")


def google_credit() -> Credit:
    return Credit(f"Google Maps: Powered by Google, ©{datetime.now(UTC).year} Google")


class GoogleRefusedError(ServiceError):
    """Google will say the same until the operator changes something. The message says what."""

    def __init__(self, service: Service, message: str) -> None:
        remedy = next(
            (m for signs, m in _REMEDIES.items() if any(sign in message.lower() for sign in signs)), _NOT_ENABLED
        )
        problem = "refused the call: " + remedy.format(api=service.name.removeprefix("Google "))
        super().__init__(service, problem, retry_after=_REFUSAL_REST_SECONDS)


def over_quota(service: Service, retry_after: float | None = None) -> ServiceError:
    problem = "is over its quota. Wait, or raise the quota in Google Cloud's APIs & Services > Quotas"
    return ServiceError(service, problem, retry_after=retry_after or _QUOTA_REST_SECONDS)


@dataclass(frozen=True)
class MapsClient:
    """Runs `googlemaps` in a thread, under the same limits as any other call."""

    http: Http
    key: str = field(repr=False)
    url: str
    timeout: float

    async def call(self, service: Service, method: str, **arguments: object) -> Any:
        """What that method of `googlemaps.Client` returns."""
        work = partial(self._call, service, method, arguments)
        in_thread = partial(asyncio.get_running_loop().run_in_executor, _threads, work)
        return await self.http.call(service, self.url, (method, repr(arguments)), in_thread)

    def _call(self, service: Service, method: str, arguments: dict[str, object]) -> Any:
        from googlemaps import exceptions

        if not self.key.startswith("AIza"):
            raise GoogleRefusedError(service, "key not valid")
        try:
            with reading(service):
                return getattr(self._client, method)(**arguments)
        except exceptions.ApiError as error:
            raise _translated(service, error.status, str(error.message)) from None
        except exceptions.Timeout:
            raise TimeoutError from None
        except exceptions.TransportError as error:  # Its message holds the address, and with it the key.
            reply = getattr(getattr(error, "base_exception", None), "response", None)
            if reply is None:
                raise ServiceError(service, "could not be reached", transient=True) from None
            raise ServiceError(service, f"answered HTTP {reply.status_code}", status=reply.status_code) from None

    @cached_property
    def _client(self) -> Any:
        import googlemaps

        # A bad status raises at once, or the client would sleep and retry for a minute after its caller has left.
        options = {"hooks": {"response": lambda reply, **_: reply.raise_for_status()}}
        return googlemaps.Client(
            self.key, base_url=self.url, timeout=self.timeout, retry_over_query_limit=False, requests_kwargs=options
        )


def _translated(service: Service, status: object, message: str) -> ServiceError:
    if status == "REQUEST_DENIED" or (status == "OVER_DAILY_LIMIT" and "billing" in message.lower()):
        return GoogleRefusedError(service, message)
    if status in ("OVER_QUERY_LIMIT", "OVER_DAILY_LIMIT"):
        return over_quota(service)
    return ServiceError(service, "failed" if status == "UNKNOWN_ERROR" else "did not accept the request")
