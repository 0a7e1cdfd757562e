"""A film that is asked about, with all that an answer may draw on."""

from dataclasses import dataclass
from datetime import datetime

from bot.views.picks.answer import LAST_RESORTS
from bot.views.wording import bold, text, titled
from engine.domain.answer import Pick
from engine.domain.film import Certificate, Film
from engine.domain.listing import Cinema
from engine.domain.people import Viewing
from engine.domain.programme import Showing
from engine.fingerprint.fingerprint import Fingerprint
from engine.fingerprint.themes import Theme
from engine.journeys import RoundTrip


@dataclass(frozen=True, slots=True)
class Degree:
    """How much a film is what some words describe."""

    words: str
    themes: tuple[Theme, ...]  # Those that the words stand for. None for something as narrow as spiders.
    value: float
    wants_less: bool = False  # "Less scary"


@dataclass(frozen=True, slots=True)
class Subject:
    film: Film
    fingerprint: Fingerprint
    is_on: bool
    showing: Showing | None = None
    cinema: Cinema | None = None
    ends: datetime | None = None
    pick: Pick | None = None  # Only where the question needs a trip or a score, and a place is known.
    way: RoundTrip = RoundTrip()  # Only where the question is about the trip.
    has_namesakes: bool = False  # Its year is then said, as another may have been meant.
    rating: tuple[float, float] | None = None  # Predicted, with its spread. Only where the question needs it.
    films_rated: int = 0  # By the asker. With none, the prediction is only everyone's.
    viewing: Viewing | None = None  # The asker's own.
    degrees: tuple[Degree, ...] = ()  # For the question's phrases.

    @property
    def name(self) -> str:
        return bold(titled(self.film) if self.has_namesakes else self.film.title)

    @property
    def minutes(self) -> int | None:
        return (self.showing and self.showing.runtime_minutes) or self.film.runtime_minutes

    @property
    def certificate(self) -> Certificate | None:
        return (self.showing and self.showing.certificate) or self.film.certificate

    @property
    def reasons(self) -> list[str]:
        """What speaks for it, as sentences, with those about the film before those about the trip."""
        helping = [one for one in (self.pick.reasons if self.pick else ()) if one.weight > 0]
        return [f"{text(one.text, 200)}." for one in sorted(helping, key=lambda reason: reason.term in LAST_RESORTS)]

    def expectation(self, name: str) -> str:
        if self.rating is None:
            return ""
        stars, spread = self.rating
        if not self.films_rated:
            return f"My guess is that most people would give {name} about {stars:.1f} of 5."
        return f"I think you'd give {name} {stars:.1f} of 5, give or take {spread:.1f}."
