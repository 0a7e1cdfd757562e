"""What the networks share: paging back through a timeline, and remembering whose it is."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Generic, Protocol, TypeVar

from cachetools import TTLCache

from engine.domain.mood import Post
from engine.errors import MatineeError
from engine.ports import Posts
from providers.posts.accounts import account_on

T = TypeVar("T")

LONGEST_POST = 4096
MAX_PAGES = 30  # Ends a timeline of nothing but reposts, or a server that never stops.
ACCOUNTS_REMEMBERED = 10_000
REMEMBERED_SECONDS = 86_400


class SocialNetwork(Posts, Protocol):
    """Raises `MatineeError` if the account is unknown or has opted out, and `ProviderError` if the network fails."""

    async def check(self) -> str:
        """The cheapest proof that it works, in a few words."""


@dataclass(frozen=True, slots=True)
class PostPage:
    posts: Sequence[Post]  # The account's own.
    oldest: datetime | None  # Of every item, reposts too.
    cursor: str | None


async def collect(page_at: Callable[[str | None], Awaitable[PostPage]], since: datetime, limit: int) -> list[Post]:
    """Newest first."""
    found: dict[Post, None] = {}
    cursors: list[str | None] = [None]
    while len(found) < limit and len(cursors) <= MAX_PAGES:
        page = await page_at(cursors[-1])
        found |= dict.fromkeys(post for post in page.posts if post.at >= since and post.text)
        if not page.cursor or page.cursor in cursors or (page.oldest and page.oldest < since):
            break
        cursors.append(page.cursor)
    return sorted(found, key=lambda post: post.at, reverse=True)[:limit]


def post(text: str, at: datetime) -> Post:
    return Post(text[:LONGEST_POST].encode(errors="ignore").decode().strip(), at)


def moment(stamp: str) -> datetime:
    at = datetime.fromisoformat(stamp)
    return at if at.tzinfo else at.replace(tzinfo=UTC)


def valid_handle(network: str, handle: str) -> str:
    if account := account_on(network, handle):
        return account.handle
    raise unknown_account(network)


def unknown_account(network: str) -> MatineeError:
    return MatineeError(f"I can't find that account on {network.capitalize()}. Check its spelling.")


class AccountCache(Generic[T]):
    """What a handle was found to be, kept in memory for a day: this halves the calls of a reading."""

    def __init__(self, look_up: Callable[[str], Awaitable[T]]) -> None:
        self._look_up = look_up
        self._known: TTLCache[str, T] = TTLCache(ACCOUNTS_REMEMBERED, REMEMBERED_SECONDS)

    async def get(self, handle: str) -> T:
        if (known := self._known.get(handle)) is None:
            known = self._known[handle] = await self._look_up(handle)
        return known
