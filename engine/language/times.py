"""Put the day, the part of the day and the clock times of a message together."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from engine.language.clocks import MIDNIGHT, NOON, Bound, Clock, ClockTime, read_clocks
from engine.language.dates import MONTH, WEEKDAY, read_days
from engine.language.days import CLOSES, HOUR, OPENS, cinema_date, time_of_day
from engine.language.durations import read_delay
from engine.language.message import Lexicon, Message, ending, phrase
from engine.language.narrative import is_about_something_else, is_request, is_story
from engine.language.when import UNCLEAR, UnclearTimeError, When

LEEWAY = 30  # Minutes after "at 8", and either side of "around 8".


@dataclass(frozen=True, slots=True)
class _Part:
    earliest: int | None
    latest: int | None
    needs_cue: bool = False  # "Morning" and "late" have other uses.


def _hours(earliest: float | None, latest: float | None, needs_cue: bool = False) -> _Part:
    return _Part(earliest and int(earliest * HOUR) or None, latest and round(latest * HOUR) or None, needs_cue)


_LAST = CLOSES / HOUR
_SHOW = "(?:show|showing|screening|film|one|session)s?"
_PARTS = Lexicon(
    {
        rf"late (?:night )?{_SHOW}|late (?:tonight|night|(?:this |in the )?evening)|last (?:show|showing|screening)"
        r"|as late as (?:possible|poss|you can|we can)"
        r"|(?:tonight|something|anything) late|tonight , late": _hours(21, _LAST),
        rf"midnight {_SHOW}": _hours(23, _LAST),
        r"early (?:this |in the )?evening|early tonight|early doors": _hours(17, 19),
        r"early (?:this |in the )?afternoon": _hours(12, 14),
        r"mid afternoon": _hours(14, 16),
        r"late (?:this |in the )?afternoon": _hours(15, 17),
        r"(?:late|mid) (?:this |in the )?morning": _hours(10, 12),
        r"first (?:show|showing|screening)": _hours(None, 13),
        r"first thing(?: in the morning)?|early (?:this |in the )?morning": _hours(9, 11),
        r"lunch ?time|(?:at|around|over) lunch": _hours(12, 14),
        r"tea ?time": _hours(16, 18),
        r"dinner ?time": _hours(18, 20),
        r"(?:after|post) (?:work|office)|when (?:i|we) (?:finish|get off) work": _hours(18, None),
        r"after school": _hours(15.5, None),
        r"after lunch": _hours(13.5, None),
        r"after (?:dinner|tea|supper)": _hours(20, None),
        r"before lunch": _hours(None, 12),
        r"before (?:dinner|tea|supper)": _hours(None, 17),
        r"(?:not|nothing) (?:too |that |very )?late": _hours(None, 20.5),
        rf"early {_SHOW}|(?:something|anything) early|(?:on the )?earl(?:y side|yish|y ish)": _hours(None, 19),
        r"day ?time|(?:during|in) the day": _hours(9, 17),
        r"tonight": _hours(17, _LAST),
        r"mornings?|am": _hours(9, 12, needs_cue=True),
        r"afternoons?|matinees?|pm": _hours(12, 17, needs_cue=True),
        r"evenings?": _hours(17, 22, needs_cue=True),
        r"night": _hours(17, _LAST, needs_cue=True),
        r"late": _hours(21, _LAST, needs_cue=True),
    }
)
_ALL_BUT = {"morning": [_hours(12, None)], "evening": [_hours(None, 17)], "night": [_hours(None, 21)]}
_PART_CUE = ending(r"this|(?:in|for|during) the|at|an?|any|one|all|or")
_OR_ANOTHER_DAY = phrase(rf"(?:or|and|/|else|otherwise)(?: maybe| possibly)? (?:tomorrow|tonight|this|{WEEKDAY})")
_SUITS = phrase(r"only|(?:is|are|would be) (?:best|better|good|fine|ideal|easiest)|works?|suits?|on|of|next|this")
_NO_GOOD = phrase(r"(?:is |s )?(?:no good|not (?:good|possible))|(?:doesnt|wont) work")
_PART_SHOW = phrase(_SHOW)
_NOT_THIS_PART = ending(r"(?:not|cant|except|instead of|rather than|no)(?: (?:do|make|go|free|in|the|this|a))*")
_NOT_A_PART = ending(r"i|hi|hey|hello|thanks|good|running|working|date|girls|boys|lads|film|cinema|family|too|im")
_NOW = phrase(
    r"right now|right away|straight ?away|asap|as soon as (?:possible|i can|we can)|immediately|now ish|nowish"
    r"|(?:starting |starts |on )?(?:now|soon|soonish|shortly)|about to start|next (?:showing|screening|available)"
)
_NOT_NOW = ending(r"for|by|until|from|not")
_ANY_TIME = phrase(
    r"when ?ever|any ?time(?: is fine| works| will do)?|free all day|all day is fine|(?:the )?time (?:doesnt matter"
    r"|is no object)|(?:dont (?:mind|care)|not (?:fussed|bothered)|doesnt matter) (?:when|what time|about (?:the )?time)"
)
_EVENT = (
    "match|game|football|footy|rugby|gym|class|meeting|lecture|shift|church|mass|prayers|iftar|training|practice|yoga"
    "|swimming|pub|drinks|shopping|nap|bedtime|dark|sunset|sundown|sunrise|breakfast|brunch|rush hour|payday"
)
_VAGUE = phrase(
    rf"(?:after|before) (?:the |my |our |his |her )?(?:{_EVENT})|at (?:dusk|dawn|sunset|sundown|sunrise)"
    r"|(?:after|when|once) (?:the|my|our) \w+ (?:are|is|go|goes|gets?|have|has) (?:asleep|in bed|to bed|gone|home|back)"
    rf"|next month|end of the (?:week|month)|next years|(?:in|early|late|mid|end of) (?:{MONTH})|half term"
    r"|(?:the )?bank holiday|one of these days|(?:some|another|other) day|on my birthday|at the usual time"
    r"|(?:at |around )?[a-z]+ o ?clock|in a (?:bit|while)"
    rf"|(?:next|on) (?!holi|birth|yester|every|pay|some|(?:{WEEKDAY}) )[a-z]{{3,}}day"
    r"|(?:mothers|fathers|pancake) day|(?:at|over) (?:christmas|xmas|easter)|when the \w+ come home"
    r"|week ?(?:day|night)s?|at (?:quarter|half) (?:past|to)|after (?:my|our|this|that) (?!shift|long|day|week)[a-z]+(?= [.,?])|before it gets dark|in (?:the )?(?:spring|summer|autumn|winter|new years)"
)


def read_when(message: Message, now: datetime, country: str) -> When | None:
    """None if no time is named. Raises UnclearTimeError for one that is not understood."""
    today = cinema_date(now)
    days = read_days(message, today, country)
    delay = read_delay(message)
    clocks = read_clocks(message)
    part, is_today = _read_part(message)
    any_time = message.take_all(_ANY_TIME) or message.has(_ANY_TIME)
    vague = [hit for hit in message.take_all(_VAGUE) if not is_story(message, hit.start)]
    if vague and not (clocks or delay or (part and days)):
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
    when = When(days, part and part.earliest, part and part.latest, in_minutes=delay, any_time=bool(any_time))
    when = replace(when, rolls=not any(time.clock.half for time in clocks) or part is not None)
    return _with_clocks(when, clocks, time_of_day(now) if days is None or days[0] == today else OPENS)


def _read_part(message: Message) -> tuple[_Part | None, bool]:
    """The part of the day, and whether it was said to be today's."""
    parts, is_today = [], False
    for hit, part in _PARTS.find(message):
        cue = message.follows(hit.start, _PART_CUE)
        start, this = (cue or hit).start, "this" in message.plain(hit.start - 1, hit.end).split()
        if refusal := message.follows(hit.start, _NOT_THIS_PART) or message.precedes(hit.end, _NO_GOOD):
            message.take(min(refusal.start, hit.start), max(refusal.end, hit.end))
            parts += _ALL_BUT.get(hit.text.removesuffix("s"), [])
            continue
        if is_about_something_else(message, start, hit.end):
            continue
        could_be_past = "tonight" not in hit.text and "after " not in hit.text
        if could_be_past and is_story(message, start):
            continue
        if this and (part.latest or CLOSES) <= 17 * HOUR and not is_request(message, start):
            continue
        if part.needs_cue and not _is_cued(message, hit.start, hit.end, cue.text if cue else ""):
            continue
        show = message.precedes(hit.end, _PART_SHOW)
        message.take(start, (show or hit).end)
        parts.append(part)
        is_today = is_today or this or "tonight" in hit.text
    if not parts:
        return None, False
    earliest = [part.earliest for part in parts if part.earliest]
    latest = [part.latest for part in parts if part.latest]
    if earliest and latest and max(earliest) < min(latest):  # "tonight, not too late"
        return _Part(max(earliest), min(latest)), is_today
    return _Part(min(earliest, default=None), max(latest, default=None)), is_today  # "afternoon or evening"


def _is_cued(message: Message, start: int, end: int, cue: str) -> bool:
    word = message.words[start]
    if message.follows(start, _NOT_A_PART):
        return False
    if word in ("am", "pm"):
        return message.taken[start - 1] and message.words[end] != "i" and (message.is_break(end) or word == "pm")
    if start == 1 and message.words[end] in (",!" if word == "morning" else "!") and len(message.words) > 4:
        return False  # A greeting.
    if message.taken[start - 1] or message.precedes(end, _PART_SHOW) or message.stands_alone(start, end):
        return True
    if word not in ("late", "night") and (message.precedes(end, _SUITS) or is_request(message, start)):
        return True
    if message.words[start - 1] == "the" and word != "late" and message.stands_alone(start - 1, end):
        return True
    if word.startswith("matinee") or (cue in ("any", "one", "all") and word != "late"):
        return True
    return cue in ("this", "in the", "during the", "at") and word != "late" or (cue == "for the" and word != "night")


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
            when = replace(when, earliest=minutes, latest=None if outruns_part else when.latest)
        else:
            earliest = when.earliest if time.until else minutes - LEEWAY * (time.bound is Bound.AROUND)
            when = replace(when, earliest=earliest, latest=minutes + LEEWAY)
    return when


def _minutes(clock: Clock, bound: Bound, part: When, earliest: int | None, now: int) -> int:
    """Settle am or pm. It is pm, unless the part of the day or the hour of the night says otherwise."""
    morning, evening = clock.at("am"), clock.at("pm")
    if part.latest and part.latest <= NOON:
        return morning if morning < NOON or clock.hour < 12 else evening
    if morning < MIDNIGHT or clock.half:
        return evening
    # Twelve, one, two and three can also be the small hours.
    at_night = (earliest or 0) >= 17 * HOUR or MIDNIGHT <= now <= morning
    if clock.hour == 12:
        return morning if at_night or (now < MIDNIGHT and (now > evening + LEEWAY or bound is Bound.END)) else evening
    return morning if at_night or (bound is Bound.END and 17 * HOUR <= now < MIDNIGHT) else evening


def _range_start(clock: Clock, end: int, part: When, now: int) -> int:
    """ "7-9pm" starts in the evening and "11-1pm" in the morning: the latest reading before the end."""
    readings = [minutes for minutes in (clock.at("am"), clock.at("pm")) if 9 * HOUR <= minutes < end]
    return max(readings, default=_minutes(clock, Bound.AFTER, part, part.earliest, now))
