"""Several sources as one, with no cinema or showing twice. Where they disagree, the earlier source wins."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import lru_cache

from engine.domain.listing import Cinema, Feed, Listing, Performance
from engine.errors import ProviderError
from engine.identity.evidence import AUTHORITIES, rival_ids
from engine.identity.titles import OTHER_TITLE, loose_key, title_key
from engine.ports import Showtimes

SAME_NAME_KM = 0.4  # A geocoder may give the middle of the street, or of the shopping centre.
SAME_DOOR_KM = 0.03
COMMON_WORDS = frozenset(
    {"the", "cinema", "cinemas", "kino", "theatre", "theater", "theatres", "and", "de", "le", "la"}
)
PART_MISSING = "Some cinemas' listings are missing just now."
FORMATS = frozenset({"2d", "3d", "imax", "4dx", "screenx", "dolby", "16mm", "35mm", "70mm", "dubbed"})
FACTS = [field.name for field in fields(Listing) if field.name not in ("cinema_id", "title", "performances")]


@dataclass(frozen=True, slots=True)
class Merged:
    sources: Sequence[Showtimes]

    async def feed(self, now: datetime) -> Feed:
        async def attempt(source: Showtimes) -> Feed | str:
            try:
                return await source.feed(now)
            except ProviderError as error:
                return str(error)

        answers = await asyncio.gather(*map(attempt, self.sources))
        feeds, failures = [a for a in answers if isinstance(a, Feed)], [a for a in answers if isinstance(a, str)]
        if not feeds:
            raise ProviderError("; ".join(failures))
        feed = await asyncio.to_thread(merge, feeds)
        if failures:
            return replace(feed, notes=(*feed.notes, PART_MISSING), problems=(*failures, *feed.problems))
        return feed


def merge(feeds: Sequence[Feed]) -> Feed:
    cinemas: list[Cinema] = []
    listings: dict[str, list[Listing]] = defaultdict(list)
    for feed in feeds:
        twins = _pair_cinemas(cinemas, feed.cinemas)
        cinemas += [cinema for cinema in feed.cinemas if cinema.id not in twins]
        incoming: dict[str, list[Listing]] = defaultdict(list)
        for listing in feed.listings:
            if listing.cinema_id in twins:
                listing = replace(listing, cinema_id=twins[listing.cinema_id])
            incoming[listing.cinema_id].append(listing)
        for cinema_id, more in incoming.items():
            listings[cinema_id] = _join(listings[cinema_id], more) if cinema_id in listings else more
    return Feed(
        tuple(cinemas),
        tuple(listing for bill in listings.values() for listing in bill),
        max(feed.published_at for feed in feeds),
        tuple(dict.fromkeys(credit for feed in feeds for credit in feed.credits)),
        tuple(dict.fromkeys(note for feed in feeds for note in feed.notes)),
        tuple(problem for feed in feeds for problem in feed.problems),
    )


def _pair_cinemas(known: Sequence[Cinema], incoming: Iterable[Cinema]) -> dict[str, str]:
    """The known id of each incoming cinema that has one. The closest names pair first, and no cinema pairs twice."""
    candidates = []
    for new in incoming:
        for old in known:
            if (km := new.point.km_to(old.point)) > SAME_NAME_KM:
                continue
            ours, theirs = (set(title_key(cinema.name).split()) - COMMON_WORDS for cinema in (old, new))
            alike = loose_key(old.name) == loose_key(new.name) or (ours & theirs and (ours <= theirs or theirs <= ours))
            if alike or (km <= SAME_DOOR_KM and ours & theirs):
                candidates.append((len(ours ^ theirs), km, new.id, old.id))
    twins: dict[str, str] = {}
    for _, _, new_id, old_id in sorted(candidates):
        if new_id not in twins and old_id not in twins.values():
            twins[new_id] = old_id
    return twins


def _join(known: list[Listing], incoming: list[Listing]) -> list[Listing]:
    """One cinema's listings from two sources. A known showing stands for at most one incoming one."""
    known, shows = list(known), [list(listing.performances) for listing in known]
    unpaired: dict[datetime, list[tuple[int, int]]] = defaultdict(list)
    for at, listing in enumerate(known):
        for slot, performance in enumerate(listing.performances):
            unpaired[performance.starts].append((at, slot))
    added = []
    for listing in incoming:
        extra = []
        for new in listing.performances:
            twins = [
                (len(shows[at][slot].flags ^ new.flags), at, slot)
                for at, slot in unpaired[new.starts]
                if _same_film(known[at], listing) and not _other_format(shows[at][slot], new)
            ]
            if not twins:
                extra.append(new)
                continue
            _, at, slot = min(twins)
            unpaired[new.starts].remove((at, slot))
            shows[at][slot] = _pool(shows[at][slot], new)
            known[at] = replace(known[at], **{f: getattr(known[at], f) or getattr(listing, f) for f in FACTS})
        added += [replace(listing, performances=tuple(extra))] if extra else []
    return [replace(listing, performances=tuple(kept)) for listing, kept in zip(known, shows, strict=True)] + added


def _same_film(one: Listing, other: Listing) -> bool:
    """Of two listings that start together in one cinema."""
    if rival_ids(one.aliases, other.aliases):
        return False
    return not _names(one.title, one.aliases).isdisjoint(_names(other.title, other.aliases))


@lru_cache(maxsize=8192)
def _names(title: str, aliases: tuple[str, ...]) -> frozenset[str]:
    titles = [title, *(alias.removeprefix(OTHER_TITLE) for alias in aliases if alias.startswith(OTHER_TITLE))]
    return frozenset([*map(loose_key, titles), *(alias for alias in aliases if alias.startswith(AUTHORITIES))])


def _other_format(one: Performance, other: Performance) -> bool:
    """A source that names no format denies none."""
    ours, theirs = one.flags & FORMATS, other.flags & FORMATS
    return not (ours <= theirs or theirs <= ours)


def _pool(old: Performance, new: Performance) -> Performance:
    return Performance(
        old.starts,
        old.booking_url or new.booking_url,
        old.screen or new.screen,
        old.notes if new.notes in old.notes else f"{old.notes}\n{new.notes}".strip(),
        old.sold_out or new.sold_out,
        old.flags | new.flags,
    )
