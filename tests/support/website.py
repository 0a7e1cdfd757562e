"""A mock of a cinema's website, and the pages and feeds to put on it."""

import asyncio
import hashlib
import json
import time
from urllib.robotparser import RobotFileParser

from aiohttp import web

from tests.support.serve import MockService

REX = {"@type": "MovieTheater", "name": "Rex", "geo": {"latitude": "51.53", "longitude": -0.10}}
CHALLENGES = {
    "cloudflare": (403, "<html><title>Just a moment...</title><script>window._cf_chl_opt={}</script>"),
    "cloudflare-503": (503, "<html><script>window._cf_chl_opt={}</script>"),
    "sucuri": (200, "<html><script>var sucuri_cloudproxy_js=''</script>"),
    "incapsula": (200, "<html><iframe>Request unsuccessful. Incapsula incident ID: 1-2</iframe>"),
}


def screening(title, starts, film=None, **more):
    work = {"@type": "Movie", "name": title, **(film or {})}
    return {
        "@type": "ScreeningEvent",
        "name": title,
        "startDate": starts,
        "location": REX,
        "workPresented": work,
        **more,
    }


def html(*blocks, links=(), body=""):
    """A block is JSON-LD, or its text as it is to stand."""
    texts = (block if isinstance(block, str) else json.dumps(block) for block in blocks)
    scripts = "".join(f'<script type="application/ld+json">{one}</script>' for one in texts)
    anchors = "".join(f'<a href="{link}">More</a>' for link in links)
    return f"<!doctype html><html><head>{scripts}</head><body>{body}{anchors}</body></html>"


def vevent(title, *lines, uid=None):
    return "\r\n".join(["BEGIN:VEVENT", f"UID:{uid or title}", f"SUMMARY:{title}", *lines, "END:VEVENT"])


def calendar(*lines):
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Test//EN", *lines, "END:VCALENDAR", ""])


def redirect(location):
    return lambda: web.Response(status=302, headers={"Location": location})


class WebsiteMock(MockService):
    """`pages` holds each path's text, its bytes, a status or a function that gives a response.

    `robots` is a text or a status. Its own failures are the keys of CHALLENGES. A request that a site would object
    to is refused and noted in `offences`: one that robots.txt forbids, that comes too soon or alongside another, or
    that does not name its program.
    """

    def __init__(self, pages, *, robots=404, validator="ETag", **options):
        super().__init__(**options)
        self.pages, self.robots, self.validator = pages, robots, validator
        self.offences, self.answers = [], []
        self._busy, self._answered_at = False, None

    def routes(self):
        return [web.get("/{path:.*}", self._page)]

    @property
    def paths(self):
        return [request.path_qs for request in self.requests]

    async def _page(self, request):
        if offence := self._offence(request):
            self.offences.append((request.path_qs, offence))
            return web.Response(status=429)
        self._busy = True
        try:
            await asyncio.sleep(0.001)
        finally:
            self._busy, self._answered_at = False, time.monotonic()
        response = self._response(request)
        self.answers.append((request.path_qs, response.status))
        return response

    def _offence(self, request):
        rules = RobotFileParser()
        rules.parse(self.robots.splitlines() if isinstance(self.robots, str) else [])
        if self._busy or "Matinee" not in request.headers.get("User-Agent", ""):
            return "at once, or unnamed"
        if request.path == "/robots.txt":
            return None
        if self._answered_at is None or not rules.can_fetch("Matinee", request.path_qs):
            return "against robots.txt"
        return "too soon" if time.monotonic() - self._answered_at < (rules.crawl_delay("Matinee") or 0) else None

    def _response(self, request):
        if self.failure in CHALLENGES:
            status, text = CHALLENGES[self.failure]
            return web.Response(status=status, text=text, content_type="text/html")
        page = self.robots if request.path == "/robots.txt" else self.pages.get(request.path_qs, 404)
        if callable(page) or isinstance(page, int):
            return page() if callable(page) else web.Response(status=page)
        body = page.encode() if isinstance(page, str) else page
        digest = hashlib.sha256(body).hexdigest()
        condition, version = {
            "ETag": ("If-None-Match", f'"{digest}"'),
            "Last-Modified": ("If-Modified-Since", f"Fri, 24 Jan 2025 10:{int(digest, 16) % 60:02}:00 GMT"),
        }[self.validator]
        if request.headers.get(condition) == version:
            return web.Response(status=304)
        return web.Response(body=body, content_type="text/html", headers={self.validator: version})
