"""Read which of the days that a message names are asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from engine.language.time.date_phrases import DAY, Days, days_named
from engine.language.time.when import UnclearTimeError
from engine.language.tokens.message import Message, Pattern, Span, ending, phrase
from engine.language.tokens.narrative import is_about_something_else, is_plain_request, is_request, is_story

WHICH_DAY = "I can look at one day, or a few in a row. Which day shall I try first?"

_REFUSED = ending(
    r"(?:not|cant|except|apart from|(?:other|rather|better|easier) than|instead of|forget|scrap"
    r"|(?:any ?time|day|night) but|no good)(?: (?:do|make|go|free|on|it))*"
)
_REFUSED_AFTER = phrase(r"(?:is |s )?(?:no good|out(?! by)|bad|not (?:good|possible))|(?:doesnt|wont) work|i cant")
_NOT_A_DAY = ending(
    r"the|a|be|currently|still|some|no|of|just|been|ive|have|was|i|we|im|am|newly|get|got"
)  # "sat", "sun" and "wed"
_NOT_A_DAY_AFTER = phrase(
    r"like|love|prefer|rather|be|need|want|have|is (?:out|shining)|down|here|there|through|at (?:home|my|work|a)"
    r"|in (?:a|the|traffic) \w+"
)
_NOT_A_DATE_AFTER = phrase(r"(?:an? )?(?:hours?|miles?|stars?|films?|special|themed|vibes?|party|of (?:us|the))")
_JOINED = Pattern(r"(?:\w+ )?(?:, )?(?:or|and|/|,|though|otherwise|or else|if not|failing that)(?: maybe| on| then)?|")
_THROUGH = Pattern(r"to|until|through|-")
_WANTS_THE_PAST = ending(
    r"(?:was (?:on|showing|playing)|something|anything|tickets?|showings?|want to|whats on|\. (?:an? )?(?:film|comedy))"
    r"(?: (?!saw|seen|watched|had|was)\w+){0,3}"
)
_A_TIME_OR_STOP = phrase(
    r"(?:(?:morning|afternoon|evening|night) )?(?:[.?]|please|near|(?:(?:at|after|around) )?\d\S*)"
)
_A_FIRST = ending(r"(?:first|best|worst|havent|due|not)(?: \w+){0,3}")
_WHOSE = ending(r"my|his|her|our|their|(?:my|our) \w+s")  # "My daughter's 9th"
_BEFORE, _FROM, _AFTER = ending("before|by|until"), ending("from"), ending("after")
_BUSY_UNTIL = ending(r"(?:away|busy|working|skint|holiday|not|cant|wont)(?: \w+){0,3} until|not before")
_THE_DAY_BESIDE = ending("(?:day|night) (?:after|before)")
_ITS_PART = phrase("morning|afternoon|evening|night")
_THAT_DAY = phrase("that (?:day|morning|afternoon|evening|night)|afterwards|beforehand|(?:straight|right) after")
_SO_AFTER = phrase(
    r"(?:\S+ ){0,3}so (?:\w+ ){0,2}after(?: that| \d\S*)?(?: pm)?(?= \.)"
)  # The film follows the other plan.
_SO_LATER_THAT_DAY = phrase(
    r"(?:(?<=all day )\w+|\w+ (?:all day|morning|afternoon)) (?:, )?(?:so|but) (?:(?!this |early |not )\w+ ){0,3}"
    r"(?:afternoon|evening)"
)
_ONWARDS = phrase("onwards?|or later")
_LEAD_IN = ending(
    "(?:(?:on|for|at|over|during|between|from|after|before|by|until|some ?time|any ?time|later|all day) ?)+"
)


@dataclass(frozen=True, slots=True)
class _Said:
    start: int
    end: int
    days: Days
    is_plain: bool  # Its clause holds nothing but the request.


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
        elif not _JOINED.spells(between) or (between.endswith(",") and previous.is_plain != mention.is_plain):
            if previous.is_plain and not mention.is_plain:
                continue  # "Sunday, as I fly on Monday"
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
    if beside := message.follows(said.start, _THE_DAY_BESIDE):
        day = last + timedelta(days=1) if beside.text.endswith("after") else max(today, first - timedelta(days=1))
        return day, day
    if message.follows(said.start, _BUSY_UNTIL):
        return first, first + timedelta(days=6)
    if bound := message.follows(said.start, _BEFORE):
        return today, max(today, first - timedelta(days=1)) if bound.text == "before" else last
    if message.follows(said.start, _AFTER):
        return last + timedelta(days=1), last + timedelta(days=7)
    if onwards := message.precedes(said.end, _ONWARDS):
        message.take(onwards.start, onwards.end)
    return (first, first + timedelta(days=6)) if onwards or message.follows(said.start, _FROM) else said.days


def _mentions(message: Message, today: date, country: str) -> Iterator[_Said]:
    for hit in message.find(DAY):
        if hit.text in ("sat", "sun", "wed") and not _is_short_for_a_day(message, hit):
            continue
        if refusal := message.follows(hit.start, _REFUSED) or message.precedes(hit.end, _REFUSED_AFTER):
            message.take(
                min(hit.start, refusal.start), max((message.precedes(hit.end, _ITS_PART) or hit).end, refusal.end)
            )
        elif _is_asked_for(message, hit):
            lead_in = message.follows(hit.start, _LEAD_IN)
            message.take((lead_in or hit).start, hit.end)
            yield _Said(hit.start, hit.end, days_named(hit, today, country), is_plain_request(message, hit.start))


def _is_short_for_a_day(message: Message, hit: Span) -> bool:
    return not message.follows(hit.start, _NOT_A_DAY) and not message.precedes(hit.end, _NOT_A_DAY_AFTER)


def _is_asked_for(message: Message, hit: Span) -> bool:
    start, end = hit.start, hit.end
    if hit["name"] == "yesterday" or hit["last_night"] or "last" in (hit["which"], hit["which2"]):
        opens = not message.words[start - 1][0].isalnum() and message.precedes(end, _A_TIME_OR_STOP)
        return bool(opens or message.follows(start, _WANTS_THE_PAST))
    if is_about_something_else(message, start, end) and not (
        message.has(_THAT_DAY) or message.precedes(end, _SO_AFTER) or message.precedes(start, _SO_LATER_THAT_DAY)
    ):
        return False
    if hit["figures"] or hit["feast"]:
        return (
            hit["figures"] != "24/7" and not message.precedes(end, _NOT_A_DATE_AFTER) and not is_story(message, start)
        )
    if hit["count"] and message.follows(start, _A_FIRST):
        return False
    if hit["nth"] and message.follows(start, _WHOSE):
        return False
    if hit["nth"]:
        return not hit.text[0].isdigit() or message.words[start - 1] == "on" or message.is_break(start - 1)
    if hit["name"].endswith("days"):  # "I hate Mondays", but "Saturday's showings".
        return message.words[start - 1] == "on" or message.words[end].startswith(
            ("show", "film", "listing", "good", "fine", "be", "ideal")
        )
    if hit.text == "today":
        return is_request(message, start) or message.words[start - 1] in ("on", "for", "or")
    could_be_past = hit["this_month"] or hit["which3"] == "this" or message.words[start - 1] == "on"
    return not ((could_be_past or hit["stretch"] or hit["count"]) and is_story(message, start))
