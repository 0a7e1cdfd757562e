"""Read clock times, and tell them from ages, prices and head counts."""

import re
from dataclasses import dataclass

from engine.domain.cinema_day import HOUR, OPENS
from engine.language.time.clock_bounds import ACTIVITY, ROUGHLY, Bound, bound_after, bound_before, bound_pointed_back_at
from engine.language.time.date_phrases import WEEKDAY
from engine.language.time.when import UNCLEAR, UnclearTimeError
from engine.language.tokens.message import Message, Span, ending, phrase
from engine.language.tokens.narrative import is_about_something_else, is_recalled, is_request

NOON, MIDNIGHT = 12 * HOUR, 24 * HOUR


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
    bound: Bound
    clock: ClockReading
    until: ClockReading | None = None  # Of a range, whose far end `bound` describes.
    incidental: bool = False  # "The school run is at 3" gives way to any other time.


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
    rf"|\d\d?[:.]\d\d|(?:1[3-9]|2[0-3]) h(?: \d\d)?|{_HOUR}(?: [0-5][05](?! {COUNTS} ))?|\d{{3,4}}"
    r"|(?:12 )?(?:noon|mid ?day|mid ?night)"
)
_SUFFIX = r"(?: o ?clock|(?:(?<= 1[3-9])|(?<= 2[0-3])|(?<=\d[:.]\d\d)|(?<=\d{4})) hours)?(?: [ap]m| p(?= ))?"
_TIME = phrase(
    rf"(?P<first>(?:{_CLOCK}){_SUFFIX})(?P<ish> ish)?"
    rf"(?: (?P<link>-|to|until|and|or|/) (?:about |around |maybe )?(?P<second>(?:{_CLOCK}){_SUFFIX})(?P<ish2> ish)?)?"
)
_COUNTED = phrase(COUNTS)
_PRICED = ending(r"[£$€#]|screen|row|zone|number|rated|aged?|route|bus|top|won|lost|drew|aged between")
_A_CERTIFICATE_OR_PARTY = phrase(
    r"(?:(?<= a )1[258](?: or (?:an? )?1[258])?|(?<=table for )[2-6])(?! (?:o ?clock|[ap]m|show|screen)\w*)"
)
_AFTER_A_DAY = ending(rf"(?:{WEEKDAY}|today|tomorrow|tonight|morning|afternoon|evening|night)(?: ,)?")
_BEFORE_A_DAY = phrase(
    rf"(?:on |this |in the )?(?:{WEEKDAY}|today|tomorrow|tonight|morning|afternoon|evening|at night)"
)
_DAY_BEFORE, _DAY_AFTER = ending(rf"{WEEKDAY}|tomorrow"), phrase(rf"(?:on )?(?:{WEEKDAY}|tomorrow)")
_A_FILM = ending(r"(?:films?|something|anything|showings?|one|see|watch)(?: \w+){0,2}")
_AFTER_TO_OR_FOR = phrase("an?|the|me|my|us|our|see|c|go|watch|late|early")  # "Sunday 4 a 6 year old"
_A_CORRECTION = ending(r"not (?:at )?\d\S*(?: pm)? (?:,|but)")
_BETWEEN = ending(f"between{ROUGHLY}")
_ASKS = ending("(?:how|what) about")
_FREE = ending(r"(?:free|available|(?:baby)?sitters?|babysitting)(?: \w+){0,2}")
_AWAKE = ending(r"(?:was|been|stayed|woke|woken|kept me) (?:up|awake|out|working)|worked|slept|didnt sleep")
_LEAVES, _NEXT_MORNING = re.compile("flight|train|bus"), re.compile(r"0?[4-9](?:[:.]\d\d)? am")
_WORK = re.compile("start.* (?:work|shift)|(?:work|shift) starts")
_OPPOSITE = {Bound.AFTER: Bound.BEFORE, Bound.BEFORE: Bound.AFTER}
_INSTEAD = {"late": Bound.BEFORE, "early": Bound.AFTER, "soon": Bound.AFTER}  # Of a time that is too much so.
_NO_GOOD = phrase(
    r"(?:is|s|would be) (?:(?:way|a bit|far) )?(?:too (?:late|early|soon)|no good|out|impossible)|(?:wont|doesnt) work"
)
_ARRIVES = re.compile(
    r"(?:\w+ only |can |could )?(?:land|arriv|get|be|make it)\w* (?:at|in|into|to) (?!at|from|around|about)\w"
)
_BUSY = ending(r"(?:(?:im|am|[.,]) (?:working|busy|at work)|i work)(?: from)?")
_MEAL = re.compile("dinner|table|meal|drinks|reservation")
_OVERRULED_BY = {Bound.AT: set(Bound), Bound.AFTER: {Bound.AT, Bound.AROUND, Bound.AFTER}}
_A_PLAN = ending(
    "".join(f"(?<!{word} )(?<!{word} the )" for word in ("near", "from", "after", "at", "in", "birthday"))
    + rf"(?:{ACTIVITY}|lunch|eat|eating|naps?|to bed|delivery|plumbers?|(?:i|we) (?:have|got) an?|ive got an?)"
    r"(?: (?:is|s|are|on|starts|coming|tickets|booked|for|at|between|today|tomorrow))*"
)
_FILM_AFTERWARDS = phrase(r"(?:(?:today|tomorrow|in \w+) )?(?:, )?(?:(?:and|a|so) )*(?:then (?:a )?film|film after)\w*")
_REFUSED = ending(r"(?:not|cant (?:do|make)|instead of|rather than)(?: at)?")
_SO = phrase(r"(?:(?:on )?\w+ )?(?:, )?(?:so|but(?= (?:i|we|im|id) ))")
_THEN = phrase(r"(?:\S+ ){0,9}(?:then|after|afterwards|after that)")


def read_clocks(message: Message) -> list[ClockTime]:
    """Raises UnclearTimeError for a time that no clock shows."""
    times = [time for hit in message.find(_TIME) if (time := _read(message, hit))]
    meant = {time.bound for time in times if not time.incidental} - {Bound.ANOTHER_PLAN}
    return [time for time in times if not (time.incidental and meant & _OVERRULED_BY.get(time.bound, set()))]


def _read(message: Message, hit: Span) -> ClockTime | None:
    start, end = hit.start, hit.end
    counted = message.precedes(end, _COUNTED) and not re.search(r"(?:[mk]|hours)$|ish", hit.text)
    if counted or message.follows(start, _PRICED) or message.precedes(start, _A_CERTIFICATE_OR_PARTY):
        return None
    if hit["link"] in ("-", "to", "until") and (busy := message.follows(start, _BUSY)):
        message.take(busy.start, end)
        return ClockTime(Bound.AFTER, _clock(hit["second"]), incidental=True)
    (lead_in, bound), (trailer, trailing) = bound_before(message, start), bound_after(message, end)
    beside = None if _is_the_films(message, lead_in or hit) else bound_pointed_back_at(message, end)
    if not _is_a_time(
        message, hit, cued=bool(lead_in or trailer or message.precedes(end, _NO_GOOD))
    ) or _is_on_another_day(message, hit, lead_in):
        return None
    if bound in (None, Bound.AT) and (refused := message.follows(start, _REFUSED)):
        message.take(refused.start, end)
        return None
    if bound in (None, Bound.AT) and (verdict := message.precedes(end, _NO_GOOD)):
        message.take(start, verdict.end)
        instead = _INSTEAD.get(message.words[verdict.end - 1])
        return instead and ClockTime(instead, _clock(hit["first"]), incidental=True)
    if bound is Bound.AROUND and message.follows(start, _ASKS):
        bound = Bound.AT
    if bound in (None, Bound.AT, Bound.AROUND):
        rough = Bound.AROUND if hit["ish"] or bound is Bound.AROUND else Bound.AT
        bound = rough if trailing in (None, Bound.AT) else trailing
    if bound is Bound.BEFORE and not lead_in and message.words[start - 1] in ("home", "back", "out", "done"):
        bound = Bound.END  # "Home 10 latest"
    bound = beside or bound
    if _is_part_of_a_story(message, hit, lead_in, bound):
        return None
    if bound is Bound.END and not beside and lead_in and _MEAL.search(lead_in.text) and message.precedes(end, _THEN):
        bound = Bound.ANOTHER_PLAN
    plan = message.follows(start, _A_PLAN)
    if bound is Bound.AT and (plan or message.precedes(end, _FILM_AFTERWARDS)):
        bound, lead_in = Bound.ANOTHER_PLAN, plan or lead_in
    if bound in _OPPOSITE and (verdict := message.precedes(end, _NO_GOOD)):
        bound, end, trailer = _OPPOSITE[bound], verdict.end, None
    names_a_place = lead_in and _ARRIVES.match(lead_in.text)
    message.take(
        start - (message.words[start - 1] == "at") if names_a_place else (lead_in or hit).start,
        trailer.end if trailer and trailer.end - end <= 4 else end,
    )
    first = _clock(hit["first"])
    if not hit["second"]:
        is_a_reason = message.precedes(end, _SO) or (
            bound is Bound.AT and not is_request(message, (lead_in or hit).start)
        )
        return ClockTime(bound, first, incidental=bound in _OVERRULED_BY and bool(is_a_reason))
    second = _clock(hit["second"])
    if bound is Bound.ANOTHER_PLAN:
        return ClockTime(bound, first)
    if hit["link"] in ("or", "/") or bound in (Bound.END, Bound.BEFORE):
        if bound in (Bound.AT, Bound.AROUND):
            return ClockTime(Bound.AT, first, second)
        return ClockTime(bound, first if bound is Bound.AFTER else second)
    free = hit["link"] != "and" and message.follows(start, _FREE)
    return ClockTime(Bound.END if free else Bound.BEFORE, first, second)


def _is_the_films(message: Message, hit: Span) -> bool:
    return bool(message.follows(hit.start, _A_FILM))


def _is_on_another_day(message: Message, hit: Span, lead_in: Span | None) -> bool:
    """The day beside it was not asked for: "my flight is Monday at 6"."""
    day = message.follows((lead_in or hit).start, _DAY_BEFORE) or message.precedes(hit.end, _DAY_AFTER)
    return day is not None and not message.taken[day.end - 1]


def _is_a_time(message: Message, hit: Span, cued: bool) -> bool:
    words = hit.text.split()
    if hit["link"] == "and" and not message.follows(hit.start, _BETWEEN):
        return False
    if words[-1] == "hours" and not (hit["second"] or len(words[0]) > 2 or message.words[hit.start - 1] == "at"):
        return False  # "Awake for 20 hours"
    if hit["ish"] or hit["ish2"] or not re.fullmatch(r"(?:\d+|one|-|to|until|and|or|/| )+", hit.text):
        return True
    if words == ["0"]:
        return False
    if words == ["one"]:
        return cued and message.words[hit.start - 1] in ("at", "by", "after", "before") and _ends_clause(message, hit)
    if "to" in hit["first"].split():  # "25 to 9"
        return cued or _ends_clause(message, hit)
    if len(words[0]) > 2 or int(words[0].replace("one", "1")) > 24:  # Years, ages and prices are likelier.
        could_be = len(words[0]) > 2 and words[0][-1] in "05" and int(words[0]) < 2400 and int(words[0][-2:]) < 60
        whole = len(message.words) == 3 or (len(message.words) == 4 and words[0][2:] in ("15", "30", "45"))
        return (could_be and (cued or whole)) or (message.words[hit.start - 1] == "at" and _ends_clause(message, hit))
    if not cued and hit.text in ("2", "4") and message.precedes(hit.end, _AFTER_TO_OR_FOR):
        return False
    if cued or message.follows(hit.start, _AFTER_A_DAY) or message.follows(hit.start, _A_CORRECTION):
        return True
    if message.words[hit.start - 1] == "for":  # "Table for 2"
        return int(words[0].replace("one", "1")) > 6 and _ends_clause(message, hit)
    if message.precedes(hit.end, _BEFORE_A_DAY):
        return message.is_break(hit.start - 1) or len(words) > 1
    if len(words) > 1:
        return (hit["link"] in ("until", "-") and message.is_break(hit.start - 1)) or _ends_clause(message, hit)
    in_a_list = message.words[hit.start - 1] in (",", "so") and any(message.taken) and 5 <= int(hit.text) <= 11
    is_terse = len(message.words) <= 4 + (message.words[hit.start - 1] == ",")
    return (in_a_list and message.ends_clause(hit.end)) or (is_terse and message.stands_alone(hit.start, hit.end))


def _ends_clause(message: Message, hit: Span) -> bool:
    return message.is_break(hit.end) or message.words[hit.end] in ("please", "near", "in", "at", "on", "or", "if")


def _is_part_of_a_story(message: Message, hit: Span, lead_in: Span | None, bound: Bound) -> bool:
    start = (lead_in or hit).start
    if bound is Bound.END and _NEXT_MORNING.fullmatch(hit.text) and lead_in and _LEAVES.search(lead_in.text):
        return True
    if bound is Bound.END and lead_in and _WORK.search(lead_in.text):  # "I start work at 7 tomorrow"
        return hit.text.endswith("am") or bool(message.precedes(hit.end, _BEFORE_A_DAY))
    if bound is Bound.AT:
        return is_recalled(message, start) or is_about_something_else(message, start, hit.end)
    return bool(message.follows(start, _AWAKE))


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
