"""What a request is answered with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from engine.domain.film import Film
from engine.domain.listing import Cinema
from engine.domain.people import Context
from engine.domain.place import Credit, Mode
from engine.domain.programme import Showing
from engine.domain.request import Request


@dataclass(frozen=True, slots=True)
class Reason:
    term: str
    text: str
    weight: float  # In stars.


@dataclass(frozen=True, slots=True)
class PersonalTrip:
    origin: str  # The place's name.
    minutes: int
    mode: Mode
    leave_by: datetime


@dataclass(frozen=True, slots=True)
class Pick:
    film: Film
    showing: Showing
    cinema: Cinema
    ends: datetime | None  # Approximate, adverts included.
    travel_minutes: int  # The longest trip of the party.
    mode: Mode  # The first member's; a trip by transit that is no quicker than walking is a walk.
    leave_by: datetime
    rating: float
    spread: float
    criteria: Mapping[str, float]
    reasons: tuple[Reason, ...]  # Largest first.
    as_wished: bool  # False for a pick that only fills the list.
    personal: bool = False  # False if nobody in the party has rated a film, so `rating` is only what anyone would give.
    premise: str = ""  # One line on what the film is, with no spoiler.
    tones: tuple[str, ...] = ()  # "warm", "silly"
    trips: tuple[PersonalTrip, ...] = ()  # Each person's, if the request is for two places.

    @property
    def score(self) -> float:
        return round(sum(reason.weight for reason in self.reasons), 3)


@dataclass(frozen=True, slots=True)
class StageCount:
    stage: str
    films: int
    showings: int


class Obstacle(StrEnum):
    """Why nothing is left."""

    NO_CINEMA = "no cinema"
    NO_LISTINGS = "no listings"
    LIMITS = "limits"
    TIME = "time"
    TRAVEL = "travel"
    NO_MATCH = "no match"
    ALL_OFFERED = "all offered"


class Limit(StrEnum):
    """What can keep a showing from a member."""

    NO_CERTIFICATE = "no certificate"
    AGE = "age"
    YOUNG_CHILD = "young child"
    ACCESS = "access"
    GENRE = "genre"
    THEME = "theme"
    LENGTH = "length"
    TITLE = "title"
    PERSON = "person"
    CINEMA = "cinema"
    FORMAT = "format"
    LANGUAGE = "language"
    CLASSIC = "classic"


@dataclass(frozen=True, slots=True)
class RuledOut:
    """A film that was asked for by name, and the limit that every one of its showings breaks."""

    title: str
    showing: Showing | None = None  # An example. None, like the limit, if the film is not listed.
    limit: Limit | None = None
    value: str = ""  # The genre, need or name that the limit is about.


@dataclass(frozen=True, slots=True)
class Offer:
    """A small change to the request that would help."""

    label: str  # "By bike", "Tomorrow".
    request: Request
    films: int


@dataclass(frozen=True, slots=True)
class Recommendation:
    picks: tuple[Pick, ...] = ()
    funnel: tuple[StageCount, ...] = ()
    context: Context = field(default_factory=dict)
    obstacle: Obstacle | None = None
    offers: tuple[Offer, ...] = ()  # Made when there are too few picks, or none as wished.
    notes: tuple[str, ...] = ()
    credits: tuple[Credit, ...] = ()
    ruled_out: tuple[RuledOut, ...] = ()
