"""Read the day: "tomorrow", "next fri", "the weekend", "14th Feb", "1/2", "Boxing Day"."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.easter import easter

from engine.language.message import Hit, Message, Pattern, ending, phrase
from engine.language.narrative import is_about_something_else, is_request, is_story
from engine.language.when import PAST, UnclearTimeError

Days = tuple[date, date]

NO_SUCH_DATE = "I couldn't find that date in the calendar. Which day would you like to go?"
WHICH_DAY = "I can look at one day, or a few in a row. Which day shall I try first?"
MONTH_FIRST_COUNTRIES = frozenset({"US", "PH"})

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FEASTS = {
    "valentines": (2, 14), "halloween": (10, 31), "christmas eve": (12, 24), "xmas eve": (12, 24),
    "christmas": (12, 25), "xmas": (12, 25), "boxing": (12, 26), "new years eve": (12, 31), "nye": (12, 31),
    "new years": (1, 1), "bonfire": (11, 5),
}  # fmt: skip
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tues?|weds?|thu|thurs?|fri|sat|sun"
MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?"
)
_NTH = rf"\d\d?(?: (?:st|nd|rd|th))?|{'|'.join(_ORDINALS)}"
_NOT_A_CLOCK = r"(?! (?:am|pm|ish|oclock|of us|years))"
_DAY = phrase(
    rf"(?:(?:{WEEKDAY}) (?:, )?)?(?:the )?(?:"
    rf"(?P<iso>20\d\d - \d\d - \d\d)"
    rf"|(?P<figures>\d\d?/\d\d?(?:/\d\d(?:\d\d)?)?|\d\d?\.\d\d?\.\d\d(?:\d\d)?)"
    rf"|(?P<day>{_NTH}) (?:of )?(?P<month>{MONTH})(?: (?P<year>20[2-9]\d))?"
    rf"|(?P<month2>{MONTH}) (?:the )?(?P<day2>{_NTH}){_NOT_A_CLOCK}(?: (?:, )?(?P<year2>20[2-9]\d))?"
    rf"|(?P<nth>\d\d?) (?:st|nd|rd|th)(?! (?:birthday|bday|time|date|anniversary|floor|street|st|ave|avenue|row|one)))"
    r"|(?:the )?(?P<overmorrow>day after tomorrow)"
    rf"|(?:(?P<week>(?:a|one|1) week|(?:a )?fortnight|2 weeks) (?:on |from )?|(?P<week2>next week) (?:on )?"
    rf"|(?P<which>this coming|this|next|coming|last) )?(?P<name>{WEEKDAY}|today|tomorrow|yesterday)"
    r"(?: (?P<week3>next week|week|after next))?"
    r"|(?:(?P<which2>this|next|the|last) )?(?P<stretch>week ?end|mid ?week)|(?P<which3>this|next) week"
    r"|in (?P<count>\d\d?|a|one|a couple of|a few) (?P<unit>days?|weeks?|fortnight)(?: time)?"
    r"|(?:the )?next (?P<run>\d|few|couple of) days|(?P<last_night>last night)|(?P<this_month>this month)"
    r"|(?P<feast>valentines|halloween|(?:christmas|xmas|new years) evening|(?:christmas|xmas|boxing|new years)(?= day)"
    r"|nye|bonfire(?= night)|easter (?:sunday|monday)|good friday)(?: day)?"
)
_REFUSED = ending(
    r"(?:not|cant|except|instead of|rather than|forget|scrap|(?:any ?time|day|night) but|no good)"
    r"(?: (?:do|make|go|free|on|it))*"
)
_REFUSED_AFTER = phrase(r"(?:is |s )?(?:no good|out(?! by)|bad|not (?:good|possible))|(?:doesnt|wont) work|i cant")
_NOT_A_DAY = ending(
    r"the|a|be|currently|still|some|no|of|just|been|ive|have|was|i|we|im|am|newly|get|got"
)  # "sat", "sun" and "wed"
_NOT_A_DAY_AFTER = phrase(
    r"like|love|prefer|rather|be|need|want|have|is (?:out|shining)|down|here|there|through|at (?:home|my|work|a)|in (?:a|the|traffic) \w+"
)
_NOT_A_DATE_AFTER = phrase(r"(?:an? )?(?:hours?|miles?|stars?|films?|special|themed|vibes?|party|of (?:us|the))")
_JOINED = Pattern(r"(?:\w+ )?(?:, )?(?:or|and|/|,)(?: maybe| on)?|")
_THROUGH = Pattern(r"to|until|through|thru|-")
_WANTS_THE_PAST = ending(
    r"(?:was (?:on|showing|playing)|something|anything|tickets?|showings?|want to|whats on|\. (?:an? )?(?:film|comedy))"
    r"(?: (?!saw|seen|watched|had|was)\w+){0,3}"
)
_A_TIME_OR_STOP = phrase(
    r"(?:(?:morning|afternoon|evening|night) )?(?:[.?]|please|near|(?:(?:at|after|around) )?\d\S*)"
)
_A_FIRST = ending(r"(?:first|best|worst|havent|due|not)(?: \w+){0,3}")
_BEFORE, _FROM, _AFTER = ending("before|by|until"), ending("from"), ending("after")
_ONWARDS = phrase("onwards?|or later")
_LEAD_IN = ending("(?:(?:on|for|at|over|during|between|from|after|before|by|until|some ?time|any ?time|later) ?)+")


@dataclass(frozen=True, slots=True)
class _Said:
    start: int
    end: int
    days: Days


def read_days(message: Message, today: date, country: str) -> Days | None:
    """The first and last cinema day asked for. Raises UnclearTimeError."""
    said = list(_mentions(message, today, country))
    if not said:
        return None
    (first, last), previous = said[0].days, said[0]
    for mention in said[1:]:
        hyphened = message.text[message.spans[previous.end - 1][1] : message.spans[mention.start][0]] == "-"
        between = "-" if hyphened else message.plain(previous.end, mention.start)
        if _THROUGH.spells(between) or (between == "and" and message.words[said[0].start - 1] == "between"):
            last = mention.days[1] + timedelta(weeks=mention.days[1] < first)
        elif first <= mention.days[0] and mention.days[1] <= last and "or" not in between.split():
            first, last = mention.days  # "this weekend, sunday ideally"
        elif not _JOINED.spells(between):
            first, last = mention.days  # A change of mind.
        elif mention.days[0] - last > timedelta(days=1) or first - mention.days[1] > timedelta(days=1):
            raise UnclearTimeError(WHICH_DAY)
        else:
            first, last = min(first, mention.days[0]), max(last, mention.days[1])
        previous = mention
    if len(said) == 1:
        return _opened(message, said[0], today)
    return first, last


def _opened(message: Message, said: _Said, today: date) -> Days:
    """ "Before Friday" reaches back to today, and "from Friday" a week on."""
    first, last = said.days
    if bound := message.follows(said.start, _BEFORE):
        return today, max(today, first - timedelta(days=1)) if bound.text == "before" else last
    if message.follows(said.start, _AFTER):
        return last + timedelta(days=1), last + timedelta(days=7)
    if onwards := message.precedes(said.end, _ONWARDS):
        message.take(onwards.start, onwards.end)
    return (first, first + timedelta(days=6)) if onwards or message.follows(said.start, _FROM) else said.days


def _mentions(message: Message, today: date, country: str) -> Iterator[_Said]:
    for hit in message.find(_DAY):
        if hit.text in ("sat", "sun", "wed") and not _is_short_for_a_day(message, hit):
            continue
        if refusal := message.follows(hit.start, _REFUSED) or message.precedes(hit.end, _REFUSED_AFTER):
            message.take(min(hit.start, refusal.start), max(hit.end, refusal.end))
        elif _is_asked_for(message, hit):
            lead_in = message.follows(hit.start, _LEAD_IN)
            message.take((lead_in or hit).start, hit.end)
            yield _Said(hit.start, hit.end, _days(hit, today, country))


def _is_short_for_a_day(message: Message, hit: Hit) -> bool:
    return not message.follows(hit.start, _NOT_A_DAY) and not message.precedes(hit.end, _NOT_A_DAY_AFTER)


def _is_asked_for(message: Message, hit: Hit) -> bool:
    start, end = hit.start, hit.end
    if hit["name"] == "yesterday" or hit["last_night"] or "last" in (hit["which"], hit["which2"]):
        opens = not message.words[start - 1][0].isalnum() and message.precedes(end, _A_TIME_OR_STOP)
        return bool(opens or message.follows(start, _WANTS_THE_PAST))
    if is_about_something_else(message, start, end):
        return False
    if hit["figures"] or hit["feast"]:
        return (
            hit["figures"] != "24/7" and not message.precedes(end, _NOT_A_DATE_AFTER) and not is_story(message, start)
        )
    if hit["count"] and message.follows(start, _A_FIRST):
        return False
    if hit["nth"]:
        return not hit.text[0].isdigit() or message.words[start - 1] == "on" or message.is_break(start - 1)
    if hit["name"].endswith("days"):  # "I hate Mondays", but "Saturday's showings".
        return message.words[start - 1] == "on" or message.words[end].startswith(
            ("show", "film", "listing", "good", "fine")
        )
    if hit.text == "today":
        return is_request(message, start) or message.words[start - 1] in ("on", "for", "or")
    could_be_past = hit["this_month"] or hit["which3"] == "this" or message.words[start - 1] == "on"
    return not ((could_be_past or hit["stretch"] or hit["count"]) and is_story(message, start))


def _days(hit: Hit, today: date, country: str) -> Days:
    which = hit["which"] or hit["which2"] or hit["which3"]
    if hit["name"] == "yesterday" or hit["last_night"] or which == "last":
        raise UnclearTimeError(PAST)
    monday = today - timedelta(days=today.weekday()) + timedelta(weeks=which == "next")
    if hit["stretch"] or hit["which3"]:
        first, last = (0, 6) if hit["which3"] else (1, 3) if hit["stretch"].startswith("mid") else (5, 6)
        monday += timedelta(weeks=monday + timedelta(days=last) < today)
        return max(today, monday + timedelta(days=first)), monday + timedelta(days=last)
    if hit["this_month"]:
        return today, today.replace(day=monthrange(today.year, today.month)[1])
    if hit["run"]:
        return today, today + timedelta(days=_count(hit["run"]))
    day = _named_day(hit, today) if hit["name"] else _counted_day(hit, today) or _calendar_day(hit, today, country)
    if day < today:
        raise UnclearTimeError(PAST)
    return day, day


def _count(words: str) -> int:
    return int(words) if words.isdigit() else 2 if "couple" in words else 3 if "few" in words else 1


def _named_day(hit: Hit, today: date) -> date:
    week = hit["week"] or hit["week2"] or hit["week3"]
    if hit["name"] in ("today", "tomorrow"):
        ahead = int(hit["name"] == "tomorrow")
    elif week == "next week":
        return today + timedelta(days=7 - today.weekday() + _WEEKDAYS.index(hit["name"][:3]))
    else:
        ahead = (_WEEKDAYS.index(hit["name"][:3]) - today.weekday()) % 7
        ahead = ahead or 7 * (hit["which"] == "next" or week == "after next")
    return today + timedelta(days=ahead, weeks=2 if "fortnight" in week or "2" in week else bool(week))


def _counted_day(hit: Hit, today: date) -> date | None:
    if hit["overmorrow"]:
        return today + timedelta(days=2)
    if hit["count"]:
        return today + timedelta(days=_count(hit["count"]) * {"d": 1, "w": 7, "f": 14}[hit["unit"][0]])
    return None


def _calendar_day(hit: Hit, today: date, country: str) -> date:
    if feast := hit["feast"].replace("evening", "eve"):
        if feast in _FEASTS:
            return _next(today, lambda ahead: date(today.year + ahead, *_FEASTS[feast]))
        offset = timedelta(days={"good friday": -2, "easter sunday": 0, "easter monday": 1}[feast])
        return _next(today, lambda ahead: easter(today.year + ahead) + offset)
    if hit["nth"]:
        months = today.year * 12 + today.month - 1
        return _next(today, lambda ahead: date((months + ahead) // 12, (months + ahead) % 12 + 1, int(hit["nth"])))
    if hit["iso"]:
        year, month, day = map(int, hit["iso"].split(" - "))
    elif hit["figures"]:
        day, month, year = [*map(int, re.split("[/.]", hit["figures"])), 0][:3]
        if month > 12 or (country.upper() in MONTH_FIRST_COUNTRIES and day <= 12):
            day, month = month, day
        year += 2000 * (0 < year < 100)
    else:
        nth = (hit["day"] or hit["day2"]).split()[0]
        day = int(nth) if nth.isdigit() else _ORDINALS.index(nth) + 1
        month, year = _MONTHS.index((hit["month"] or hit["month2"])[:3]) + 1, int(hit["year"] or hit["year2"] or 0)
    if year > today.year + 10:
        raise UnclearTimeError(NO_SUCH_DATE)
    return _next(date.min if year else today, lambda ahead: date(year or today.year + ahead, month, day))


def _next(earliest: date, candidate: Callable[[int], date]) -> date:
    """The first of a yearly or monthly date that exists and has not passed."""
    for ahead in range(5):
        try:
            if (day := candidate(ahead)) >= earliest:
                return day
        except ValueError:
            continue
    raise UnclearTimeError(NO_SUCH_DATE)
