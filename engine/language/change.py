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
    SAME = "same"  # "Same on Sunday": the film in view, or else the last search, on another day or at another place.
    ELSEWHERE = "elsewhere"  # The film in view, at another cinema.
    BACK = "back"  # From a list to the picks.
    FOR_THE_CHILD = "for-the-child"  # The one who was just asked about is coming.
    ALLOW_SENSITIVE = "allow-sensitive"  # Films on what was disclosed are fine after all.


class Intent(StrEnum):
    """The kind of message."""

    RECOMMEND = "recommend"
    WHERE = "where"  # Where or when a film is on, which is named or pointed at.
    WHATS_ON = "whats-on"  # At a cinema, which is named or pointed at.
    CHOOSE = "choose"  # "Book the second", "let's do the 7:15", "Conclave it is".

    ASK = "ask"  # About a film.
    COMPARE = "compare"
    CINEMA = "cinema"  # About a cinema.

    # Lists. The wishes, time and place are their filters.
    EVERYTHING = "everything"
    NEW = "new"
    OPENING_SOON = "opening-soon"
    CLOSING = "closing"
    BEST_REVIEWED = "best-reviewed"
    WATCHLIST = "watchlist"
    DOUBLE_BILLS = "double-bills"
    MARATHONS = "marathons"
    LIVE_EVENTS = "live-events"
    NEAREST_CINEMAS = "nearest-cinemas"
    WEEK = "week"  # As /week.

    PLANS = "plans"
    CHANGE_PLAN = "change-plan"  # The time, if there is one, is the new one.
    CANCEL_PLAN = "cancel-plan"  # The time, if there is one, is the plan's.
    TWO_FILMS = "two-films"  # In one day.

    REMIND = "remind"  # A film is to go on the watchlist.
    TASTE = "taste"  # What the writer cares about in a film: "acting matters more to me than effects".
    FOREIGN = "foreign"  # Not in English, so nothing else was read.
    GREETING = "greeting"
    THANKS = "thanks"
    HELP = "help"
    YES = "yes"  # The whole message: "ok", "go on".
    NO = "no"  # "No thanks", "never mind".


# With these, a change's names and formats say what is talked about, and `refine` leaves the request as it was.
ASIDES = frozenset({Intent.ASK, Intent.COMPARE, Intent.CINEMA, Intent.PLANS, Intent.CANCEL_PLAN, Intent.TASTE})


class Topic(StrEnum):
    """What is asked of a film or a cinema, or what films are compared by."""

    ABOUT = "about"
    QUALITY = "good"  # "Is it any good?", "which is better?"
    FOR_ME = "forme"  # "Would I like it?"
    DIRECTOR = "director"
    CAST = "cast"
    LENGTH = "length"
    LANGUAGE = "language"
    CERTIFICATE = "certificate"  # And why.
    CONTENT = "content"  # See `Question.phrases`.
    AGE = "age"  # Whether it is fine for a child.
    ENDS = "ends"
    TRAILER = "trailer"
    YEAR = "year"
    DISTANCE = "distance"
    START = "start"
    WAY_HOME = "home"
    YOUR_PICK = "yourpick"
    ADDRESS = "address"
    ACCESS = "access"
    LINK = "link"
    PRICE = "price"
    DETAIL = "detail"  # Anything else, such as an interval or the composer.


class InView(StrEnum):
    """What the writer is looking at, which makes some kinds of message likelier than others."""

    UNKNOWN = "unknown"
    NOTHING = "nothing"
    LIST = "list"
    FILM = "film"
    CINEMA = "cinema"
    PLAN = "plan"

    @property
    def may_be_nothing(self) -> bool:
        return self in (InView.UNKNOWN, InView.NOTHING)


@dataclass(frozen=True, slots=True)
class Question:
    topics: tuple[Topic, ...] = ()  # The surest first. With none, the last question is asked again.
    phrases: tuple[str, ...] = ()  # Of CONTENT, as typed: "scary", "the dog die", "funnier".
    age: int | None = None  # Of AGE. None for "is it fine for children?"
    titles: tuple[str, ...] = ()  # One for each film that is named, in order, spelt as in `Wishes.titles`.
    wants_most: bool = False  # The longest, furthest, latest or newest, and not the least.


class Stance(StrEnum):
    """What is said of the thing that is pointed at."""

    WANTED = "wanted"  # Or chosen.
    REFUSED = "refused"  # "Not that"
    ASKED = "asked"
    LIKE = "like"  # "More like the first"
    SEEN = "seen"  # In a plain statement of the writer's own, so it may be stored.


@dataclass(frozen=True, slots=True)
class Reference:
    """Words that point at something shown. With no position, start or words, it is the one in view: "it", "that"."""

    stance: Stance = Stance.WANTED
    positions: tuple[int, ...] = ()  # Among the picks, as indexes: "the first" is 0 and "the last" is -1.
    start: int | None = None  # "The 7:15", in minutes on a 12-hour clock: compare with a start's minutes % 720.
    words: str = ""  # What sets it apart: "Dylan", "funny", "Rio", "other", "earlier".
    is_plural: bool = False  # "Those", "both", "them".
    is_cinema: bool = False  # "There", "that cinema".
    stars: float | None = None  # With SEEN, if a verdict was given: "loved the first one".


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
    question: Question | None = None  # With ASK, COMPARE and CINEMA.
    references: tuple[Reference, ...] = ()
    unsure: tuple[str, ...] = ()  # Descriptions, as typed, that may be wanted or refused. The user is to be asked.
    other_place: str | None = None  # Where a second person comes from, as typed.
    language: str | None = None  # With FOREIGN: its English name, if it is one that can be told.

    @property
    def concerns_needs(self) -> bool:
        """It states or withdraws an age limit or an access need."""
        age = self.wishes.youngest_age is not None or Nudge.ANY_AGE in self.nudges
        return age or bool(self.wishes.access or self.withdrawn.access)

    @property
    def is_empty(self) -> bool:
        """Nothing was understood, though there may be words to read for mood."""
        return self == Change(mood_text=self.mood_text)
