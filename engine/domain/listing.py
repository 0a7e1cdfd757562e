"""What a showtime source says, before anything is understood."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from engine.domain.place import Credit, Point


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
    # "wheelchair". Format: "3d", "imax", "35mm", "70mm", "4dx", "dubbed" and the like. Occasion: "q&a", "intro",
    # "preview", "live-score". Spoken language: "language:hindi".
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
class Feed:
    """Everything that a source lists."""

    cinemas: tuple[Cinema, ...]
    listings: tuple[Listing, ...]
    published_at: datetime
    credits: tuple[Credit, ...] = ()
    notes: tuple[str, ...] = ()  # For moviegoers, on every answer: "This is a made-up sample city."
    problems: tuple[str, ...] = ()  # For the operator: what was left out, and why.
