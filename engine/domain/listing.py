"""What a showtime source says, before anything is understood."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from engine.domain.place import Credit, Point

FRESH_FOR = timedelta(hours=36)  # Older listings are offered with a warning.


class Access(StrEnum):
    """Something that a showing offers and a viewer may need."""

    CAPTIONS = "captions"
    AUDIO_DESCRIPTION = "audio-description"
    RELAXED = "relaxed"
    WHEELCHAIR = "wheelchair"
    NO_FLASHING = "no-flashing"


@dataclass(frozen=True, slots=True)
class Cinema:
    id: str
    name: str
    point: Point
    zone: str  # IANA name.
    address: str = ""
    chain: str = ""  # Empty for an independent.
    url: str = ""


@dataclass(frozen=True, slots=True)
class Performance:
    starts: datetime  # Aware.
    booking_url: str = ""
    screen: str = ""
    notes: str = ""
    sold_out: bool = False
    # Lower case. Access: "audio-description", "hard-of-hearing", "subtitled", "relaxed", "baby-friendly",
    # "wheelchair", "hearing-access" (captions, a caption device or signing).
    # Format: "3d", "imax", "35mm", "70mm", "4dx", "dubbed" and the like.
    # Occasion: "q&a", "intro", "preview", "live-score".
    # Spoken language: "language:hindi". Its own certificate: "certificate:18".
    flags: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Listing:
    """One cinema's entry for one title, in that cinema's own words."""

    cinema_id: str
    title: str
    performances: tuple[Performance, ...]
    url: str = ""
    year: int | None = None
    directors: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    genres: tuple[str, ...] = ()
    runtime_minutes: int | None = None
    certificate: str = ""
    synopsis: str = ""
    trailer_url: str = ""
    aliases: tuple[str, ...] = ()
    category: str = ""  # The source's own word, where it has one: "movie", "multiple-movies", "quiz", "talk".


@dataclass(frozen=True, slots=True)
class Coverage:
    """What a source has listed in full, so that a showing which it lacks is known to be off."""

    source: str
    cinema_id: str | None  # None for every cinema: the source leaves out those that have nothing on.
    as_of: datetime
    unread: tuple[str, ...] = ()  # The titles of entries that could not be read; "" where the title was lost too.
    failing: bool = False  # The last fetch failed.


@dataclass(frozen=True, slots=True)
class Feed:
    """Everything that a source lists."""

    cinemas: tuple[Cinema, ...]
    listings: tuple[Listing, ...]
    published_at: datetime
    credits: tuple[Credit, ...] = ()
    notes: tuple[str, ...] = ()  # For moviegoers, on every answer: "This is a made-up sample city."
    problems: tuple[str, ...] = ()  # For the operator: what was left out, and why.
    coverage: tuple[Coverage, ...] = ()


def age_in_words(age: timedelta) -> str:
    hours = round(age / timedelta(hours=1))
    return "about an hour" if hours < 2 else f"{hours} hours" if hours < 48 else f"{round(hours / 24)} days"
