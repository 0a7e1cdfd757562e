"""Bluesky, Mastodon and X on loopback, in their real shapes. Each serves `timelines`: items by name, newest first."""

from dataclasses import dataclass
from datetime import datetime
from html import escape

from aiohttp import web

from tests.support.serve import MockService

X_TOKEN = "token-of-the-test"


@dataclass(frozen=True)
class Item:
    text: str
    at: datetime
    repost: bool = False

    @property
    def stamp(self):
        return f"{self.at:%Y-%m-%dT%H:%M:%S}.000Z"


class MockNetwork(MockService):
    def __init__(self, timelines=None, opted_out=(), **options):
        super().__init__(**options)
        self.timelines = dict(timelines or {})
        self.opted_out = set(opted_out)
        self.edit = lambda item: None  # Changes each item in place before it is sent.

    def page(self, name, start, size, shape):
        items = [shape(name, at, item) for at, item in enumerate(self.timelines[name])][start : start + size]
        for item in items:
            self.edit(item)
        return items, str(start + size) if start + size < len(self.timelines[name]) else None


class MockBluesky(MockNetwork):
    """Handles are NAME.bsky.social."""

    def routes(self):
        return [
            web.get("/xrpc/app.bsky.feed.getAuthorFeed", self.feed),
            web.get("/xrpc/app.bsky.actor.getProfile", self.profile),
        ]

    async def profile(self, request):
        return web.json_response(self.author(request.query["actor"]))

    async def feed(self, request):
        name, size = request.query["actor"].removesuffix(".bsky.social"), int(request.query.get("limit", 50))
        if name not in self.timelines or not 1 <= size <= 100:
            return web.json_response({"error": "InvalidRequest", "message": "Profile not found"}, status=400)
        items, cursor = self.page(name, int(request.query.get("cursor", 0)), size, self.item)
        return web.json_response({"feed": items} | ({"cursor": cursor} if cursor else {}))

    def author(self, name):
        labels = [{"val": "!no-unauthenticated"}] if name in self.opted_out else []
        return {"did": f"did:plc:{name}", "handle": f"{name}.bsky.social", "labels": labels}

    def item(self, name, at, item):
        written = "2020-01-01T00:00:00.000Z" if item.repost else item.stamp
        record = {"$type": "app.bsky.feed.post", "text": item.text, "createdAt": written}
        author = self.author("stranger" if item.repost else name)
        post = {"uri": f"at://{name}/{at}", "author": author, "record": record, "indexedAt": written}
        reason = {"$type": "app.bsky.feed.defs#reasonRepost", "by": self.author(name), "indexedAt": item.stamp}
        return {"post": post} | ({"reason": reason} if item.repost else {})


class MockMastodon(MockNetwork):
    """Like some other servers of its kind, it ignores `exclude_reblogs`."""

    def routes(self):
        return [
            web.get("/api/v1/accounts/lookup", self.lookup),
            web.get("/api/v1/accounts/id-{name}/statuses", self.statuses),
            web.get("/api/v1/instance", self.instance),
        ]

    async def instance(self, request):
        return web.json_response({"uri": "social.example"})

    async def lookup(self, request):
        if self.failure == "closed":
            return web.json_response({"error": "This API requires an authenticated user"}, status=401)
        if request.query["acct"] not in self.timelines:
            return web.json_response({"error": "Record not found"}, status=404)
        return web.json_response(self.account(request.query["acct"]))

    async def statuses(self, request):
        start, size = int(request.query.get("max_id", -1)) + 1, min(int(request.query.get("limit", 20)), 40)
        return web.json_response(self.page(request.match_info["name"], start, size, self.status)[0])

    def account(self, name):
        return {
            "id": f"id-{name}",
            "acct": name,
            "locked": False,
            "indexable": False,
            "noindex": name in self.opted_out,
        }

    def status(self, name, at, item):
        content = f"<p>{escape(item.text).replace(chr(10), '<br />')}</p>"
        status = {"id": str(at), "created_at": item.stamp, "visibility": "public", "spoiler_text": "", "reblog": None}
        own = status | {"content": content, "account": self.account(name)}
        return own | {"reblog": status | {"content": content}} if item.repost else own


class MockX(MockNetwork):
    def routes(self):
        return [web.get("/2/users/by/username/{name}", self.user), web.get("/2/users/{id}/tweets", self.tweets)]

    def refusal(self, request, name):
        if request.headers.get("Authorization") != f"Bearer {X_TOKEN}":
            return web.json_response({"title": "Unauthorized"}, status=401)
        if self.failure == "no-credit":
            return web.json_response({"title": "CreditsDepleted"}, status=402)
        if name not in self.timelines:
            return web.json_response({"errors": [{"type": "https://api.x.com/2/problems/resource-not-found"}]})
        return None

    async def user(self, request):
        name = request.match_info["name"]
        if (refusal := self.refusal(request, name)) is not None:
            return refusal
        found = {"id": str(list(self.timelines).index(name)), "username": name, "protected": name in self.opted_out}
        return web.json_response({"data": found})

    async def tweets(self, request):
        name, size = list(self.timelines)[int(request.match_info["id"])], int(request.query["max_results"])
        if name in self.opted_out:
            return web.json_response({"errors": [{"type": "https://api.x.com/2/problems/not-authorized-for-resource"}]})
        fields = request.query.get("tweet.fields", "").split(",")
        if not 5 <= size <= 100 or not set(fields) <= {"", "created_at", "lang", "note_tweet"}:
            return web.json_response({"title": "Invalid Request"}, status=400)
        items, token = self.page(name, int(request.query.get("pagination_token", 0)), size, self.tweet)
        fresh = [item for item in items if item["created_at"][:19] >= request.query["start_time"][:19]]
        meta = {"result_count": len(fresh)} | ({"next_token": token} if token and fresh == items else {})
        unasked = {"created_at"} - set(fields) | (set() if "note_tweet" in fields else {"note_tweet", "note_post"})
        data = [{key: value for key, value in item.items() if key not in unasked} for item in fresh]
        return web.json_response({"meta": meta} | ({"data": data} if data else {}))

    def tweet(self, name, at, item):
        text = ("RT @stranger: " if item.repost else "") + escape(item.text, quote=False)
        return {"id": str(at), "created_at": item.stamp, "text": text}
