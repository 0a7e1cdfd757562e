"""Listings as they were understood: one film per film, and each showing with its own rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from engine.domain.film import Certificate, Film
from engine.domain.listing import Access, Cinema, Coverage
from engine.domain.place import Credit


class ListingKind(StrEnum):
    FILM = "film"
    DOUBLE_BILL = "double-bill"
    EVENT = "event"


class EventKind(StrEnum):
    THEATRE = "theatre"
    OPERA = "opera"
    BALLET = "ballet"
    MUSIC = "music"
    COMEDY = "comedy"
    SPORT = "sport"
    TALK = "talk"
    QUIZ = "quiz"
    OTHER = "event"
    MARATHON = "marathon"
    DOUBLE_BILL = "double bill"  # That does not name its films.
    SCREENING = "special screening"  # Shorts, television or a surprise film.


class Audience(StrEnum):
    """A group for which a showing is reserved."""

    BABIES = "carers with babies"
    TODDLERS = "toddlers"
    CHILDREN = "children and their adults"
    MEMBERS = "members"
    SENIORS = "seniors"
    DOGS = "dog owners"
    SCHOOLS = "schools"
    OTHER = "a particular group"


# The labels of a showing that a wish can name.
FORMATS = (
    "2D", "3D", "IMAX", "4DX", "ScreenX", "Dolby", "35mm", "70mm", "16mm",
    "sing-along", "dubbed", "subtitled", "Q&A",
)  # fmt: skip
# The labels that tell of an access need.
ACCESS_LABELS = frozenset({"captions", "caption device", "hard of hearing", "signed", "relaxed"})


@dataclass(frozen=True, slots=True)
class Showing:
    id: str  # The same after a refresh, and at most 16 ASCII characters.
    film_id: str
    cinema_id: str
    listed_title: str
    starts: datetime  # In the cinema's zone.
    runtime_minutes: int | None = None  # Of the whole bill.
    certificate: Certificate | None = None  # The stricter of the film's and this showing's own rule.
    booking_url: str = ""
    screen: str = ""
    sold_out: bool = False
    labels: tuple[str, ...] = ()  # Shown on the pick: FORMATS, a language, "captions", "double bill".
    language: str | None = None  # The one spoken at this showing, where it is known.
    access: frozenset[Access] = frozenset()  # Holds NO_FLASHING unless any listing of the film warns of it.
    audience: Audience | None = None
    other_film_ids: tuple[str, ...] = ()  # The rest of a double bill.


@dataclass(frozen=True, slots=True)
class SpecialEvent:
    """Something other than a film. It is listed on request, and never recommended or rated."""

    kind: EventKind
    details: Film  # Its title, length and certificate, under an id that no film has.
    showings: tuple[Showing, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """How one listing was read."""

    cinema_id: str
    listed_title: str
    kind: ListingKind
    film_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Programme:
    cinemas: Mapping[str, Cinema]
    films: Mapping[str, Film]
    showings: tuple[Showing, ...]  # Of films only, by start.
    entries: tuple[Entry, ...]
    published_at: datetime
    credits: tuple[Credit, ...] = ()
    notes: tuple[str, ...] = ()
    coverage: tuple[Coverage, ...] = ()
    cancelled: frozenset[tuple[str, str, datetime]] = frozenset()  # Cinema id, film id and start.
    events: tuple[SpecialEvent, ...] = ()
