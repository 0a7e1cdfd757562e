"""Put the day, the part of the day and the clock times of a message together."""

from dataclasses import replace
from datetime import datetime, timedelta

from engine.domain.cinema_day import CLOSES, HOUR, OPENS, cinema_date, time_of_day
from engine.language.time.clock_bounds import Bound
from engine.language.time.clocks import MIDNIGHT, NOON, ClockReading, ClockTime, read_clocks
from engine.language.time.date_phrases import WEEKDAY
from engine.language.time.dates import read_days
from engine.language.time.dayparts import DayPart, read_part
from engine.language.time.durations import read_delay
from engine.language.time.vague_times import find_vague_times
from engine.language.time.when import UNCLEAR, UnclearTimeError, When
from engine.language.tokens.message import Message, ending, phrase
from engine.language.tokens.narrative import is_request

LEEWAY = 30  # Minutes after "at 8", and either side of "around 8".


_OR_ANOTHER_DAY = phrase(rf"(?:or|and|/|else|then|otherwise)(?: maybe| possibly)? (?:tomorrow|tonight|this|{WEEKDAY})")
_NOW = phrase(
    r"right now|right away|straight ?away|asap|as soon as (?:possible|i can|we can)|immediately|now ish|nowish"
    r"|(?:starting |starts |on )?(?:now|soon|soonish|shortly)|about to start|any minutes"
    r"|next (?:showing|screening|available|film|(?:thing|one) (?:thats )?(?:on|starting))|soonest|first available"
)
_SAME_TIME = phrase(r"(?:at |around )?this time(?= \0)")
_NOT_NOW = ending(  # "He's not coming now" means "any more".
    r"too|for|by|until|from|fine|okay|(?:films?|whats|is|are) out|(?:not|isnt|arent|its|hes|shes"
    r"|theyre|cant|dont|doesnt)(?: (?!on |show|play|start|free|go)\w+){0,7}|(?:just|only) us(?: \w+)?|of us"
)
_ANY_TIME = phrase(
    r"when ?ever|any ?time(?: is fine| works| will do)?|free all day|all day is fine"
    r"|(?:the )?time (?:doesnt matter|is no object)|(?:dont (?:mind|care)|not (?:fussed|bothered)|doesnt matter) "
    r"(?:when|what time|about (?:the )?time)"
)


def read_when(message: Message, now: datetime, country: str, with_young_child: bool = False) -> When | None:
    """None if no time is named. Raises UnclearTimeError for one that is not understood."""
    today = cinema_date(now)
    days = read_days(message, today, country)
    delay = read_delay(message)
    said = read_clocks(message)
    clocks = [time for time in said if time.bound is not Bound.ANOTHER_PLAN]
    part, is_today = read_part(message)
    vague = find_vague_times(message)
    any_time = message.take_all(_ANY_TIME) or message.has(_ANY_TIME)
    if vague and not (clocks or delay or (days and (part or all(hit.text.startswith("week") for hit in vague)))):
        raise UnclearTimeError(UNCLEAR)
    if said and not (clocks or delay or part):
        raise UnclearTimeError(UNCLEAR)
    if is_today:
        # After midnight, "this afternoon" is the one to come, though "tonight" is still under way.
        coming = time_of_day(now) >= MIDNIGHT and part is not None and (part.latest or CLOSES) < MIDNIGHT
        first = today + timedelta(days=coming)
        either = days and days[0] - first <= timedelta(days=1) and message.has(_OR_ANOTHER_DAY)
        days = (first, days[1]) if days and either else (first, first)
    if delay is None and not (clocks or part or days) and _says_now(message):
        delay = (0, HOUR)
    if not (days or clocks or part or delay):
        return When(any_time=True) if any_time else None
    if days and days[0] == days[1] and not (clocks or part) and message.take_all(_SAME_TIME):
        part = DayPart(time_of_day(now), time_of_day(now) + LEEWAY)
    earliest, latest = (part.earliest, part.latest) if part else (None, None)
    if with_young_child and days and days[0] > today and part is None:
        clocks = [_by_day(time) for time in clocks]
    elif days and days[0] > today and not (part and (part.earliest or 0) >= 17 * HOUR):
        clocks = [_by_day(time) if time.incidental and time.bound is Bound.AFTER else time for time in clocks]
    when = When(days, earliest, latest, in_minutes=delay, any_time=bool(any_time))
    bare = not any(time.clock.half for time in clocks)
    when = replace(when, rolls=bare or part is not None, assumes_pm=bare and bool(clocks) and part is None)
    return _with_clocks(when, clocks, time_of_day(now) if days is None or days[0] == today else OPENS)


def _by_day(time: ClockTime) -> ClockTime:
    """From 10 at night, nobody takes a small child to a film, or sets off to one after football."""
    if time.clock.hour == 12 and not time.clock.half:
        return replace(time, clock=replace(time.clock, half="pm"))
    if time.clock.hour in (10, 11) and not (time.clock.half or time.until) and time.bound is not Bound.END:
        return replace(time, clock=replace(time.clock, half="am"))
    return time


def _says_now(message: Message) -> bool:
    for hit in message.find(_NOW):
        weak = hit.text in ("now", "soon", "right now", "shortly")
        closes = message.is_break(hit.end) or message.words[hit.end] in ("please", "near", "in", "at", "if", "or")
        if not weak or (closes and is_request(message, hit.start) and not message.follows(hit.start, _NOT_NOW)):
            message.take(hit.start, hit.end)
            return True
    return False


def _with_clocks(when: When, times: list[ClockTime], now: int) -> When:
    """`now` is the time of day from which the day in question is still to come."""
    part = when
    for time in times:
        minutes = _minutes(time.until or time.clock, time.bound, part, when.earliest, now)
        if time.until:
            start = _range_start(time.clock, minutes, part, now)
            minutes += NOON * (minutes <= start and not time.until.half)
            when = replace(when, earliest=start)
        if time.bound is Bound.END:
            when = replace(when, end=minutes)
        elif time.bound is Bound.BEFORE:
            precedes_part = when.earliest == part.earliest and minutes <= (when.earliest or 0)
            when = replace(when, earliest=None if precedes_part else when.earliest, latest=minutes)
        elif time.bound is Bound.AFTER:
            outruns_part = when.latest == part.latest and (when.latest or 0) < minutes + HOUR
            if minutes + HOUR * (not time.incidental) < (part.earliest or 0):
                continue  # "She lands at 3, so in the evening"
            when = replace(when, earliest=minutes, latest=None if outruns_part else when.latest)
        elif not time.incidental or (part.earliest or 0) - HOUR <= minutes <= (part.latest or CLOSES) + HOUR:
            earliest = when.earliest if time.until else minutes - LEEWAY * (time.bound is Bound.AROUND)
            when = replace(when, earliest=earliest, latest=minutes + LEEWAY)
    return when


def _minutes(clock: ClockReading, bound: Bound, part: When, earliest: int | None, now: int) -> int:
    """Settle am or pm. It is pm, unless the part of the day or the hour of the night says otherwise."""
    morning, evening = clock.at("am"), clock.at("pm")
    if part.latest and part.latest <= NOON:
        return morning if morning < NOON or clock.hour < 12 else evening
    if morning < MIDNIGHT or clock.half:
        return evening
    # Twelve, one, two and three can also be the small hours.
    at_night = (earliest or 0) >= 17 * HOUR and (bound in (Bound.END, Bound.BEFORE) or not _ends_early(part))
    at_night = at_night or MIDNIGHT <= now <= morning
    if clock.hour == 12:
        return (
            morning
            if at_night
            or (earliest or 0) >= 17 * HOUR
            or (now < MIDNIGHT and (now > evening + LEEWAY or bound is Bound.END))
            else evening
        )
    return morning if at_night or (bound is Bound.END and 17 * HOUR <= now < MIDNIGHT) else evening


def _ends_early(part: When) -> bool:
    return part.latest is not None and part.latest < MIDNIGHT - HOUR


def _range_start(clock: ClockReading, end: int, part: When, now: int) -> int:
    """ "7-9pm" starts in the evening and "11-1pm" in the morning: the latest reading before the end."""
    readings = [minutes for minutes in (clock.at("am"), clock.at("pm")) if 9 * HOUR <= minutes < end]
    return max(readings, default=_minutes(clock, Bound.AFTER, part, part.earliest, now))
