"""Read which of the days that a message names are asked for, and which are ruled out."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from engine.language.roles import role_of, time_chance
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import LIKELY, POSSIBLE, SURE
from engine.language.time.date_phrases import DAY, Days, days_named
from engine.language.time.when import UnclearTimeError
from engine.language.tokens.english import word_set
from engine.language.tokens.message import Message, Span, phrase

_ALTERNATIVE = word_set("or and / otherwise else failing")
_POSSESSIVES = word_set("my our his her their mums dads")
_THROUGH = word_set("to until through -")
_WEEKDAYS_ONLY = phrase(r"week ?days?|week(?= nights?)|(?:during|in) the week|weeknights?")
_SATURDAY = 5
_WEEK = timedelta(days=6)
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class DayMention:
    start: int
    end: int
    days: Days
    is_refused: bool = False


def find_days(message: Message, today: date, country: str) -> list[DayMention]:
    """Raises UnclearTimeError for a day that is asked for, and has passed or does not exist."""
    found = []
    for hit in message.find(DAY):
        if hit["nth"] and message.words[hit.start - 1] in _POSSESSIVES:  # "For her 70th"
            continue
        role = role_of(message, Kind.TIME, hit.start, hit.end)
        if message.tags.purposes["cancel"] + message.tags.purposes["plans"] >= SURE:
            role = Role.WANTED  # "I can't make Friday" tells which plan.
        opens = hit["figures"] and message.is_break(hit.start - 1) and message.words[hit.end] in ("at", "after")
        has_other_senses = hit.text in ("sat", "sun", "wed") or hit["figures"] or hit["nth"] or hit["feast"]
        needed = LIKELY if has_other_senses else 0 if hit["name"] or hit["any_day"] else POSSIBLE
        role, needed = (Role.WANTED, 0) if opens else (role, needed)  # "2/1 at 6"
        if (role is Role.MENTIONED and not hit["any_day"]) or time_chance(message, hit.start, hit.end) < needed:
            continue
        message.take(hit.start, hit.end)
        is_refused = role is Role.REFUSED and not hit["any_day"]
        try:
            days = days_named(hit, today, country)
        except UnclearTimeError:
            if is_refused:
                continue
            raise
        found.append(_opened(message, hit, role, DayMention(hit.start, hit.end, days, is_refused), today))
    return found


def _opened(message: Message, hit: Span, role: Role, said: DayMention, today: date) -> DayMention:
    """ "Before Friday" reaches back to today, and "from Friday" a week on."""
    (first, last), before = said.days, message.words[hit.start - 1]
    is_in_a_range = message.words[hit.end] in _THROUGH or message.taken[max(0, hit.start - 2)]
    if before in ("after", "before") and message.words[hit.start - 2] in ("day", "night"):
        days = (last + _DAY,) * 2 if before == "after" else (max(today, first - _DAY),) * 2
    elif before == "after" and role is not Role.LATEST:
        days = (last + _DAY, last + _DAY + _WEEK)
    elif is_in_a_range:
        return said
    elif (
        (before == "from" and message.words[hit.start - 2] not in ("apart", "aside"))
        or message.words[hit.end] in ("onwards", "onward")
        or (before in ("until", "before") and role in (Role.EARLIEST, Role.REFUSED))
    ):
        days = (first, first + _WEEK)
    elif before in ("before", "by", "until"):
        days = (today, max(today, first - _DAY) if before == "before" else last)
    else:
        return said
    return DayMention(said.start, said.end, days, said.is_refused and before in ("after", "from"))


def chosen_days(message: Message, named: list[DayMention], today: date) -> tuple[list[DayMention], frozenset[date]]:
    """The days that are alternatives, and those to leave out from the first of them to the last."""
    chosen: list[DayMention] = []
    for day in (day for day in named if not day.is_refused):
        if not chosen:
            chosen.append(day)
            continue
        last = chosen[-1]
        between = message.words[last.end : day.start]
        hyphened = message.text[message.spans[last.end - 1][1] : message.spans[day.start][0]] == "-"
        in_between = between == ["and"] and message.words[last.start - 1] == "between"
        if hyphened or in_between or (len(between) == 1 and between[0] in _THROUGH):
            end = day.days[1] + timedelta(weeks=day.days[1] < last.days[0])
            chosen[-1] = replace(last, end=day.end, days=(last.days[0], end))
        elif not _ALTERNATIVE.isdisjoint(between):
            chosen.append(day)
        elif "because" in between or all(_holds(day.days, each.days) for each in chosen):  # A reason, or no news.
            continue
        elif between in ([], [","]) and last.days[0] == last.days[1]:
            if day.days[1] - day.days[0] == _WEEK:  # "Saturday or Sunday next week"
                chosen = [replace(each, days=(_within(each.days[0], day.days),) * 2) for each in chosen]
            else:
                chosen.append(day)
        else:
            chosen = [day]  # A narrower choice, or a change of mind.
    skipped = {date for day in named if day.is_refused for date in _each(day.days)}
    skipped -= {day.days[0] for day in chosen if day.days[0] == day.days[1]}  # "Not tomorrow morning, tomorrow night"
    for hit in message.find(_WEEKDAYS_ONLY):
        role = role_of(message, Kind.TIME, hit.start, hit.end)
        if role is not Role.MENTIONED:
            message.take(hit.start, hit.start if hit.text.startswith("weeknight") else hit.end)
            chosen = chosen or [DayMention(hit.start, hit.end, (today, today + _WEEK + _DAY))]  # Today may be over.
            is_refused = role is Role.REFUSED
            skipped |= {
                date for day in chosen for date in _each(day.days) if (date.weekday() < _SATURDAY) == is_refused
            }
    if outer := outer_days(chosen):
        skipped = _each(outer) - (set[date]().union(*(_each(day.days) for day in chosen)) - skipped)
    return chosen, frozenset(skipped)


def outer_days(chosen: list[DayMention]) -> Days | None:
    return (min(day.days[0] for day in chosen), max(day.days[1] for day in chosen)) if chosen else None


def _holds(outer: Days, inner: Days) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _within(day: date, week: Days) -> date:
    return week[0] + timedelta(days=(day - week[0]).days % 7)


def _each(days: Days) -> set[date]:
    return {days[0] + timedelta(days=ahead) for ahead in range((days[1] - days[0]).days + 1)}
