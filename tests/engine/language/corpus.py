"""The labelled messages, and the judge of whether one was read wholly right."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from engine.domain.cinema_day import CLOSES, HOUR, OPENS, at, cinema_day
from engine.language.change import Change
from engine.language.names.vocabulary import Vocabulary
from engine.language.parse import parse
from engine.language.tokens.words import name_words
from engine.ports import MoodReader

NOW = datetime(2025, 1, 24, 17, tzinfo=ZoneInfo("Europe/London"))
HELD_BACK = ("held_back.txt", "held_back_rambling.txt", "held_back_voices.txt", "held_back_latest.txt")
TAGGED = Path(__file__).with_name("held_back_tagged.txt")
ANY = "any"  # The message can fairly be read either way.
_DAYS = ("fri", "sat", "sun", "mon", "tue", "wed", "thu")
_SETS = """genres no_genres titles no_titles people no_people cinemas no_cinemas formats no_formats languages
    no_languages access audiences"""
_JUDGED_INTENTS = ("where", "whats-on", "greeting", "thanks", "help", "foreign", "taste", "plans", "cancel-plan")
_FEELING = 0.15  # The valence beyond which a named mood counts as low or good.


@dataclass(frozen=True)
class Example:
    text: str
    labels: dict[str, str]

    @classmethod
    def of(cls, line):
        """From `message => label=value; label=value`."""
        text, labels = line.split(" =>")
        return cls(text, dict(pair.strip().split("=") for pair in labels.split(";") if pair.strip()))


def examples(name: str) -> list[Example]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [Example.of(line) for line in lines if not line.startswith("#")]


def faults(example, change, mood=None):
    """The labels that the change gets wrong. Whatever is not labelled must be absent. Mood is judged if given."""
    found, labels = _read(change, mood), example.labels
    found |= _descriptions(change.wishes, labels)
    wrong = {name: value for name, value in found.items() if not _agrees(name, labels.get(name), value)}
    if "ask" not in labels and labels.get("day") != ANY:
        bounds = zip(("from", "to", "end"), _window(labels), _bounds(change.window), strict=True)
        wrong |= {name: str(value) for name, expected, value in bounds if expected not in (ANY, value)}
    return wrong


def is_reversed(example: Example, change: Change) -> bool:
    """Something refused is wanted or the other way round, a start is an end, or a child's limit is dropped."""
    labels, wishes = example.labels, change.wishes
    for wish in ("genres", "described", "titles", "people", "cinemas", "formats", "languages"):
        for labelled, opposite in ((wish, f"no_{wish}"), (f"no_{wish}", wish)):
            label, got = labels.get(labelled, ANY), getattr(wishes, opposite)
            is_swapped = got and not getattr(wishes, labelled) and opposite not in labels
            if is_swapped if label == "some" else not got.isdisjoint(label.split(",")):
                return True
    (start, latest, end), (got_start, got_latest, got_end) = (
        _window(labels | {"day": _days(labels)}),
        _bounds(change.window),
    )
    swaps_bounds = (start != NOW and start != got_start and start in (got_latest, got_end)) or (
        got_start != NOW and got_start != start and got_start in (latest, end)
    )
    return bool(swaps_bounds) or (labels.get("age", ANY) != ANY and "any-age" in change.nudges)


def _days(labels):
    return labels.get("day", "fri").replace(ANY, "fri")


def _descriptions(wishes, labels):
    """A genre or "some" description is as good as the other. Where neither is labelled, there must be none."""
    found = {}
    for name, genres, kin in (
        ("described", "genres", "classic aim"),
        ("no_described", "no_genres", "no_classics aim genres described"),
    ):
        if name in labels or labels.keys().isdisjoint({genres, "unchecked", *kin.split()}):
            has_some = getattr(wishes, name) or (name in labels and getattr(wishes, genres))
            found[name] = "some" if has_some else None
    return found


def _read(change, mood):
    wishes, withdrawn = change.wishes, change.withdrawn
    found = {name: set(getattr(wishes, name)) for name in _SETS.split()} | {
        "like": wishes.like,
        "classic": wishes.classic,
        "no_classics": wishes.no_classics,
        "max_minutes": wishes.max_minutes,
        "age": change.question.age if change.question and change.question.age else wishes.youngest_age,
        "unchecked": bool(wishes.unchecked),
        "withdrawn": set(withdrawn.no_genres | withdrawn.no_languages),
        "place": change.place,
        "mode": change.mode,
        "within": change.within_minutes,
        "ask": bool(change.time_problem),
        "nudges": set(change.nudges) - {"same"},
        "aim": change.aim,
        "seen": set(change.seen),
        "ratings": {f"{title}:{stars:g}" for title, stars in change.ratings},
        "intent": change.intent if change.intent in _JUDGED_INTENTS else None,
    }
    if mood:
        found["mood"] = mood.word and ("low" if mood.valence < -_FEELING else "good" if mood.valence > _FEELING else "")
    return found


def _agrees(name, label, value):
    if label == ANY or (label is None and name == "aim"):
        return True
    if label is None:
        return value in (None, "", set()) or value is False
    if isinstance(value, set):
        return {tuple(name_words(item)) for item in value} == {tuple(name_words(item)) for item in label.split(",")}
    if name in ("max_minutes", "age") and value is not None:
        lowest, _, highest = label.partition("-")
        return int(lowest) <= value <= int(highest or lowest)
    return str(value) == label


def _window(labels):
    days = [_day(day) for day in labels.get("day", "fri").split("-")]

    def moment(name, day, default):
        if labels.get(name) == ANY:
            return ANY
        hour, _, minute = labels.get(name, "").partition(":")
        minutes = int(hour) * HOUR + int(minute) if hour else default
        return minutes and max(NOW, at(day, minutes, NOW.tzinfo))

    return moment("from", days[0], OPENS), moment("to", days[-1], CLOSES), moment("end", days[-1], None)


def _day(label):
    if label in _DAYS:
        return NOW.date() + timedelta(days=_DAYS.index(label))
    day, month = label.split("/")
    return date(NOW.year, int(month), int(day))


def _bounds(window):
    """With open bounds filled in, as the stages fill them."""
    start = (window and window.earliest_start) or NOW
    return start, (window and window.latest_start) or cinema_day(start)[1], window and window.latest_end


def share_right(rows: list[Example], vocabulary: Vocabulary, reader: MoodReader | None = None) -> float:
    """Mood is judged only where there is a reader."""
    changes = [parse(row.text, NOW, vocabulary) for row in rows]
    moods = reader.read([change.mood_text for change in changes]) if reader else [None] * len(rows)
    return sum(not faults(*judged) for judged in zip(rows, changes, moods, strict=True)) / len(rows)
