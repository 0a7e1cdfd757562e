"""Fetches pages politely: by robots.txt, one at a time for each host, and never from another site."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from protego import Protego
from yarl import URL

from providers.net.http import Http, Response, Service, ServiceError
from providers.showtimes.website.addresses import is_same_site, resolve

ROBOT_NAME = "Matinee"
PAUSE_SECONDS = 0.5  # Between an answer and the next request, unless robots.txt asks for longer.
LONGEST_PAUSE_SECONDS = 300
ROBOTS_KEPT = timedelta(hours=24)  # This and the next two are from RFC 9309.
ROBOTS_BYTES = 512_000
MOST_REDIRECTS = 5

# Cloudflare's, Sucuri's, Imperva's and SiteGround's. The scripts that they add to ordinary pages are not among them.
_CHALLENGE = re.compile(
    rb"_cf_chl_opt|<title>Just a moment\.\.\.|sucuri_cloudproxy_js|Incapsula incident ID|/\.well-known/sgcaptcha/"
)


class ChallengeError(ServiceError):
    """The site asks for proof that a person is there, which is a refusal of all of it."""

    def __init__(self, service: Service) -> None:
        super().__init__(
            service, "answers programs with a bot challenge, which is a refusal. Ask the cinema for a feed"
        )


class OutOfBoundsError(ServiceError):
    """This address is not to be fetched: robots.txt forbids it, or it leads to another site."""


@dataclass
class Host:
    """What every address on one host shares."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    answered_at: float = float("-inf")
    pause_seconds: float = 0  # Until robots.txt is read.
    robots: Protego | None = None
    robots_at: datetime | None = None


class Hosts(defaultdict[URL, Host]):
    """By origin."""

    def __init__(self) -> None:
        super().__init__(Host)


@dataclass(frozen=True, slots=True)
class PoliteClient:
    http: Http
    service: Service
    hosts: Hosts
    now: datetime
    timeout: float | None = None  # For each request, if it is to be shorter than the service's.
    on_answer: Callable[[float], None] = lambda seconds: None

    async def get(self, url: URL, headers: Mapping[str, str]) -> tuple[URL, Response]:
        """The reply, and the address that gave it after any redirects."""
        return await self._follow(url, headers, obey_robots=True)

    async def _follow(self, url: URL, headers: Mapping[str, str], *, obey_robots: bool) -> tuple[URL, Response]:
        for _ in range(MOST_REDIRECTS + 1):
            if obey_robots and not (await self._robots(url)).can_fetch(str(url), ROBOT_NAME):
                raise OutOfBoundsError(
                    self.service, "forbids programs to read that page, in its robots.txt. Ask the cinema"
                )
            try:
                return url, await self._request(url, headers)
            except ServiceError as error:
                if not (error.location and error.status in range(300, 400)):
                    raise
                target = resolve(url, error.location)
            if target is None or not is_same_site(url, target):
                elsewhere = f"redirects to another site{f', {target.host}' if target else ''}"
                raise OutOfBoundsError(self.service, f"{elsewhere}. If that is the cinema's, name it instead")
            url = target
        raise OutOfBoundsError(self.service, "keeps redirecting. Check the address")

    async def _robots(self, url: URL) -> Protego:
        """A missing robots.txt allows everything. One that cannot be had allows nothing, so its error is raised."""
        host = self.hosts[url.origin()]
        if host.robots is None or host.robots_at is None or abs(self.now - host.robots_at) >= ROBOTS_KEPT:
            try:
                body = (await self._follow(url.origin() / "robots.txt", {}, obey_robots=False))[1].body
            except ServiceError as error:
                if error.transient or error.status not in range(400, 500):
                    raise
                body = b""
            robots = await asyncio.to_thread(Protego.parse, body[:ROBOTS_BYTES].decode("utf-8-sig", "replace"))
            delay = robots.crawl_delay(ROBOT_NAME) or 0
            if delay > LONGEST_PAUSE_SECONDS:
                raise ServiceError(self.service, f"asks for {delay:g} seconds between requests. That is too long")
            host.robots, host.robots_at, host.pause_seconds = robots, self.now, max(PAUSE_SECONDS, delay)
        return host.robots

    async def _request(self, url: URL, headers: Mapping[str, str]) -> Response:
        host = self.hosts[url.origin()]
        async with host.lock:
            await asyncio.sleep(max(0.0, host.answered_at + host.pause_seconds - time.monotonic()))
            started = time.monotonic()
            try:
                async with asyncio.timeout(self.timeout):
                    reply = await self.http.request(self.service, str(url), headers=headers, follow_redirects=False)
            except TimeoutError:
                raise ServiceError(self.service, "did not answer in time", transient=True) from None
            except ServiceError as error:
                if _CHALLENGE.search(error.body):
                    raise ChallengeError(self.service) from None
                raise
            finally:
                host.answered_at = time.monotonic()
                self.on_answer(host.answered_at - started)
        if reply.headers.get("cf-mitigated") == "challenge" or _CHALLENGE.search(reply.body):
            raise ChallengeError(self.service)
        return reply
