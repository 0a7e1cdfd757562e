"""A moviegoer's taste, and the evenings that it was learnt from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from engine.domain.film import Film
from engine.domain.mood import Association

CRITERIA = ("story", "acting", "direction", "visuals")

# Context name to value, as in a ratings file's `context:` columns. The bot fills in "mood" (one of EMOTIONS),
# "company", "time" (morning, afternoon, evening, night), "day" (weekday, weekend), "season" and "weather".
Context = Mapping[str, str]


class Company(StrEnum):
    ALONE = "alone"
    PARTNER = "partner"
    FRIENDS = "friends"
    FAMILY = "family"
    CHILDREN = "children"


@dataclass(frozen=True, slots=True)
class Viewing:
    film: Film
    rating: float | None = None  # 0.5 to 5 stars; None for a film that was only seen.
    criteria: Mapping[str, float] = field(default_factory=dict)
    context: Context = field(default_factory=dict)
    at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Viewer:
    """The default is a newcomer."""

    id: str = ""
    viewings: tuple[Viewing, ...] = ()
    declined: frozenset[str] = frozenset()  # Ids of the films that are "not for me".
    associations: tuple[Association, ...] = ()
    cares_about: frozenset[str] = frozenset()  # Of CRITERIA: those that they say matter most.
