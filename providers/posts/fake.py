"""A network that is not there: for offline runs and for tests."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from engine.domain.mood import Post
from engine.errors import MatineeError
from providers.posts.timeline import unknown_account, valid_handle

_SAMPLE = (
    (timedelta(minutes=20), "Third late finish this week. Absolutely knackered."),
    (timedelta(hours=6), "Soup for lunch."),
    (timedelta(days=3), "Had the loveliest afternoon in the park!"),
)


@dataclass
class FakePosts:
    """Knows `accounts`. Given a `clock`, any other account has a few made-up posts, the latest of them tired."""

    network: str
    accounts: Mapping[str, Sequence[Post]] = field(default_factory=dict)
    opted_out: frozenset[str] = frozenset()
    clock: Callable[[], datetime] | None = None

    async def posts(self, account: str, *, since: datetime, limit: int) -> list[Post]:
        handle = valid_handle(self.network, account)
        if handle in self.opted_out:
            raise MatineeError("That account has opted out, so I don't read it.")
        if handle in self.accounts:
            posts = self.accounts[handle]
        elif self.clock:
            posts = [Post(text, self.clock() - age) for age, text in _SAMPLE]
        else:
            raise unknown_account(self.network)
        return sorted((post for post in posts if post.at >= since), key=lambda post: post.at, reverse=True)[:limit]

    async def check(self) -> str:
        return "offline: made-up posts"
