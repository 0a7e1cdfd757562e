"""Mastodon, on whichever server the account names."""

import html
import re
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any
from urllib.parse import quote

from engine.domain.mood import Post
from engine.errors import MatineeError
from providers.net.http import Http, Resolver, Service, ServiceError, reading
from providers.posts.hosts import host_name, public_only, system_resolver
from providers.posts.timeline import AccountCache, PostPage, collect, moment, post, unknown_account, valid_handle

SERVICE = Service("Mastodon", timeout=5.0, retries=1, max_bytes=2_000_000)
PAGE_SIZE = 40
LONGEST_HTML = 20_000

_QUOTE = re.compile(r"<(p|span)\b[^<>]{0,200}\bquote-inline\b[^<>]{0,200}>.*?(?:</\1>|$)", re.DOTALL)
_BREAK = re.compile(r"<br\s?/?>|</p>")
_TAG = re.compile(r"<[^<>]*>")
_REFUSALS = {
    "suspended": "That Mastodon account is suspended.",
    "moved": "That Mastodon account has moved. Give me its new address.",
    "locked": "That Mastodon account is locked, so I don't read it.",
    "noindex": "That Mastodon account has opted out of search engines, so I don't read it.",
}


class Mastodon:
    """With the operator's `url`, every account is read there. Otherwise only public hosts are, on HTTPS."""

    def __init__(self, http: Http, url: str | None = None, resolve: Resolver = system_resolver) -> None:
        self._http, self._url = http, url
        self._resolver = None if url else public_only(resolve)
        self._accounts = AccountCache(self._find)

    async def posts(self, account: str, *, since: datetime, limit: int) -> list[Post]:
        host, account_id = await self._accounts.get(valid_handle("mastodon", account))
        return await collect(partial(self._page, host, account_id), since, limit)

    async def check(self) -> str:
        if not self._url:
            return "not tried: each account names its own server"
        await self._get("", "/api/v1/instance", {})
        return "answers"

    async def _find(self, handle: str) -> tuple[str, str]:
        """The host that serves the account, and its id there."""
        host = handle.partition("@")[2]
        try:
            return await self._look_up(host, handle)
        except ServiceError as error:
            if error.transient:
                raise
            elsewhere = await self._real_host(host, handle)
            if elsewhere in (None, host):
                raise _explained(error) from None
        try:
            return await self._look_up(str(elsewhere), handle)
        except ServiceError as error:
            raise _explained(error) from None

    async def _look_up(self, host: str, handle: str) -> tuple[str, str]:
        # A server knows its own people by name alone, whichever of its domains the handle has.
        found = await self._get(host, "/api/v1/accounts/lookup", {"acct": handle.partition("@")[0]})
        with reading(SERVICE):
            _honour_opt_out(found)
            return host, quote(str(found["id"]), safe="")

    async def _real_host(self, domain: str, handle: str) -> str | None:
        """A handle's domain may not be its server's: WebFinger there redirects to it, or names it."""
        try:
            found = await self._get(domain, "/.well-known/webfinger", {"resource": f"acct:{handle}"})
            with reading(SERVICE):
                address = str({link["rel"]: link.get("href") for link in found["links"]}["self"])
        except ServiceError as error:
            address = error.location
        named = re.match(r"https://([^/]+)/", address)
        return host_name(named[1]) if named else None

    async def _page(self, host: str, account_id: str, cursor: str | None) -> PostPage:
        params = {"limit": str(PAGE_SIZE), "exclude_reblogs": "true", "exclude_replies": "true"}
        params |= {"max_id": cursor} if cursor else {}
        try:
            statuses = await self._get(host, f"/api/v1/accounts/{account_id}/statuses", params)
        except ServiceError as error:
            raise _explained(error) from None
        with reading(SERVICE):
            if not (statuses := statuses[:PAGE_SIZE]):
                return PostPage([], None, None)
            _honour_opt_out(statuses[0]["account"])  # It may have opted out since it was looked up.
            own = [status for status in statuses if not status.get("reblog") and status["visibility"] == "public"]
            posts = [post(_plain(status["content"]), moment(status["created_at"])) for status in own]
            return PostPage(posts, moment(statuses[-1]["created_at"]), str(statuses[-1]["id"]))

    async def _get(self, host: str, path: str, params: Mapping[str, str]) -> Any:
        base = self._url or f"https://{host}"
        return await self._http.json(SERVICE, base + path, params=params, resolver=self._resolver)


def _honour_opt_out(account: Mapping[str, Any]) -> None:
    """`indexable` is false until someone switches it on, so it is not taken as a refusal."""
    for flag, refusal in _REFUSALS.items():
        if account.get(flag):
            raise MatineeError(refusal)


def _explained(error: ServiceError) -> MatineeError:
    if error.status in (404, 410):
        return unknown_account("mastodon")
    if error.status in (401, 403, 422):
        return MatineeError("That Mastodon server shows posts only to its members, so I can't read them.")
    return error


def _plain(content: str) -> str:
    return html.unescape(_TAG.sub("", _BREAK.sub("\n", _QUOTE.sub("", content[:LONGEST_HTML]))))
