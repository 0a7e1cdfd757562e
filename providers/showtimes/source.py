"""What a showtime source has to do. Caching, falling back and merging are done for it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Protocol, TypeVar

from engine.domain.listing import Cinema, Coverage, Listing
from engine.domain.place import Credit

T = TypeVar("T")

LISTED_YEARS = range(1990, 2200)  # A start outside these is a mistake, such as seconds for milliseconds.


@dataclass(frozen=True, slots=True)
class CinemaListings:
    """One cinema's listings, as they stood at one time."""

    cinema: Cinema
    listings: tuple[Listing, ...]
    as_of: datetime
    credits: tuple[Credit, ...] = ()
    problems: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # As in `Coverage`.
    provisional: bool = False  # It may be older than `as_of`, so it is to be fetched again.


@dataclass
class FetchResult:
    """A fetch in progress. It starts with the cinemas already held, and what it holds when the fetch stops is kept."""

    cinemas: dict[str, CinemaListings] = field(default_factory=dict)  # By cinema id.
    problems: list[str] = field(default_factory=list)
    coverage: Coverage | None = None  # Set by a source that has listed all its cinemas at once.
    # Says that the service is answering at its usual pace, which buys more time from a caller who is in a hurry.
    progressed: Callable[[], None] = lambda: None
    caller_waits: bool = False  # Somebody is waiting, and would rather have no listings than slow ones.

    def add(self, listed: CinemaListings) -> None:
        self.cinemas[listed.cinema.id] = listed

    def replace(self, cinemas: Iterable[CinemaListings]) -> None:
        self.cinemas = {listed.cinema.id: listed for listed in cinemas}


@dataclass(frozen=True, slots=True)
class SourceHealth:
    """What `matinee doctor` says of a source that works."""

    summary: str
    unsupported: tuple[str, ...] = ()  # The filters that its listings cannot answer.
    problems: tuple[str, ...] = ()


class Source(Protocol):
    name: str
    identity: str | None  # Everything that decides what it lists. None for local files, which are never cached.
    refetch_after: timedelta
    usual_wait_seconds: float  # A caller in a hurry falls back on held listings after this long.

    async def fetch(self, now: datetime, fetch_result: FetchResult) -> None:
        """Bring `fetch_result` up to date, or raise `ProviderError`."""

    async def check(self, now: datetime) -> SourceHealth:
        """Make the cheapest call. Raise `ProviderError` with the remedy."""


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[None]], *, at_once: int) -> None:
    """Work through the items in order, a few at a time. The first error stops the rest."""
    waiting = iter(items)

    async def worker() -> None:
        for item in waiting:
            await work(item)

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(at_once):
                group.create_task(worker())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
