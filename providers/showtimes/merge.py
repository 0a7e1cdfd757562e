"""Several sources as one, with no cinema or showing twice. Where they disagree, the earlier source wins."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import lru_cache
from itertools import count

from engine.domain.listing import Cinema, Coverage, Feed, Listing, Performance
from engine.domain.programme import FORMATS
from engine.errors import ProviderError
from engine.identity.evidence import AUTHORITIES, rival_ids
from engine.identity.titles import OTHER_TITLE, loose_key, title_key
from engine.listings.conditions import read_conditions
from engine.listings.listed_titles import read_listed_title
from engine.ports import Showtimes

SAME_NAME_KM = 0.4  # A geocoder may give the middle of the street, or of the shopping centre.
SAME_BUILDING_KM = 0.03
COMMON_WORDS = frozenset(
    {"the", "cinema", "cinemas", "kino", "theatre", "theater", "theatres", "and", "de", "le", "la"}
)
PART_MISSING = "Some cinemas' listings are missing just now."
SCREEN_FORMATS = frozenset(FORMATS) - {"subtitled", "Q&A"}
FACTS = [field.name for field in fields(Listing) if field.name not in ("cinema_id", "title", "performances")]


@dataclass(frozen=True, slots=True)
class MergedSources:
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
    coverage: list[Coverage] = []
    for feed in feeds:
        known_ids = _pair_cinemas(cinemas, feed.cinemas)
        coverage += [replace(one, cinema_id=known_ids.get(one.cinema_id or "", one.cinema_id)) for one in feed.coverage]
        cinemas += [cinema for cinema in feed.cinemas if cinema.id not in known_ids]
        incoming: dict[str, list[Listing]] = defaultdict(list)
        for listing in feed.listings:
            if listing.cinema_id in known_ids:
                listing = replace(listing, cinema_id=known_ids[listing.cinema_id])
            incoming[listing.cinema_id].append(listing)
        for cinema_id, more in incoming.items():
            listings[cinema_id] = _join(listings[cinema_id], more) if cinema_id in listings else more
    return Feed(
        tuple(cinemas),
        tuple(listing for listed in listings.values() for listing in listed),
        max(feed.published_at for feed in feeds),
        tuple(dict.fromkeys(credit for feed in feeds for credit in feed.credits)),
        tuple(dict.fromkeys(note for feed in feeds for note in feed.notes)),
        tuple(problem for feed in feeds for problem in feed.problems),
        tuple(coverage),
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
            if alike or (km <= SAME_BUILDING_KM and ours & theirs):
                candidates.append((len(ours ^ theirs), km, new.id, old.id))
    known_ids: dict[str, str] = {}
    for _, _, new_id, old_id in sorted(candidates):
        if new_id not in known_ids and old_id not in known_ids.values():
            known_ids[new_id] = old_id
    return known_ids


def _join(known: list[Listing], incoming: list[Listing]) -> list[Listing]:
    """One cinema's listings from two sources. A known showing stands for at most one incoming one."""
    known, shows = list(known), [list(listing.performances) for listing in known]
    starting: dict[datetime, list[tuple[int, int]]] = defaultdict(list)
    for at, listing in enumerate(known):
        for slot, performance in enumerate(listing.performances):
            starting[performance.starts].append((at, slot))
    additions = [(listing, new) for listing in incoming for new in listing.performances]
    pairs = [
        (title_gap, format_gap, number, at, slot)
        for number, (listing, new) in enumerate(additions)
        for at, slot in starting[new.starts]
        if (title_gap := _title_gap(known[at], listing)) is not None
        and (format_gap := _format_gap(shows[at][slot], new)) is not None
    ]
    paired, taken = set(), set()
    for _, _, number, at, slot in sorted(pairs):  # The most alike pair first.
        if number not in paired and (at, slot) not in taken:
            paired.add(number)
            taken.add((at, slot))
            listing, new = additions[number]
            if known[at].certificate and listing.certificate not in ("", known[at].certificate):
                new = replace(new, flags=new.flags | {f"certificate:{listing.certificate.lower()}"})
            shows[at][slot] = combined(shows[at][slot], new)
            known[at] = replace(known[at], **{f: getattr(known[at], f) or getattr(listing, f) for f in FACTS})
    numbers = count()
    extras = [tuple(new for new in listing.performances if next(numbers) not in paired) for listing in incoming]
    added = [replace(listing, performances=extra) for listing, extra in zip(incoming, extras, strict=True) if extra]
    return [
        replace(listing, performances=tuple(performances)) for listing, performances in zip(known, shows, strict=True)
    ] + added


def _title_gap(one: Listing, other: Listing) -> int | None:
    """For two listings that start together in one cinema: 0 if they name one film, 1 if a strand wraps one of them."""
    if rival_ids(one.aliases, other.aliases):
        return None
    (ours, our_parts), (theirs, their_parts) = _names(one.title, one.aliases), _names(other.title, other.aliases)
    return 0 if ours & theirs else 1 if our_parts < their_parts or their_parts < our_parts else None


@lru_cache(maxsize=8192)
def _names(listed: str, aliases: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str]]:
    """Everything that names the film, and the parts of its listed title."""
    parts = read_listed_title(listed).parts or (listed,)
    others = [alias.removeprefix(OTHER_TITLE) for alias in aliases if alias.startswith(OTHER_TITLE)]
    ids = [alias for alias in aliases if alias.startswith(AUTHORITIES)]
    return frozenset([*map(loose_key, [" ".join(parts), *others]), *ids]), frozenset(map(loose_key, parts))


def _format_gap(one: Performance, other: Performance) -> int | None:
    """How many formats only one of them names, or None if each names one that the other lacks."""
    ours, theirs = (read_conditions(*sorted(show.flags), show.notes).labels & SCREEN_FORMATS for show in (one, other))
    return len(ours ^ theirs) if ours <= theirs or theirs <= ours else None


def combined(old: Performance, new: Performance) -> Performance:
    return Performance(
        old.starts,
        old.booking_url or new.booking_url,
        old.screen or new.screen,
        old.notes if new.notes in old.notes else f"{old.notes}\n{new.notes}".strip(),
        old.sold_out or new.sold_out,
        old.flags | new.flags,
    )
