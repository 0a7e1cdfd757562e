"""The ways to name a day, and the dates that they mean: "next fri", "14th Feb", "1/2", "Boxing Day"."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta

from engine.language.time.when import PAST, UnclearTimeError
from engine.language.tokens.message import Span, phrase

Days = tuple[date, date]

NO_SUCH_DATE = "I couldn't find that date in the calendar. Which day would you like to go?"
NOT_THAT_DAY = "That date falls on another day of the week. Which day would you like to go?"
MONTH_FIRST_COUNTRIES = frozenset({"US", "PH"})

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FEASTS = {
    "valentines": (2, 14), "halloween": (10, 31), "christmas eve": (12, 24), "xmas eve": (12, 24),
    "christmas": (12, 25), "xmas": (12, 25), "boxing": (12, 26), "new years eve": (12, 31), "nye": (12, 31),
    "new years": (1, 1), "bonfire": (11, 5),
}  # fmt: skip
_TO_TWENTIETH = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
ORDINALS = {word: number for number, word in enumerate(_TO_TWENTIETH.split(), start=1)} | {"thirtieth": 30}
_ORDINAL = "|".join(ORDINALS)

WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tues?|weds?|thu|thurs?|fri|sat|sun"
MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?"
)
_NTH = rf"(?:[23]0 )?(?:{_ORDINAL})|\d\d?(?: (?:st|nd|rd|th))?"
_NOT_A_CLOCK = r"(?! (?:am|pm|ish|oclock|of us|years))"
DAY = phrase(
    rf"(?:(?P<weekday>{WEEKDAY}) (?:, )?)?(?:the )?(?:"
    rf"(?P<iso>20\d\d - \d\d - \d\d)"
    r"|(?P<figures>\d\d?/\d\d?(?:/\d\d(?:\d\d)?)?(?! (?:[ap]m|ish|o ?clock) )"
    r"|(?:2[5-9]|3[01])(?:\.| - )(?:0?\d|1[012])"
    rf"|\d\d?\.\d\d?\.\d\d(?:\d\d)?|\d\d? - \d\d? - 20\d\d)"
    rf"|(?P<day>{_NTH}) (?:of )?(?P<month>{MONTH})(?: (?P<year>20[2-9]\d))?"
    rf"|(?P<month2>{MONTH}) (?:the )?(?P<day2>{_NTH}){_NOT_A_CLOCK}(?: (?:, )?(?P<year2>20[2-9]\d))?"
    rf"|(?P<nth>\d\d? (?:st|nd|rd|th)|[23]0 (?:{_ORDINAL})"
    rf"|(?<=the )(?!first|second|third)(?:{_ORDINAL})(?= [.,?]| at| of))"
    r"(?: (?:of )?(?P<of_month>this|next) month)?"
    r"(?! (?:birthday|bday|time|date|anniversary|floor|street|st|ave|avenue|row|one)))"
    r"|(?:the )?(?P<overmorrow>day after tomorrow)"
    rf"|(?:(?P<week>(?:a|one|1) week|(?:a )?fortnight|2 weeks) (?:on |from )?|(?P<week2>(?:next|this) week) (?:on )?"
    rf"|(?P<which>this coming|this|next|coming|last) )?(?P<name>{WEEKDAY}|today|tomorrow|yesterday)"
    r"(?: (?:of )?(?P<week3>(?:next|this) week|week|after next))?"
    r"|(?:(?P<which2>this|next|the|last) )?(?P<stretch>week ?end|mid ?week)(?P<after_next> after next)?"
    r"|(?:(?P<half>early|late|(?:the )?(?:start|end) of) )?(?P<which3>this|next|(?:the )?rest of (?:the|this)) week"
    r"|in (?P<count>\d\d?|a|one|a couple of|a few) (?P<unit>days?|weeks?|fortnight)(?: time)?"
    r"|(?:the )?next (?P<run>\d|few|couple of) days|(?P<last_night>last night)|(?P<whole_month>(?:this|next) month)"
    rf"|(?:in|during) (?P<in_month>{MONTH})(?! \d)"
    r"|(?P<any_day>(?:any|every|whichever) day)"
    r"|(?P<feast>valentines|halloween|(?:christmas|xmas|new years) evening|(?:christmas|xmas|boxing|new years)(?= day)"
    r"|nye|bonfire(?= night)|easter (?:sunday|monday)|good friday)(?: day)?"
)


def days_named(hit: Span, today: date, country: str) -> Days:
    """The first and last day that a match of DAY means. Raises UnclearTimeError."""
    which = hit["which"] or hit["which2"] or hit["which3"]
    if hit["name"] == "yesterday" or hit["last_night"] or which == "last":
        raise UnclearTimeError(PAST)
    monday = today - timedelta(days=today.weekday()) + timedelta(weeks=2 if hit["after_next"] else which == "next")
    if hit["stretch"] or hit["which3"]:
        first, last = (0, 6) if hit["which3"] else (1, 3) if hit["stretch"].startswith("mid") else (5, 6)
        if hit["half"]:
            first, last = (0, 2) if re.search("early|start", hit["half"]) else (3, 6)
        monday += timedelta(weeks=monday + timedelta(days=last) < today)
        return max(today, monday + timedelta(days=first)), monday + timedelta(days=last)
    if hit["whole_month"] or hit["in_month"]:
        named = hit["in_month"] and (_MONTHS.index(hit["in_month"][:3]) + 1 - today.month) % 12
        opens = today + relativedelta(months=named or int(hit["whole_month"] == "next month"), day=1)
        return max(today, opens), opens + relativedelta(day=31)
    if hit["run"] or hit["any_day"]:
        return today, today + timedelta(days=_count(hit["run"] or "6"))
    day = _named_day(hit, today) if hit["name"] else _counted_day(hit, today) or _calendar_day(hit, today, country)
    if day < today:
        raise UnclearTimeError(PAST)
    if hit["weekday"] and not hit["weekday"].startswith(_WEEKDAYS[day.weekday()]):
        raise UnclearTimeError(NOT_THAT_DAY)
    return day, day


def _nth(words: str) -> int:
    """From "26 th", "sixth" or "20 sixth"."""
    return sum(int(word) if word.isdigit() else ORDINALS.get(word, 0) for word in words.split())


def _count(words: str) -> int:
    return int(words) if words.isdigit() else 2 if "couple" in words else 3 if "few" in words else 1


def _named_day(hit: Span, today: date) -> date:
    week = (hit["week"] or hit["week2"] or hit["week3"]).replace("this week", "")
    if hit["name"] in ("today", "tomorrow"):
        ahead = int(hit["name"] == "tomorrow")
    elif week == "next week":
        return today + timedelta(days=7 - today.weekday() + _WEEKDAYS.index(hit["name"][:3]))
    else:
        ahead = (_WEEKDAYS.index(hit["name"][:3]) - today.weekday()) % 7
        ahead = ahead or 7 * (hit["which"] == "next" or week == "after next")
    return today + timedelta(days=ahead, weeks=2 if "fortnight" in week or "2" in week else bool(week))


def _counted_day(hit: Span, today: date) -> date | None:
    if hit["overmorrow"]:
        return today + timedelta(days=2)
    if hit["count"]:
        return today + timedelta(days=_count(hit["count"]) * {"d": 1, "w": 7, "f": 14}[hit["unit"][0]])
    return None


def _calendar_day(hit: Span, today: date, country: str) -> date:
    if feast := hit["feast"].replace("evening", "eve"):
        if feast in _FEASTS:
            return _next(today, lambda ahead: date(today.year + ahead, *_FEASTS[feast]))
        offset = timedelta(days={"good friday": -2, "easter sunday": 0, "easter monday": 1}[feast])
        return _next(today, lambda ahead: easter(today.year + ahead) + offset)
    if hit["nth"]:
        months = today.year * 12 + today.month - 1 + (hit["of_month"] == "next")
        earliest = date.min if hit["of_month"] else today
        return _next(earliest, lambda ahead: date((months + ahead) // 12, (months + ahead) % 12 + 1, _nth(hit["nth"])))
    if hit["iso"]:
        year, month, day = map(int, hit["iso"].split(" - "))
    elif hit["figures"]:
        day, month, year = [*map(int, re.findall(r"\d+", hit["figures"])), 0][:3]
        if month > 12 or (country.upper() in MONTH_FIRST_COUNTRIES and day <= 12):
            day, month = month, day
        year += 2000 * (0 < year < 100)
    else:
        day = _nth(hit["day"] or hit["day2"])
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
