"""What Google's map services share: the `googlemaps` client, the credit, and how to mend a refusal."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime
from types import SimpleNamespace
from typing import Any

from engine.domain.place import Credit
from providers.http import Http, Service, ServiceError, reading

MAPS_URL = "https://maps.googleapis.com"
REFUSAL_REST_SECONDS = 600.0
_QUOTA_REST_SECONDS = 60.0
_WRONG_KEY = "the key is wrong. Copy MATINEE_GOOGLE_MAPS_KEY again from Google Cloud's APIs & Services > Credentials"
_MENDS = {  # By the words of Google's own message, which is never shown, since it can quote the request.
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


class RefusedError(ServiceError):
    """Google will say the same until the operator changes something. The message says what."""

    def __init__(self, service: Service, message: str) -> None:
        mend = next((m for signs, m in _MENDS.items() if any(sign in message.lower() for sign in signs)), _NOT_ENABLED)
        problem = "refused the call: " + mend.format(api=service.name.removeprefix("Google "))
        super().__init__(service, problem, retry_after=REFUSAL_REST_SECONDS)


def over_quota(service: Service, retry_after: float | None = None) -> ServiceError:
    problem = "is over its quota. Wait, or raise the quota in Google Cloud's APIs & Services > Quotas"
    return ServiceError(service, problem, retry_after=retry_after or _QUOTA_REST_SECONDS)


@dataclass(frozen=True)
class MapsClient:
    """Runs `googlemaps` in a thread. Its requests come back to our HTTP layer, so they obey the same limits."""

    http: Http
    key: str = field(repr=False)
    url: str = MAPS_URL

    async def call(self, service: Service, use: Callable[[Any], Any]) -> Any:
        loop = asyncio.get_running_loop()

        def get(url: str, **_: object) -> SimpleNamespace:
            body = asyncio.run_coroutine_threadsafe(self.http.json(service, url), loop).result(service.timeout + 1)
            return SimpleNamespace(status_code=200, json=lambda: body)

        def run() -> Any:
            import googlemaps

            if not self.key.startswith("AIza"):
                raise RefusedError(service, "key not valid")
            session = SimpleNamespace(get=get)
            client = googlemaps.Client(
                self.key, base_url=self.url, requests_session=session, retry_over_query_limit=False
            )
            try:
                with reading(service):
                    return use(client)
            except googlemaps.exceptions.ApiError as error:
                loop.call_soon_threadsafe(self.http.count_failure, service)
                raise _translated(service, error.status, str(error.message)) from None
            except googlemaps.exceptions.TransportError as error:
                cause = error.base_exception
                raise (cause if isinstance(cause, ServiceError) else ServiceError(service, "was cut off")) from None

        return await loop.run_in_executor(_threads, run)


def _translated(service: Service, status: object, message: str) -> ServiceError:
    if status == "REQUEST_DENIED" or (status == "OVER_DAILY_LIMIT" and "billing" in message.lower()):
        return RefusedError(service, message)
    if status in ("OVER_QUERY_LIMIT", "OVER_DAILY_LIMIT"):
        return over_quota(service)
    return ServiceError(service, "failed" if status == "UNKNOWN_ERROR" else "did not accept the request")
