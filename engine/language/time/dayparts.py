"""Read the part of the day: "this evening", "a matinee", "after work"."""

from dataclasses import dataclass

from engine.domain.cinema_day import CLOSES, HOUR
from engine.language.time.date_phrases import WEEKDAY
from engine.language.tokens.english import NEGATIVE
from engine.language.tokens.message import Lexicon, Message, Span, ending, phrase
from engine.language.tokens.narrative import (
    is_about_something_else,
    is_plain_request,
    is_recalled,
    is_request,
    is_story,
)


@dataclass(frozen=True, slots=True)
class DayPart:
    earliest: int | None
    latest: int | None
    needs_cue: bool = False  # "Morning" and "late" have other uses.


def _hours(earliest: float | None, latest: float | None, needs_cue: bool = False) -> DayPart:
    return DayPart(round(earliest * HOUR) if earliest else None, round(latest * HOUR) if latest else None, needs_cue)


_LAST = CLOSES / HOUR
_SHOW = "(?:show|showing|screening|film|one|session)s?"
_PARTS = Lexicon(
    {
        rf"late (?:night )?{_SHOW}|late (?:tonight|night|(?:this |in the )?evening)|(?:last|latest) "
        r"(?:show|showing|screening)|as late as (?:possible|poss|you can|we can)|(?:tonight|something|anything) late"
        r"|tonight , late": _hours(21, _LAST),
        rf"midnight {_SHOW}": _hours(23, _LAST),
        r"early (?:this |in the )?evening|early tonight|early doors": _hours(17, 19),
        r"early (?:this |in the )?afternoon": _hours(12, 14),
        r"mid afternoon": _hours(14, 16),
        r"mid evening": _hours(19, 21),
        r"late (?:this |in the )?afternoon": _hours(15, 17),
        r"(?:late|mid) (?:this |in the )?morning": _hours(10, 12),
        r"(?:first|earliest) (?:show|showing|screening)|as early as (?:possible|poss|you can|we can)": _hours(None, 13),
        r"first thing(?: in the morning)?|early (?:this |in the )?morning": _hours(9, 11),
        r"lunch ?time|(?:at|around|over) lunch": _hours(12, 14),
        r"tea ?time": _hours(16, 18),
        r"dinner ?time": _hours(18, 20),
        r"(?:straight |right |just )?(?:after|post) (?:work|office)|when (?:i|we) (?:finish|get off) work": _hours(
            18, None
        ),
        r"after school": _hours(15.5, None),
        r"after lunch": _hours(13.5, None),
        r"after (?:dinner|tea|supper)": _hours(20, None),
        r"before lunch": _hours(None, 12),
        r"before (?:dinner|tea|supper)": _hours(None, 17),
        rf"(?:not|nothing) (?:that |very )?late|early night|{NEGATIVE}(?: (?:want|wanna|to|be|it|do|have|stay|go"
        r"|start\w*|really|that|thats|anything|for|up))* (?:(?:too|out(?: too)?|anything) late"
        r"|a late (?:one|night|show\w*)|late (?:ones|nights|show\w*s))": _hours(None, 20.5),
        rf"early {_SHOW}|(?:something|anything) early|(?:on the )?earl(?:y side|yish|y ish)": _hours(None, 19),
        r"(?:not|nothing) too early": _hours(11, None),
        r"day ?time|(?:during|in) the day": _hours(9, 17),
        r"tonight": _hours(17, _LAST),
        r"mornings?|am": _hours(9, 12, needs_cue=True),
        r"afternoons?|matinees?|pm": _hours(12, 17, needs_cue=True),
        r"evenings?": _hours(17, 22, needs_cue=True),
        r"night": _hours(17, _LAST, needs_cue=True),
        r"lunch": _hours(12, 14, needs_cue=True),
        r"late": _hours(21, _LAST, needs_cue=True),
    }
)
_UNFIT = ending(r"(?:cant|dont|doesnt|wont|hate)(?: (?!mind|care|know|so|but)\w+){0,4} at")
_ALL_BUT = {"morning": [_hours(12, None)], "evening": [_hours(None, 17)], "night": [_hours(None, 21)]}
_PART_CUE = ending(r"this|weekday|(?:in|for|during|at) the|at|in|that|an?|any|one|all|or")
_SUITS = phrase(
    r"only|(?:is|are|would be) (?:best|better|good|fine|ideal|easiest)|works?|suits?|on|of|next|this|off|free"
)
_NO_GOOD = phrase(r"(?:is |s )?(?:no good|not (?:good|possible))|(?:doesnt|wont) work")
_THEN_A_DAY = phrase(rf"(?:\S+ ){{0,8}}(?:so|but|about|maybe|do|try|[,.]) (?:tomorrow|{WEEKDAY})")
_THEN_A_PART = phrase(r"(?:, )?(?:so|but|then|and(?! (?:the |in the )?(?:aft|eve))) (?:\w+ ){0,9}(?:afternoon|evening)")
_PART_SHOW = phrase(_SHOW)
_NOT_THIS_PART = ending(
    r"(?:not|cant|except|instead of|rather than|no)(?: (?:do|make|go|free|in|the|this|a"
    r"|(?:morning|afternoon|evening)s? n?or))*"
)
_NOT_A_PART = ending(r"i|hi|hey|hello|thanks|good|running|working|date|girls|boys|lads|film|cinema|family|too|im")


def read_part(message: Message) -> tuple[DayPart | None, bool]:
    """The part of the day, and whether it was said to be today's."""
    parts: list[DayPart] = []
    asides: list[DayPart] = []  # In "evening, as we're at a christening in the afternoon", the afternoon gives way.
    is_today = False
    for hit, part in _PARTS.find(message):
        cue = message.follows(hit.start, _PART_CUE)
        start, this = (cue or hit).start, "this" in message.plain(hit.start - 1, hit.end).split()
        if refusal := message.follows(hit.start, _NOT_THIS_PART) or message.precedes(hit.end, _NO_GOOD):
            message.take(min(refusal.start, hit.start), max(refusal.end, hit.end))
            parts += _ALL_BUT.get(hit.text.removesuffix("s"), [])
            continue
        if is_about_something_else(message, start, hit.end) or (
            hit.text == "night" and message.follows(hit.start, _UNFIT)
        ):
            continue
        if hit.text == "tonight" and _gives_way(message, hit):
            continue
        if part.needs_cue and message.precedes(hit.end, _THEN_A_PART) and not is_plain_request(message, hit.start):
            continue
        could_be_past = "tonight" not in hit.text and "after " not in hit.text
        if could_be_past and (is_recalled if "evening" in hit.text else is_story)(message, start):
            continue
        if this and (part.latest or CLOSES) <= 17 * HOUR and not is_request(message, start):
            continue
        if part.needs_cue and not _is_cued(message, hit.start, hit.end, cue.text if cue else ""):
            continue
        show = message.precedes(hit.end, _PART_SHOW)
        message.take(start, (show or hit).end)
        (parts if "tonight" in hit.text or is_plain_request(message, hit.start) else asides).append(part)
        is_today = is_today or this or "tonight" in hit.text
    parts = parts or asides
    if not parts:
        return None, False
    earliest = [part.earliest for part in parts if part.earliest]
    latest = [part.latest for part in parts if part.latest]
    if earliest and latest and max(earliest) < min(latest):  # "tonight, not too late"
        return DayPart(max(earliest), min(latest)), is_today
    return DayPart(min(earliest, default=None), max(latest, default=None)), is_today  # "afternoon or evening"


def _gives_way(message: Message, tonight: Span) -> bool:
    """Something is said about tonight, and then another day is asked for: "tonight's a write-off, so Monday"."""
    other = message.precedes(tonight.end, _THEN_A_DAY)
    return bool(other and message.taken[other.end - 1] and not is_plain_request(message, tonight.start))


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
    if word not in ("late", "night", "lunch") and (message.precedes(end, _SUITS) or is_request(message, start)):
        return True
    if message.words[start - 1] == "the" and word != "late" and message.stands_alone(start - 1, end):
        return True
    if word.startswith("matinee") or (cue in ("any", "one", "all", "weekday") and word != "late"):
        return True
    return (cue in ("this", "in the", "during the", "at", "at the", "in", "that") and word != "late") or (
        cue == "for the" and word != "night"
    )
