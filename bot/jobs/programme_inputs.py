"""All that a programme is worked out from."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from engine.domain.film import Film
from engine.domain.listing import Feed


@dataclass(frozen=True, slots=True)
class ProgrammeInputs:
    """Equal inputs give the same programme."""

    feed: Feed
    stored: Mapping[str, Film]
    today: date
    country: str
    films_file: list[str]  # Its stamp.
