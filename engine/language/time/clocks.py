"""Read clock times, and tell them from ages, prices and head counts."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from engine.domain.cinema_day import HOUR, OPENS
from engine.language.roles import role_chances, role_of, time_chance
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import LIKELY, SURE
from engine.language.time.when import UNCLEAR, UnclearTimeError
from engine.language.tokens.message import Message, Span, ending, phrase

NOON, MIDNIGHT = 12 * HOUR, 24 * HOUR
AFTER_OR_BY = "Should the film start after {0}, or be over by then? Try “after {0}” or “done by {0}”."


class Bound(Enum):
    AT = auto()
    AROUND = auto()
    AFTER = auto()
    BEFORE = auto()
    END = auto()


@dataclass(frozen=True, slots=True)
class ClockReading:
    hour: int
    minutes: int  # Negative for "quarter to".
    half: str = ""  # "am" or "pm", where the words settle it.

    def at(self, half: str) -> int:
        """The time of the cinema day, in the given half unless the words gave another."""
        minutes = self.hour % 12 * HOUR + NOON * ((self.half or half) == "pm")
        return minutes + MIDNIGHT * (minutes < OPENS) + self.minutes


@dataclass(frozen=True, slots=True)
class ClockTime:
    start: int
    bound: Bound
    clock: ClockReading
    until: ClockReading | None = None  # Of a range, whose far end `bound` describes.
    ends_a_plan: bool = False  # "Football finishes at 11"


# What shows that a number counts something else.
COUNTS = (
    r"(?:of (?:us|them|you|my)|people|persons?|adults?|kids?(?! (?:are|is|have) )|friends|mates|tickets?|seats?|years"
    r"|yo|y|months?|weeks?|days?|hours?|minutes|stars?|out of|quid|pounds?|dollars|euros|bucks|%|miles?|km|stops?"
    r"|films?|times|d|dx|mm|k|st|nd|rd|th|s|degrees|decades|seconds|stone|pints|drinks|options|more|things|each|boys"
    r"|girls|teens|teenagers|certs?|certificates?|rated|rating|(?:(?!near |in |at |by |on |around "
    r"|from )\w+ ){1,2}(?:street|road|rd|lane|avenue))"
)
_HOUR = r"(?:\d\d?|one)"
_CLOCK = (
    rf"(?:(?:half|(?:a )?quarter|(?:5|10|20|25)(?: minutes)?) past|(?:a )?quarter (?:to|after|until)|half)"
    rf" (?:{_HOUR}|midnight|noon)"
    rf"|(?:5(?= to [1-5] )|10(?= to (?:\d|10) )|(?:20|25)(?= to (?:\d|1[012]) ))(?: minutes)? to {_HOUR}"
    rf"|\d\d?[:.]\d\d(?::\d\d)?|(?:1[3-9]|2[0-3]) h(?: \d\d)?|{_HOUR}(?: [0-5][05](?! {COUNTS} ))?|\d{{3,4}}"
    r"|(?:12 )?(?:noon|mid ?day|mid ?night)"
)
_SUFFIX = r"(?: o ?clock|(?:(?<= 1[3-9])|(?<= 2[0-3])|(?<=\d[:.]\d\d)|(?<=\d{4})) hours)?(?: [ap]m| p(?= ))?"
_TIME = phrase(
    rf"(?P<first>(?:{_CLOCK}){_SUFFIX})(?P<ish> ish)?"
    rf"(?: (?P<link>-|to|until|and|or|/) (?:about |around |maybe )?(?P<second>(?:{_CLOCK}){_SUFFIX})(?P<ish2> ish)?)?"
)
_COUNTED = phrase(COUNTS)
_ROUGHLY = ending(
    r"(?<!how )(?<!what )(?:around|about|roughly|approx|approximately|~|circa|round|near|close to|towards)"
)
_ROUGHLY_AFTER = phrase("or so|or thereabouts|give or take")
_IN_THE_MORNING = phrase("(?:in the|this|tomorrow) morning")
_MEAL_FIRST = ending(r"(?:dinner|lunch|table|meal|drinks|eating|eat)(?: is| booked)* (?:at|for)")
_BOUNDS = {Role.WANTED: Bound.AT, Role.EARLIEST: Bound.AFTER, Role.LATEST: Bound.BEFORE, Role.END: Bound.END}
_INSTEAD = {"after": Bound.BEFORE, "late": Bound.BEFORE} | dict.fromkeys(("before", "early", "soon"), Bound.AFTER)
_IN_DOUBT = 0.4


def read_clocks(message: Message) -> list[ClockTime]:
    """Raises UnclearTimeError for a time that no clock shows, or that may be either a start or an end."""
    times = [(time, hit) for hit in message.find(_TIME) if _is_a_time(message, hit) and (time := _read(message, hit))]
    # When a meal starts says little of when it ends.
    told = [time for time, hit in times if not (time.bound is Bound.AFTER and message.follows(hit.start, _MEAL_FIRST))]
    if times and not told:
        raise UnclearTimeError(UNCLEAR)
    return told


def _is_a_time(message: Message, hit: Span) -> bool:
    chance = time_chance(message, hit.start, hit.end)
    if re.search(r"\b(?:[ap]m|o ?clock|noon)\b|\d:\d\d", hit.text):
        return (
            message.tags.chance(Kind.FEELING, hit.start, hit.end) < SURE
            and message.tags.best[hit.start] is not Kind.CHILD
        )
    if message.words[hit.start - 1] in "£$€":
        return False
    if message.precedes(hit.end, _COUNTED) and not hit.text.endswith(("hours", "ish")):
        return False
    if re.fullmatch(r"\d\d? hours", hit.text) and message.words[hit.start - 1] != "at":
        return False
    if hit.text.isdecimal() and (int(hit.text[-2:]) >= 60 or 24 < int(hit.text) < 100 or hit.text == "0"):
        return chance >= SURE and message.words[hit.start - 1] == "at"
    return chance >= (SURE if hit.text == "one" else LIKELY)


def _read(message: Message, hit: Span) -> ClockTime | None:
    start, end = hit.start, hit.end
    middle = start + len(hit["first"].split()) if hit["second"] else end
    chances = role_chances(message, Kind.TIME, start, middle)
    role = max(chances, key=chances.__getitem__)
    far_role = role_of(message, Kind.TIME, middle + 1, end) if hit["second"] else role
    if role is far_role is Role.MENTIONED:
        return None
    message.take(start, end)
    first = _clock(hit["first"])
    if first.hour < 4 and message.precedes(end, _IN_THE_MORNING):
        first = replace(first, half="am")
    if role is Role.REFUSED and not hit["second"]:  # "Not after 9", "9 is too late"
        beside = (
            message.words[start - 1],
            *(word for word in message.words[end : end + 4] if word in ("late", "early", "soon")),
        )
        instead = next((_INSTEAD[word] for word in beside if word in _INSTEAD), None)
        return instead and ClockTime(start, instead, first)
    if not hit["second"]:
        if min(chances[Role.EARLIEST], chances[Role.END]) >= _IN_DOUBT:
            raise UnclearTimeError(AFTER_OR_BY.format(message.typed(start, end)))
        is_rough = hit["ish"] or message.follows(start, _ROUGHLY) or message.precedes(end, _ROUGHLY_AFTER)
        bound = Bound.AROUND if role is Role.WANTED and is_rough else _BOUNDS[role]
        return ClockTime(
            start, bound, first, ends_a_plan=bound is Bound.AFTER and message.words[start - 1] in ("at", "until")
        )
    second = _clock(hit["second"])
    if hit["link"] in ("or", "/"):
        if role not in (Role.EARLIEST, Role.LATEST, Role.END) or message.words[start - 1] not in (
            "after",
            "before",
            "by",
        ):
            return ClockTime(start, Bound.AT, first, second)
        return ClockTime(start, _BOUNDS[role], first if role is Role.EARLIEST else second)
    if role in (Role.LATEST, Role.END) and far_role is Role.MENTIONED:  # "Choir is 8-10, so before that"
        return ClockTime(start, _BOUNDS[role], first)
    if role in (Role.MENTIONED, Role.REFUSED) or (far_role is Role.EARLIEST and hit["link"] != "and"):  # "Working 10-6"
        return ClockTime(start, Bound.AFTER, second)
    return ClockTime(start, Bound.END if far_role is Role.END else Bound.BEFORE, first, second)


def _clock(text: str) -> ClockReading:
    half = "am" if text.endswith(" am") else "pm" if text.endswith((" pm", " p")) else ""
    if named := re.search(r"(?:12 )?(?:noon|mid ?day|mid ?night)", text):
        half, text = "am" if "night" in named[0] else "pm", text.replace(named[0], "12")
    text = text.replace("one", "1")
    figures = re.findall(r"\d+", text)
    if "half" in text or "quarter" in text or re.search(" (?:past|to) ", text):
        minutes = 30 if "half" in text else 15 if "quarter" in text else int(figures[0])
        hour, minutes = figures[-1], -minutes if re.search(" (?:to|until) ", text) else minutes
    elif len(figures[0]) > 2:
        hour, minutes = figures[0][:-2], int(figures[0][-2:])
    else:
        hour, minutes = figures[0], int(figures[1]) if figures[1:] else 0
    if int(hour) > 24 or minutes >= 60 or (half == "am" and int(hour) > 12):
        raise UnclearTimeError(UNCLEAR)
    if int(hour) > 12 or (hour.startswith("0") and not half):
        half = "pm" if 12 < int(hour) < 24 else "am"
    return ClockReading(int(hour), minutes, half)
