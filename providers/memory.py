"""The cache and the budget, kept in memory: for tests, and for work that should leave nothing behind."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta


def _now() -> datetime:
    return datetime.now(UTC)


@dataclass
class MemoryCache:
    clock: Callable[[], datetime] = _now
    entries: dict[str, tuple[bytes, datetime]] = field(default_factory=dict)  # Each value, and when it expires.

    async def get(self, key: str) -> bytes | None:
        entry = self.entries.get(key)
        return entry[0] if entry and self.clock() < entry[1] else None

    async def put(self, key: str, value: bytes, keep: timedelta) -> None:
        self.entries[key] = (value, self.clock() + keep)


@dataclass
class MemoryBudget:
    """A service with no cap is counted and never refused."""

    caps: Mapping[str, int] = field(default_factory=dict)
    share: float = 1.0  # Of a cap, for one user.
    clock: Callable[[], datetime] = _now
    spent: Counter[str] = field(default_factory=Counter)  # Today's, by service.
    _by_user: Counter[tuple[str, str]] = field(default_factory=Counter)
    _day: date | None = None

    async def spend(self, service: str, units: int, *, user: str = "") -> bool:
        if self._day != (today := self.clock().date()):
            self._day = today
            self.spent.clear()
            self._by_user.clear()
        if (cap := self.caps.get(service)) is not None:
            past_share = user and self._by_user[service, user] + units > cap * self.share
            if past_share or self.spent[service] + units > cap:
                return False
        self.spent[service] += units
        self._by_user[service, user] += units
        return True
