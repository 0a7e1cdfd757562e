"""What one message, button or set of options changes about the last request."""

from dataclasses import dataclass
from enum import StrEnum

from engine.domain.mood import Aim
from engine.domain.place import Mode
from engine.domain.request import Window, Wishes
from engine.language.time.when import When


class Nudge(StrEnum):
    """A change that only has a meaning beside the last request and its picks."""

    LATER = "later"
    EARLIER = "earlier"
    CLOSER = "closer"
    FURTHER = "further"
    SHORTER = "shorter"
    MORE = "more"
    ANYTHING = "anything"  # Drops the positive wishes.
    ANY_LENGTH = "any-length"
    ANY_AGE = "any-age"  # The children are not coming after all.
    ALSO = "also"  # The wishes add to the last ones, which they would otherwise replace.
    RESET = "reset"


class Intent(StrEnum):
    RECOMMEND = "recommend"
    WHERE = "where"  # Where or when a named film is on.
    WHATS_ON = "whats-on"  # At a named cinema.
    GREETING = "greeting"
    THANKS = "thanks"
    HELP = "help"


@dataclass(frozen=True, slots=True)
class Change:
    """A field left at its default changes nothing."""

    place: str | None = None  # As typed: "Angel", "51.53,-0.10", "N1 9LP"; or "home" or "work".
    window: Window | None = None
    when: When | None = None  # The time as it was said. Without it, `window` replaces the last one whole.
    time_problem: str | None = None  # A question for the user.
    mode: Mode | None = None
    within_minutes: int | None = None
    wishes: Wishes = Wishes()
    withdrawn: Wishes = Wishes()  # Exclusions and needs that no longer hold: "horror is fine".
    corrects_age: bool = False  # A child's age is in place of the last one, rather than another child's.
    nudges: frozenset[Nudge] = frozenset()
    aim: Aim | None = None
    mood_text: str = ""
    ratings: tuple[tuple[str, float], ...] = ()  # Titles, with 0.5 to 5 stars.
    seen: tuple[str, ...] = ()
    intent: Intent = Intent.RECOMMEND

    @property
    def concerns_needs(self) -> bool:
        """It states or withdraws an age limit or an access need."""
        age = self.wishes.youngest_age is not None or Nudge.ANY_AGE in self.nudges
        return age or bool(self.wishes.access or self.withdrawn.access)

    @property
    def is_empty(self) -> bool:
        """Nothing was understood, though there may be words to read for mood."""
        return self == Change(mood_text=self.mood_text)
