"""What somebody logged on another service."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from engine.domain.film import FilmRef

MOST_FILMS = 50_000  # For one person, seen and listed together.


@dataclass(frozen=True, slots=True)
class LoggedFilm:
    ref: FilmRef
    rating: float | None = None  # 0.5 to 5 stars.
    at: datetime | None = None  # Aware. A bare date is noon UTC, which is that date nearly everywhere.


@dataclass(frozen=True, slots=True)
class Export:
    """Each list holds a film once."""

    source: str  # "IMDb", "Letterboxd", "Trakt" or "Matinee"
    rated: tuple[LoggedFilm, ...] = ()
    watched: tuple[LoggedFilm, ...] = ()  # Everything seen, the rated included.
    watchlist: tuple[LoggedFilm, ...] = ()
    skipped: Mapping[str, int] = field(default_factory=dict)  # Rows, by reason.
