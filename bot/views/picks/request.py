"""Says back what was understood or assumed, so that no guess goes unseen."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from bot.views.wording import BY, day_of, dotted, length, text, titled
from engine.domain.cinema_day import cinema_date, cinema_day
from engine.domain.listing import Access
from engine.domain.mood import Aim
from engine.domain.party import Member
from engine.domain.request import FOREIGN, Window, Wishes, bounds, wish_in_words
from engine.fingerprint.themes import COLUMN
from engine.fingerprint.wishes.degrees import TONE_OF_GENRE
from engine.fingerprint.wishes.phrases import read_phrase

ACCESS = {
    Access.CAPTIONS: "captions",
    Access.AUDIO_DESCRIPTION: "audio description",
    Access.RELAXED: "relaxed screening",
    Access.WHEELCHAIR: "wheelchair spaces",
    Access.NO_FLASHING: "no flashing lights",
}
_NOBODY_IS_A_CHILD_FROM = 18
_AS_NOUN = {"subtitled": "subtitles", "dubbed": "dubbing"}


def outing(member: Member, now: datetime) -> str:
    place, other = member.request.place, member.request.other_place
    if place and other:
        when = times(member.request.window, now)
        return f"Fair for {place.name} and {other.name}, {when}, within {member.within_minutes} min for each"
    near = f"Near {place.name}, " if place else ""
    return f"{near}{times(member.request.window, now)}, within {member.within_minutes} min {BY[member.mode]}"


def times(window: Window, now: datetime) -> str:
    if days := [day for day in window.days if bounds(day, now)[1] >= now]:
        return _days(days, now)
    earliest, latest = bounds(window, now)
    opens, closes = earliest == cinema_day(earliest)[0], latest == cinema_day(latest)[1]
    parts = [day_of(earliest, now)]
    if cinema_date(latest) != cinema_date(earliest):
        since = "" if opens or earliest <= now else f" {earliest:%H:%M}"
        parts = [f"{parts[0] or 'today'}{since} to {day_of(latest, now)}", "" if closes else f"{latest:%H:%M}"]
    elif opens or earliest <= now:
        parts.append(f"starting by {latest:%H:%M}" if not closes else "" if parts[0] else "for the rest of today")
    else:
        parts.append(f"from {earliest:%H:%M}" if closes else f"starting {earliest:%H:%M}–{latest:%H:%M}")
    out_by = f", out by {window.latest_end.astimezone(now.tzinfo):%H:%M}" if window.latest_end else ""
    return " ".join(filter(None, parts)) + out_by


def _days(days: Sequence[Window], now: datetime) -> str:
    """Those with the same hours share them: "Monday, Tuesday or Thursday from 18:00"."""
    names = (day_of(bounds(day, now)[0], now) for day in days)
    hours = [
        (name or "today", times(day, now).removeprefix(name).removeprefix("for the rest of today"))
        for name, day in zip(names, days, strict=True)
    ]
    groups = groupby(hours, key=lambda each: each[1].strip())
    return "; or ".join(
        f"{_either([name for name, _ in same])} {said}".strip().replace(" ,", ",") for said, same in groups
    )


def _either(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]


def feeling(member: Member, *, with_aim: bool = True) -> str:
    mood = member.request.mood
    if not mood.word or mood.word == "fine":
        return ""
    aim = (
        "" if mood.valence >= 0 else ", so I'll match that" if member.request.aim is Aim.MATCH else ", so here's a lift"
    )
    return f"You sound {mood.word}{aim * with_aim}."


def looking_for(member: Member) -> str | None:
    """As markup, unlike the rest of this module."""
    wishes, like = member.request.wishes, [f"like {titled(member.like)}"] if member.like else []
    asked = dotted(*wanted(wishes), *like, *limits(wishes, *member.limits))
    avoided = dotted(*sorted(wishes.no_described))
    said = {"Looking for": asked, "Avoiding": avoided}
    return " ".join(f"{heading}: {text(words, 400)}." for heading, words in said.items() if words) or None


def wanted(wishes: Wishes) -> list[str]:
    kinds = {
        "title": wishes.titles,
        "described": wishes.described,
        "genre": {genre for genre in wishes.genres if not _says(wishes.described, genre)},
        "person": wishes.people,
        "classic": [""] if wishes.classic else [],
        "language": wishes.languages,
        "format": wishes.formats,
        "audience": wishes.audiences,
        "cinema": wishes.cinemas,
    }
    return [wish_in_words(kind, value) for kind, values in kinds.items() for value in sorted(values)]


def _says(phrases: frozenset[str], genre: str) -> bool:
    """ "Funny" and "a twisty thriller" are read as genres too, which need not be said back."""
    tone = COLUMN.get(TONE_OF_GENRE.get(genre, ""))
    entries = (entry for phrase in phrases for entry in read_phrase(phrase).entries)
    return any(genre in phrase.casefold().split() for phrase in phrases) or any(tone in entry for entry in entries)


def limits(*all_wishes: Wishes) -> list[str]:
    return list(dict.fromkeys(words for wishes in all_wishes for words in _limits(wishes)))


def _limits(wishes: Wishes) -> Iterator[str]:
    refused = sorted(wishes.no_genres | wishes.no_formats | wishes.no_people)
    yield from (f"no {_AS_NOUN.get(name, name)}" for name in refused)
    yield from (f"not {name}" for name in sorted(wishes.no_titles))
    yield from (f"not at {name}" for name in sorted(wishes.no_cinemas))
    if FOREIGN in wishes.no_languages:
        yield "in English"
    elif wishes.no_languages:
        yield f"not in {' or '.join(sorted(wishes.no_languages))}"
    if wishes.only_languages:
        yield f"in {' or '.join(sorted(wishes.only_languages))}"
    if wishes.no_classics:
        yield "no old films"
    if wishes.max_minutes:
        yield f"at most {length(wishes.max_minutes)}"
    if wishes.youngest_age is not None and wishes.youngest_age < _NOBODY_IS_A_CHILD_FROM:
        yield f"suitable for age {wishes.youngest_age}" if wishes.youngest_age else "suitable for all ages"
    yield from (ACCESS[need] for need in sorted(wishes.access))
