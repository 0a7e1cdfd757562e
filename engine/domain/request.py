"""What someone asks for."""

from dataclasses import dataclass
from datetime import datetime

from engine.domain.cinema_day import cinema_day
from engine.domain.listing import Access
from engine.domain.mood import Aim, Mood
from engine.domain.people import Company
from engine.domain.place import Mode, Place
from engine.domain.programme import Audience

DEFAULT_WITHIN_MINUTES = 30


@dataclass(frozen=True, slots=True)
class Window:
    """Inclusive, aware bounds. An open start is now; an open latest start is the end of that cinema day."""

    earliest_start: datetime | None = None
    latest_start: datetime | None = None
    latest_end: datetime | None = None
    # If there are any, a showing must be inside one of these as well. There is one for each day, in order:
    # "Wednesday or Friday", "weekday evenings".
    days: tuple["Window", ...] = ()


def bounds(window: Window, now: datetime) -> tuple[datetime, datetime]:
    """The earliest and latest start, with the defaults filled in. `now` is local."""
    earliest = max(window.earliest_start or now, now).astimezone(now.tzinfo)
    latest = window.latest_start or cinema_day(earliest)[1]
    return earliest, latest.astimezone(now.tzinfo)


@dataclass(frozen=True, slots=True)
class Wishes:
    """A positive wish puts its matches first. An exclusion, a limit or a need removes."""

    genres: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()  # A known film's own title, or the words as typed if it is not known.
    described: frozenset[str] = frozenset()  # In the user's words: "a good cry", "set in space". All must hold.
    like: str | None = None  # "something like Arrival"
    people: frozenset[str] = frozenset()
    cinemas: frozenset[str] = frozenset()  # Cinemas' or chains' names, as the programme spells them.
    formats: frozenset[str] = frozenset()  # Of FORMATS.
    languages: frozenset[str] = frozenset()  # English names; FOREIGN is any language but English.
    classic: bool = False
    company: Company | None = None

    no_genres: frozenset[str] = frozenset()
    no_described: frozenset[str] = frozenset()  # "Grim", "anyone dying".
    sensitive: frozenset[str] = frozenset()  # Keys of the themes that what was disclosed says to keep away from.
    no_titles: frozenset[str] = frozenset()
    no_people: frozenset[str] = frozenset()
    no_cinemas: frozenset[str] = frozenset()
    no_formats: frozenset[str] = frozenset()
    no_languages: frozenset[str] = frozenset()
    only_languages: frozenset[str] = frozenset()  # Removes a film whose language is not known, too.
    no_classics: bool = False
    max_minutes: int | None = None
    youngest_age: int | None = None  # Of a child in the party, or the highest certificate wanted.
    age_assumed: bool = False  # "With the kids" gave no age, so one that is stated later replaces it.
    access: frozenset[Access] = frozenset()

    audiences: frozenset[Audience] = frozenset()  # Reserved showings that may be offered, and come first.
    include_seen: bool = False
    unchecked: tuple[str, ...] = ()  # Wishes that no listing can answer, in the user's words.


FOREIGN = "foreign"
_GENRE_NAMES = {
    "action": "an action film", "adventure": "an adventure", "animation": "an animation", "biography": "a biopic",
    "comedy": "a comedy", "documentary": "a documentary", "drama": "a drama", "musical": "a musical",
    "mystery": "a mystery", "romance": "a romance", "thriller": "a thriller", "western": "a western",
}  # fmt: skip
_WISH_NAMES = {
    "title": "{}", "person": "a film by or with {}", "cinema": "at {}", "audience": "a showing for {}",
    "format": "{}", "language": "in {}", "classic": "a classic", "child": "a family film", "described": "{}",
}  # fmt: skip


def wish_in_words(kind: str, value: str) -> str:
    if kind == "genre":
        return _GENRE_NAMES.get(value, f"a {value} film")
    return "not in English" if (kind, value) == ("language", FOREIGN) else _WISH_NAMES[kind].format(value)


@dataclass(frozen=True, slots=True)
class Request:
    """One outing. None means that the user has not said, so their usual choice or the default applies."""

    place: Place | None = None
    window: Window = Window()
    mode: Mode | None = None
    within_minutes: int | None = None
    wishes: Wishes = Wishes()
    mood: Mood = Mood()
    aim: Aim | None = None
    ready_now: bool = False  # They said "now", so need no time to get out of the door.
    passed: frozenset[str] = frozenset()  # Ids of films already offered, which "More" moves past.
    other_place: Place | None = None  # Where a second person comes from.
