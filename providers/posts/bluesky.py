"""Bluesky's public feed, which needs no key."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from engine.domain.mood import Post
from engine.errors import MatineeError
from providers.net.http import Http, Service, ServiceError, reading
from providers.posts.timeline import PostPage, collect, moment, post, unknown_account, valid_handle

BLUESKY_URL = "https://public.api.bsky.app"
SERVICE = Service("Bluesky", timeout=5.0, retries=1)
PAGE_SIZE = 100
_OPT_OUT = "!no-unauthenticated"  # The feed still holds such an account's posts; it is for us to leave them.


class Bluesky:
    def __init__(self, http: Http, url: str = BLUESKY_URL) -> None:
        self._http, self._url = http, url.removesuffix("/xrpc")

    async def posts(self, account: str, *, since: datetime, limit: int) -> list[Post]:
        size = min(2 * limit, PAGE_SIZE)  # Reposts take up places.
        return await collect(partial(self._page, valid_handle("bluesky", account), size), since, limit)

    async def check(self) -> str:
        await self._http.json(SERVICE, f"{self._url}/xrpc/app.bsky.actor.getProfile", params={"actor": "bsky.app"})
        return "answers"

    async def _page(self, actor: str, size: int, cursor: str | None) -> PostPage:
        params = {"actor": actor, "limit": str(size), "filter": "posts_and_author_threads"}
        params |= {"cursor": cursor} if cursor else {}
        try:
            reply = await self._http.json(SERVICE, f"{self._url}/xrpc/app.bsky.feed.getAuthorFeed", params=params)
        except ServiceError as error:
            if error.status == 400:  # Unknown, deactivated or taken down.
                raise unknown_account("bluesky") from None
            raise
        with reading(SERVICE):
            posts, times = [], []
            for item in reply["feed"]:
                reason = item.get("reason") or {}
                _honour_opt_out(reason.get("by") or item["post"]["author"])
                if not reason:
                    posts.append(post(item["post"]["record"].get("text", ""), _written_at(item["post"])))
                    times.append(posts[-1].at)
                elif "indexedAt" in reason:  # A repost. A pin has no place in time.
                    times.append(moment(reason["indexedAt"]))
            return PostPage(posts, times[-1] if times else None, str(reply.get("cursor") or ""))


def _honour_opt_out(author: Mapping[str, Any]) -> None:
    if any(label["val"] == _OPT_OUT and not label.get("neg") for label in author.get("labels") or ()):
        raise MatineeError("That Bluesky account asks to be hidden from logged-out viewers, so I don't read it.")


def _written_at(found: Mapping[str, Any]) -> datetime:
    """The poster's own app sets `createdAt`, which may be anything."""
    indexed = moment(found["indexedAt"])
    with suppress(KeyError, TypeError, ValueError):
        return min(indexed, moment(found["record"]["createdAt"]))
    return indexed
