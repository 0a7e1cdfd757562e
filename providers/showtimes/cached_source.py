"""A source's listings, kept between fetches and restarts, and offered for as long as they can be trusted."""

import asyncio
import hashlib
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain

from engine.domain.listing import FRESH_FOR, Coverage, Feed, age_in_words
from engine.errors import ProviderError
from engine.ports import Cache
from providers.showtimes.record import FetchRecord, Packer
from providers.showtimes.source import CinemaListings, FetchResult, Source

TRUSTED_FOR = timedelta(days=7)  # Cinemas plan a week at a time.
RETRY_AFTER = timedelta(minutes=5)
CLAIM_LASTS = timedelta(minutes=2)
LONGEST_FETCH_SECONDS = 480


class CachedSource:
    """The `Showtimes` port for one source."""

    def __init__(self, source: Source, cache: Cache, trusted_for: timedelta = TRUSTED_FOR) -> None:
        self._source = source
        self._cache = cache
        self._trusted_for = trusted_for
        self._key = source.identity and f"showtimes:{hashlib.sha256(source.identity.encode()).hexdigest()[:32]}"
        self._record: FetchRecord | None = None
        self._packer = Packer()
        self._lock = asyncio.Lock()
        self._first_call = True  # Somebody waits for the first feed of a process; later ones are background work.

    async def feed(self, now: datetime) -> Feed:
        async with self._lock:
            await self._load()
            record = self._record
            if record is None or await self._due(record, now):
                record = await self._fetch(record, now)
                await self._save(record)
            self._first_call = False
        return self._to_feed(record, now)

    def _trusted(self, record: FetchRecord | None, now: datetime) -> list[CinemaListings]:
        return [listed for listed in record.cinemas if now - listed.as_of <= self._trusted_for] if record else []

    async def _due(self, record: FetchRecord, now: datetime) -> bool:
        usable = bool(self._trusted(record, now))
        if not self._key or (record.failure and not usable):
            return True
        # The clock may have been set back to replay old listings.
        if abs(now - record.tried_at) < (RETRY_AFTER if record.failure else self._source.refetch_after):
            return False
        claim = await self._cache.get(f"{self._key}:claim")
        if usable and claim and abs(now - datetime.fromisoformat(claim.decode())) < CLAIM_LASTS:
            return False  # Another worker is fetching.
        await self._cache.put(f"{self._key}:claim", now.isoformat().encode(), CLAIM_LASTS)
        return True

    async def _fetch(self, earlier: FetchRecord | None, now: datetime) -> FetchRecord:
        caller_waits = self._first_call and self._trusted(earlier, now)
        deadline = asyncio.timeout(self._source.usual_wait_seconds if caller_waits else LONGEST_FETCH_SECONDS)
        fetch_result, failure = (
            FetchResult({listed.cinema.id: listed for listed in earlier.cinemas} if earlier else {}),
            "",
        )

        def wait_longer() -> None:
            if caller_waits and not deadline.expired():
                deadline.reschedule(asyncio.get_running_loop().time() + self._source.usual_wait_seconds)

        fetch_result.progressed = wait_longer
        # After a failure that left nothing to offer, even a slow answer is worth waiting for.
        fetch_result.caller_waits = bool(caller_waits) or (self._first_call and not (earlier and earlier.failure))
        try:
            async with deadline:
                await self._source.fetch(now, fetch_result)
        except ProviderError as error:
            failure = str(error)
        except TimeoutError:
            failure = f"{self._source.name} did not answer in time"
        cinemas = tuple(listed for _, listed in sorted(fetch_result.cinemas.items()))
        coverage = earlier.coverage if failure and earlier else fetch_result.coverage
        return FetchRecord(now, cinemas, tuple(fetch_result.problems), failure, coverage)

    def _to_feed(self, record: FetchRecord, now: datetime) -> Feed:
        cinemas = self._trusted(record, now)
        if record.cinemas and not cinemas:
            age = age_in_words(now - max(listed.as_of for listed in record.cinemas))
            cause = record.failure or "MATINEE_LISTINGS_MAX_AGE_DAYS sets the limit, and MATINEE_NOW replays old ones"
            raise ProviderError(f"the listings from {self._source.name} are {age} old, too old to trust ({cause})")
        if record.failure and not cinemas:
            raise ProviderError(record.failure)

        oldest = min((listed.as_of for listed in cinemas), default=record.tried_at)
        notes = []
        if record.failure:
            notes.append(
                f"Some listings could not be refreshed and are {age_in_words(now - oldest)} old; check with the cinema."
            )
        elif now - oldest > FRESH_FOR:
            notes.append(f"Some listings are {age_in_words(now - oldest)} old; check with the cinema.")
        expired = [f"{b.cinema.name}: too old to trust" for b in record.cinemas if now - b.as_of > self._trusted_for]
        problems = chain([record.failure], record.problems, expired, *(listed.problems for listed in cinemas))
        coverage = [Coverage(self._source.name, listed.cinema.id, listed.as_of, listed.unread) for listed in cinemas]
        coverage = [record.coverage] if record.coverage else coverage
        return Feed(
            cinemas=tuple(listed.cinema for listed in cinemas),
            listings=tuple(chain.from_iterable(listed.listings for listed in cinemas)),
            published_at=max((listed.as_of for listed in cinemas), default=record.tried_at),
            credits=tuple(dict.fromkeys(credit for listed in cinemas for credit in listed.credits)),
            notes=tuple(notes),
            problems=tuple(filter(None, problems)),
            coverage=tuple(replace(one, failing=bool(record.failure)) for one in coverage),
        )

    async def _load(self) -> None:
        stored = await self._cache.get(self._key) if self._key else None
        if stored:
            self._record = await asyncio.to_thread(self._packer.unpack, stored) or self._record

    async def _save(self, record: FetchRecord) -> None:
        self._record = record
        if self._key:
            await self._cache.put(self._key, await asyncio.to_thread(self._packer.pack, record), self._trusted_for)
