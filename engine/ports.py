"""What the engine needs from outside. A service that cannot answer raises `ProviderError`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Protocol, runtime_checkable

from engine.domain.film import Film, Floats
from engine.domain.journey import Journey, JourneyQuery
from engine.domain.listing import Feed
from engine.domain.mood import Mood, Post
from engine.domain.people import Context, Viewer
from engine.domain.place import Credit, Mode, Place, Point


class Showtimes(Protocol):
    async def feed(self, now: datetime) -> Feed: ...


class FilmFacts(Protocol):
    async def complete(self, films: Sequence[Film], now: datetime) -> list[Film]:
        """The same films, in order, with what could be learnt of each. An unmatched one comes back unchanged."""


class Geocoder(Protocol):
    async def find(self, text: str, *, user: str = "") -> list[Place]:
        """Nothing, the one place meant, or several if the words are really ambiguous. `user` pays for the call."""

    async def name(self, point: Point, *, user: str = "") -> Place | None: ...


@dataclass(frozen=True, slots=True)
class Routes:
    minutes: tuple[float | None, ...]  # One per destination; None where there is no route.
    estimated: bool = False  # True if these come from distance alone.
    credits: tuple[Credit, ...] = ()  # Required warnings too.
    notes: tuple[str, ...] = ()


class Router(Protocol):
    async def routes(
        self, origin: Point, destinations: Sequence[Point], mode: Mode, *, leave: datetime | None, user: str = ""
    ) -> Routes:
        """Travel times for a trip that starts at `leave`, or now if that is None."""


class JourneyPlanner(Protocol):
    name: str
    credits: tuple[Credit, ...]

    async def journeys(self, query: JourneyQuery) -> list[Journey]:
        """A few ways by public transport or on foot, in no order. Some may be outside the time asked for."""


@dataclass(frozen=True, slots=True)
class Forecast:
    sky: str  # "sunny", "cloudy", "rainy", "stormy" or "snowy"
    credit: Credit | None = None


class Weather(Protocol):
    async def forecast(self, point: Point, at: datetime) -> Forecast | None: ...


class Posts(Protocol):
    async def posts(self, account: str, *, since: datetime, limit: int) -> list[Post]:
        """The account's own posts, newest first."""


class Cache(Protocol):
    """Outlives the process, and is shared between processes."""

    async def get(self, key: str) -> bytes | None: ...

    async def put(self, key: str, value: bytes, keep: timedelta) -> None: ...


class Budget(Protocol):
    async def spend(self, service: str, units: int, *, user: str = "") -> bool:
        """Book paid units for today. False, and nothing is booked, past the service's cap or the user's share."""


class RateLimits(Protocol):
    async def admit(self, service: str, *, per_second: float, burst: int) -> bool:
        """Count one call, over all processes. False, and nothing is counted, if it would be past the limit."""


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit vector per text, (texts, 384)."""


@runtime_checkable
class WordEncoder(Protocol):
    """An encoder that also has this method helps to read messages."""

    def encode_words(self, words: Sequence[str]) -> Floats:
        """Each word's state in its context, between those of the text's start and end: (words + 2, 384)."""


@runtime_checkable
class TokenEncoder(Protocol):
    """An encoder that also has this method helps to read moods."""

    def encode_tokens(self, texts: Sequence[str]) -> list[Floats]:
        """Each text's token states, (tokens, 384). Their mean, at unit length, is what `encode` gives."""


class MoodReader(Protocol):
    def read(self, texts: Sequence[str]) -> list[Mood]: ...


@dataclass(frozen=True, slots=True)
class Ratings:
    """Predictions for one viewer. Each array has one value per film."""

    stars: Floats  # The expected rating, out of 5.
    spread: Floats  # Its standard deviation.
    # The ranking score's named terms, in stars: "taste" (this viewer's own part), "context", "quality" (what everyone
    # thinks of it, review scores included), "demand". A term with no evidence is zero.
    terms: Mapping[str, Floats]
    criteria: Mapping[str, Floats] = field(default_factory=dict)  # Empty until real ratings of criteria support them.
    criteria_weights: Mapping[str, float] = field(default_factory=dict)  # This viewer's; shares of 1.


class Rater(Protocol):
    """A rating model, made ready for one list of films."""

    def rate(self, viewer: Viewer, context: Context) -> Ratings: ...


class RatingModel(Protocol):
    def prepare(self, films: Sequence[Film], demand: Floats | None = None) -> Rater:
        """Do the work that depends on the films alone. `demand` is each film's number of showings this week."""
