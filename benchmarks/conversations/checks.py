"""What a turn must show.

Checks are joined by "; ", and either side of " / " will do, as will either side of "/" in a word. "_" is a space.
A film is a title, `#2` (the second that was shown) or `#it` (the one in view); `@2` and `@it` are their cinemas.

    picks, list KIND, card [FILM], cinema [NAME], plans, noplans, replan, which, foreign, chat     the kind of reply
    ask TOPIC[:THEME] [FILM], cmp TOPIC [FILM...] [most]     an answer about them that leaves the request alone
    moved FILM     another showing of it          shows FILM, says WORD, fresh (other films), any (but not a shrug)
    +WISH (wanted), -WISH (refused), notwanted WISH, notrefused WISH
    at, other PLACE; day DAY...; from, by TIME; later; closer; max; mode; within; need; age; care THEME; low (mood)
    seen FILM..., notseen (implied otherwise), planned COUNT     what is stored
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from benchmarks.london import FRIDAY
from bot.services.snapshot import Snapshot
from bot.store.people.dialogues import Dialogue
from bot.store.people.plans import Plan
from engine.domain.cinema_day import cinema_date
from engine.domain.people import Company
from engine.domain.programme import Showing
from engine.domain.request import Request, bounds
from engine.language.change import Intent

SLACK_MINUTES = 45
SHRUGS = ("I didn't catch", "I couldn't find", "I don't know a film called")


@dataclass(frozen=True)
class ChatState:
    snapshot: Snapshot
    dialogue: Dialogue
    seen: frozenset[str]
    plans: tuple[Plan, ...]

    def showing(self, which: str) -> Showing:
        focus = self.dialogue.focus.film
        id = (focus.showing if focus else "") if which == "it" else self.dialogue.shown[int(which) - 1]
        if showing := self.snapshot.browser.showing(id):
            return showing
        raise LookupError(which)

    def film(self, name: str) -> str:
        if name == "#it" and self.dialogue.focus.film:
            return self.dialogue.focus.film.film
        if name.startswith("#"):
            return self.showing(name[1:]).film_id
        found = [film.id for film in self.snapshot.films.search(name)]
        return next((id for id in found if id in self.snapshot.programme.films), found[0])

    def title(self, name: str) -> str:
        return next(film.title for film in [self.snapshot.films.get(self.film(name))] if film)

    def cinema(self, name: str) -> str:
        return self.snapshot.programme.cinemas[self.showing(name[1:]).cinema_id].name if name[0] == "@" else name

    def fact(self, number: int, name: str) -> str:
        showing = self.showing(str(number))
        film = self.snapshot.programme.films[showing.film_id]
        star = [*film.cast, *film.directors, film.title][0]
        clock = f"{showing.starts.hour % 12 or 12}:{showing.starts:%M}"
        return {"title": film.title, "time": clock, "star": star, "cinema": self.cinema(f"@{number}")}[name]


@dataclass(frozen=True)
class Exchange:
    before: ChatState
    after: ChatState
    said: str
    buttons: dict[str, str]

    @property
    def request(self) -> Request:
        return self.after.dialogue.request

    def offers(self, name: str) -> bool:
        return any(data.startswith(f"{name}:") for data in self.buttons.values())


def holds(check: str, turn: Exchange) -> bool:
    return not any(shrug in turn.said for shrug in SHRUGS if check != "notseen") and any(
        _holds(one, turn) for one in check.split(" / ")
    )


def is_reversed(check: str, turn: Exchange) -> bool:
    """For a check that has failed: the opposite was understood."""
    name, _, rest = check.partition(" ")
    if check[0] in "+-":
        return _holds({"+": "-", "-": "+"}[check[0]] + check[1:], turn)
    if name in ("from", "by"):
        return _holds(f"{'by' if name == 'from' else 'from'} {rest}", turn)
    negative = name in ("notwanted", "notrefused", "notseen") or check == "age none"
    return negative and not _holds(check, turn)


def _holds(check: str, turn: Exchange) -> bool:
    name, *words = [check[0], check[1:]] if check[0] in "+-" else check.split()
    try:
        return bool(_CHECKS[name](turn, *(word.replace("_", " ") for word in words)))
    except (IndexError, LookupError, ValueError):  # An earlier turn left no such film.
        return False


def _mentions(turn: Exchange, wish: str, *, refused: bool) -> bool:
    wishes, no = turn.request.wishes, "no_" * refused
    if wish == "nothing":
        return not (wishes.described or wishes.genres or wishes.titles)
    kinds = ("genres", "described", "titles", "people", "cinemas", "formats", "languages")
    said = [value for kind in kinds for value in getattr(wishes, no + kind)]
    said += [*wishes.sensitive] if refused else [wishes.like or "", "classic" * wishes.classic]
    matcher = turn.after.snapshot.recommender.table.wishes
    phrases = getattr(wishes, f"{no}described") | getattr(wishes, f"{no}genres")
    said += [theme.key for phrase in phrases for theme in matcher.themes_of(phrase)]
    names = [turn.before.title(wish)] if wish[0] == "#" else turn.before.cinema(wish).split("/")
    return any(name.casefold() in value.casefold() for name in names for value in said)


def _asked(turn: Exchange, topics: str) -> bool:
    topics, _, theme = topics.partition(":")
    question, matcher = turn.after.dialogue.focus.question, turn.after.snapshot.recommender.table.wishes
    is_answer = not (turn.offers("going") or turn.offers("menu") or turn.offers("meant") or turn.offers("help"))
    if not (question and is_answer and turn.request == turn.before.dialogue.request):
        return False
    themes = {one.key for phrase in question.phrases for one in matcher.themes_of(phrase)}
    return (topics == "any" or bool({*question.topics} & {*topics.split("/")})) and theme in {"", *themes}


def _ask(turn: Exchange, topics: str, film: str = "") -> bool:
    focus = turn.after.dialogue.focus.film
    about_it = not film or (focus and focus.film == turn.before.film(film) and turn.before.title(film) in turn.said)
    return bool(about_it) and _asked(turn, topics)


def _compare(turn: Exchange, topics: str, *films: str) -> bool:
    focus = turn.after.dialogue.focus
    compared, meant = {one.film for one in focus.compared}, {turn.before.film(one) for one in films if one != "most"}
    by_order = focus.question and {*focus.question.topics} & {"length", "distance", "start", "year", "ends"}
    direction = not by_order or (focus.question and focus.question.wants_most) == ("most" in films)
    return _asked(turn, topics) and len(compared) > 1 and meant in (set(), compared) and (direction or topics == "year")


def _card(turn: Exchange, film: str = "") -> bool:
    if not turn.offers("going"):
        return False
    same_showing = not film[1:].isdigit() or turn.after.showing("it") == turn.before.showing(film[1:])
    return same_showing and (not film or turn.after.film("#it") == turn.before.film(film))


def _moved(turn: Exchange, film: str) -> bool:
    """A film that has no such showing is answered with its other times."""
    focus = turn.after.dialogue.focus.film
    if not (focus and focus.film == turn.before.film(film) and turn.before.title(film) in turn.said):
        return False
    return focus.showing != turn.before.showing(film[1:]).id and (turn.offers("going") or not focus.showing)


def _days(turn: Exchange, *days: str) -> bool:
    spans = [bounds(day, FRIDAY) for day in turn.request.window.days or [turn.request.window]]
    dates = {
        cinema_date(first + timedelta(days=n))
        for first, last in spans
        for n in range((cinema_date(last) - cinema_date(first)).days + 1)
    }
    names = {f"{date:%a}".lower() for date in dates}
    return names == set(days) or (len(days) > 5 and names == set(days) - {"sat", "sun"})  # A week may be a working one.


def _near(moment: datetime | None, clock: str) -> bool:
    minutes = int(clock[:2]) * 60 + int(clock[3:])
    return moment is not None and abs(moment.hour * 60 + moment.minute - minutes) <= SLACK_MINUTES


def _from(turn: Exchange, clock: str) -> bool:
    window = next(iter(turn.request.window.days), turn.request.window)
    return _near(window.earliest_start, clock)


def _age(turn: Exchange, age: str) -> bool:
    wishes = turn.request.wishes
    if age == "none":
        return wishes.youngest_age is None and wishes.company is not Company.CHILDREN
    return wishes.youngest_age == int(age) or (age == "2" and wishes.youngest_age in range(5))  # A toddler


def _care(turn: Exchange, themes: str) -> bool:
    sensitive = turn.request.wishes.sensitive
    return not sensitive if themes == "none" else bool(sensitive & {*themes.split("/")})


def _cinema(turn: Exchange, name: str = "") -> bool:
    return (
        "Directions" in turn.buttons
        and not turn.offers("going")
        and (not name or turn.before.cinema(name) in turn.said)
    )


def _fresh(turn: Exchange) -> bool:
    before, after = (
        {state.film(f"#{n + 1}") for n in range(len(state.dialogue.shown))} for state in (turn.before, turn.after)
    )
    return before.isdisjoint(after)


def _plan_named(turn: Exchange) -> bool:
    return any(plan.ref.title in turn.said for plan in turn.after.plans)


def _named(place: object, names: str) -> bool:
    return any(name.casefold() in getattr(place, "name", "").casefold() for name in names.split("/"))


def _start(state: ChatState) -> datetime:
    return bounds(state.dialogue.request.window, FRIDAY)[0]


_CHECKS: dict[str, Callable[..., object]] = {
    "picks": lambda turn: turn.after.dialogue.intent is Intent.RECOMMEND and turn.offers("menu"),
    "list": lambda turn, kinds: (
        turn.after.dialogue.intent in kinds.split("/") and turn.after.dialogue.focus.question is None
    ),
    "card": _card,
    "moved": _moved,
    "cinema": _cinema,
    "ask": _ask,
    "cmp": _compare,
    "plans": lambda turn: _plan_named(turn) and turn.after.plans == turn.before.plans and not turn.offers("menu"),
    "noplans": lambda turn: "no plans" in turn.said,
    "replan": lambda turn: _plan_named(turn) and bool(turn.after.plans) and not turn.offers("menu"),
    "planned": lambda turn, count: len(turn.after.plans) == int(count),
    "which": lambda turn: turn.offers("meant"),
    "foreign": lambda turn: (
        turn.request == turn.before.dialogue.request
        and not turn.after.dialogue.awaiting
        and "I didn't" not in turn.said
        and len(turn.said) < 200
    ),
    "chat": lambda turn: turn.request == turn.before.dialogue.request and not turn.offers("menu"),
    "any": lambda turn: True,
    "fresh": _fresh,
    "says": lambda turn, word: word in turn.said,
    "shows": lambda turn, film: (
        turn.before.film(film) in {turn.after.film(f"#{n + 1}") for n in range(len(turn.after.dialogue.shown))}
        or _card(turn, film)
    ),
    "+": lambda turn, wish: _mentions(turn, wish, refused=False),
    "-": lambda turn, wish: _mentions(turn, wish, refused=True),
    "notwanted": lambda turn, wish: not _mentions(turn, wish, refused=False),
    "notrefused": lambda turn, wish: not _mentions(turn, wish, refused=True),
    "at": lambda turn, names: _named(turn.request.place, names),
    "other": lambda turn, names: _named(turn.request.other_place, names),
    "day": _days,
    "from": _from,
    "by": lambda turn, clock: _near(turn.request.window.latest_end or turn.request.window.latest_start, clock),
    "later": lambda turn: _start(turn.after) > _start(turn.before),
    "closer": lambda turn: (turn.request.within_minutes or 30) < (turn.before.dialogue.request.within_minutes or 30),
    "max": lambda turn: turn.request.wishes.max_minutes,
    "mode": lambda turn, mode: turn.request.mode == mode,
    "within": lambda turn, minutes: turn.request.within_minutes == int(minutes),
    "need": lambda turn, need: need in turn.request.wishes.access,
    "age": _age,
    "care": _care,
    "low": lambda turn: turn.request.mood.valence < 0,
    "seen": lambda turn, *films: turn.after.seen - turn.before.seen == {turn.before.film(one) for one in films},
    "notseen": lambda turn: turn.after.seen == turn.before.seen,
}
