"""Put the day, the part of the day and the clock times of a message together."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import pairwise

from engine.domain.cinema_day import CLOSES, HOUR, OPENS, cinema_date, time_of_day
from engine.language.roles import role_of, time_chance
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import LIKELY, SURE
from engine.language.time.clocks import MIDNIGHT, NOON, Bound, ClockReading, ClockTime, read_clocks
from engine.language.time.dates import DayMention, chosen_days, find_days, outer_days
from engine.language.time.dayparts import DayPart, PartMention, find_parts, joined_parts
from engine.language.time.durations import read_delay
from engine.language.time.when import UNCLEAR, UnclearTimeError, When
from engine.language.tokens.english import FUNCTION_WORDS, word_set
from engine.language.tokens.message import Message, phrase

LEEWAY = 30  # Minutes after "at 8", and either side of "around 8".
_NOW = phrase(
    r"right now|right away|straight ?away|asap|as soon as (?:possible|i can|we can)|immediately|now ish|nowish"
    r"|(?:starting |starts |on )?(?:now|soon|soonish|shortly)|about to start|any minutes"
    r"|next (?:showing|screening|available|film|(?:thing|one) (?:thats )?(?:on|starting))|soonest|first available"
)
_SAME_TIME = phrase(r"(?:at |around )?this time(?= \0)")
_NOT_A_TIME = FUNCTION_WORDS | word_set("later earlier sooner late early soon time times day same any sometime ish")
_ANY_TIME = phrase(
    r"when ?ever|any ?time(?: is fine| works| will do)?|free all day|all day is fine"
    r"|(?:the )?time (?:doesnt matter|is no object)|(?:dont (?:mind|care)|not (?:fussed|bothered)|doesnt matter) "
    r"(?:when|what time|about (?:the )?time)"
)


def read_when(message: Message, now: datetime, country: str, with_young_child: bool = False) -> When | None:
    """None if no time is named. Raises UnclearTimeError for one that is not understood."""
    today = cinema_date(now)
    named = find_days(message, today, country)
    delay, clocks, parts = read_delay(message), read_clocks(message), find_parts(message)
    named = sorted([*named, *(_today(part, now) for part in parts if part.is_today)], key=lambda day: day.start)
    chosen, skipped = chosen_days(message, named, today)
    any_time = bool(message.take_all(_ANY_TIME) or message.has(_ANY_TIME))
    if delay is None and not (clocks or parts or chosen) and _says_now(message):
        delay = (0, HOUR)
    if len(chosen) == 1 and not (clocks or parts) and message.take_all(_SAME_TIME):
        parts = [PartMention(0, DayPart(time_of_day(now), time_of_day(now) + LEEWAY), is_today=False)]
    if not (clocks or delay or joined_parts(parts)) and _has_unread_time(message):
        raise UnclearTimeError(UNCLEAR)
    if not (chosen or skipped or clocks or joined_parts(parts) or delay):
        return When(any_time=True) if any_time else None
    whole = When(outer_days(chosen), in_minutes=delay, any_time=any_time, skipped=skipped)
    choices = [
        _with_hours(When(day.days), own_parts, own_clocks, now, with_young_child)
        for day, own_parts, own_clocks in _each_days_hours(message, chosen, parts, clocks)
    ]
    return (
        replace(whole, choices=tuple(choices)) if choices else _with_hours(whole, parts, clocks, now, with_young_child)
    )


def _today(mention: PartMention, now: datetime) -> DayMention:
    """After midnight, "this afternoon" is the one to come, though "tonight" is still under way."""
    coming = time_of_day(now) >= MIDNIGHT and mention.part is not None and (mention.part.latest or CLOSES) < MIDNIGHT
    day: date = cinema_date(now) + timedelta(days=coming)
    return DayMention(mention.start, mention.start + 1, (day, day), mention.is_refused)


def _each_days_hours(
    message: Message, days: list[DayMention], parts: list[PartMention], clocks: list[ClockTime]
) -> list[tuple[DayMention, list[PartMention], list[ClockTime]]]:
    """Nothing, unless the days have hours of their own. In "Monday or Tuesday evening" they share them."""
    cuts = [0]
    for day, following in pairwise(days):
        joints = (
            at for at in range(following.start - 1, day.end - 1, -1) if message.words[at] in ("or", "and", "/", ",")
        )
        cuts.append(next(joints, following.start))
    shares = [
        (
            day,
            [part for part in parts if start <= part.start < end],
            [time for time in clocks if start <= time.start < end],
        )
        for day, (start, end) in zip(days, pairwise([*cuts, len(message.words)]), strict=False)
    ]
    have_hours = [bool(own_parts or own_clocks) for _, own_parts, own_clocks in shares]
    if len(days) < 2 or not have_hours[0] or (have_hours.count(True) == 1 and not any(part.is_today for part in parts)):
        return []
    if any(part.is_today for part in shares[0][1]) and not shares[0][2]:  # "Tonight or tomorrow, after 8"
        shares[0] = (shares[0][0], shares[0][1], [time for time in shares[-1][2] if time.bound is not Bound.AT])
    return shares


def _with_hours(
    when: When, parts: list[PartMention], clocks: list[ClockTime], now: datetime, with_young_child: bool
) -> When:
    part, is_today = joined_parts(parts), when.days is None or when.days[0] == cinema_date(now)
    if with_young_child and not is_today and part is None:
        clocks = [_by_day(time) for time in clocks]
    elif not is_today and not (part and (part.earliest or 0) >= 17 * HOUR):
        clocks = [_by_day(time) if time.ends_a_plan else time for time in clocks]
    bare = not any(time.clock.half for time in clocks)
    when = replace(when, earliest=part.earliest, latest=part.latest) if part else when
    when = replace(when, rolls=bare or part is not None, assumes_pm=bare and bool(clocks) and part is None)
    return _with_clocks(when, clocks, time_of_day(now) if is_today else OPENS)


def _has_unread_time(message: Message) -> bool:
    """One that only the speaker can put on a clock: "after the match", "at half term"."""
    return any(
        message.is_free(start, end)
        and message.tags.chance(Kind.TIME, start, end) >= SURE
        and role_of(message, Kind.TIME, start, end) not in (Role.MENTIONED, Role.REFUSED)
        and not any(word[0].isdigit() or word.startswith(("hour", "minutes")) for word in message.words[start:end])
        and not _NOT_A_TIME.issuperset(message.words[start:end])
        for start, end in message.tags.phrases(Kind.TIME)
    )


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
        is_meant = time_chance(message, hit.start, hit.end) >= LIKELY
        if not weak or (is_meant and role_of(message, Kind.TIME, hit.start, hit.end) in (Role.WANTED, Role.EARLIEST)):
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
            if minutes + HOUR < (part.earliest or 0):
                continue  # "She lands at 3, so in the evening"
            when = replace(when, earliest=minutes, latest=None if outruns_part else when.latest)
        else:
            earliest = when.earliest if time.until else minutes - LEEWAY * (time.bound is Bound.AROUND)
            when = replace(when, earliest=earliest, latest=minutes + LEEWAY)
    if times and when.end and when.earliest and when.end <= when.earliest:
        if times[0].bound is Bound.END:
            return replace(when, end=None)  # "Dinner at 6, then a film at 8"
        if times[0].ends_a_plan:
            return replace(when, earliest=None, latest=None)  # "My train is at 7, so done by half six"
    return when


def _minutes(clock: ClockReading, bound: Bound, part: When, earliest: int | None, now: int) -> int:
    """Settle am or pm. It is pm, unless the part of the day or the hour of the night says otherwise."""
    morning, evening = clock.at("am"), clock.at("pm")
    if part.latest and part.latest <= NOON:
        return morning if morning < NOON else evening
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
