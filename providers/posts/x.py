"""X, with the operator's token. Every call is paid for, so each is booked against the budget first."""

import html
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import Any

from engine.domain.mood import Post
from engine.errors import MatineeError, ProviderError
from engine.ports import Budget
from providers.net.http import Http, Service, ServiceError, reading
from providers.posts.timeline import AccountCache, PostPage, collect, moment, post, unknown_account, valid_handle

X_URL = "https://api.x.com"
SERVICE = Service("X", timeout=5.0, retries=0)
BUDGET = "x-posts"  # A unit is one post, $0.005.
UNITS_PER_USER = 2
SMALLEST_PAGE, LARGEST_PAGE = 5, 100

_PROTECTED = "That X account's posts are protected, so I don't read them."
_MENDS = {
    401: "X refused the token: check MATINEE_X_TOKEN",
    402: "X has no credit left: top it up in X's developer console",
    403: "X refused the token: check that its app belongs to a project with read access",
}


class X:
    def __init__(self, http: Http, token: str, budget: Budget, url: str = X_URL) -> None:
        self._http, self._token, self._budget, self._url = http, token, budget, url
        self._accounts = AccountCache(self._find)

    async def posts(self, account: str, *, since: datetime, limit: int) -> list[Post]:
        handle = valid_handle("x", account)
        account_id = await self._accounts.get(handle)
        return await collect(partial(self._page, handle, account_id, since, limit), since, limit)

    async def check(self) -> str:
        await self._find("x")
        return "accepts the token (this check cost $0.01)"

    async def _find(self, handle: str) -> int:
        reply = await self._get(handle, UNITS_PER_USER, f"/2/users/by/username/{handle}", {"user.fields": "protected"})
        with reading(SERVICE):
            if reply["data"].get("protected"):
                raise MatineeError(_PROTECTED)
            return int(reply["data"]["id"])

    async def _page(self, handle: str, account_id: int, since: datetime, limit: int, cursor: str | None) -> PostPage:
        # A page is booked in full, and most people have posted little since `since`, so the first is the smallest.
        size = min(max(limit - SMALLEST_PAGE, SMALLEST_PAGE), LARGEST_PAGE) if cursor else SMALLEST_PAGE
        params = {
            "max_results": str(size),
            "exclude": "retweets,replies",
            "start_time": f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "tweet.fields": "created_at,note_tweet",
        }
        params |= {"pagination_token": cursor} if cursor else {}
        reply = await self._get(handle, size, f"/2/users/{account_id}/tweets", params)
        with reading(SERVICE):
            posts = [post(_text(found), moment(found["created_at"])) for found in reply.get("data") or ()]
            own = [each for each in posts if not each.text.startswith("RT @")]
            return PostPage(own, posts[-1].at if posts else None, str(reply["meta"].get("next_token") or ""))

    async def _get(self, handle: str, units: int, path: str, params: Mapping[str, str]) -> Any:
        payer = sha256(handle.encode()).hexdigest()[:16]  # Each account has its share, and the books hold no handle.
        if not self._http.circuit_is_open(SERVICE, self._url) and not await self._budget.spend(
            BUDGET, units, user=payer
        ):
            raise ProviderError("Today's allowance for reading X is used up")
        headers = {"Authorization": f"Bearer {self._token}"}
        try:
            reply = await self._http.json(SERVICE, self._url + path, params=params, headers=headers)
        except ServiceError as error:
            if error.status == 404:
                raise unknown_account("x") from None
            if error.status in _MENDS:
                raise ProviderError(_MENDS[error.status]) from None
            raise
        with reading(SERVICE):
            if "data" not in reply and reply.get("errors"):  # These come with status 200.
                protected = reply["errors"][0]["type"].endswith("not-authorized-for-resource")
                raise MatineeError(_PROTECTED) if protected else unknown_account("x")
        return reply


def _text(found: Mapping[str, Any]) -> str:
    """A long post's full text is in a field that X spells in two ways."""
    return html.unescape(str((found.get("note_tweet") or found.get("note_post") or found)["text"]))
