"""Times that only the speaker can put on a clock: "after the match", "once I get off", "at half term"."""

from engine.language.time.clock_bounds import ACTIVITY
from engine.language.time.date_phrases import MONTH, WEEKDAY
from engine.language.tokens.message import Message, Span, ending, phrase
from engine.language.tokens.narrative import is_story

_EVENT = (
    rf"{ACTIVITY}|nap|(?:\w+s )?bedtime|dark|sunset|sundown|sunrise|breakfast|brunch|rush hour|payday|drop off|pick up"
)
# "After the week I've had" gives a reason.
_NOT_AN_EVENT = (
    "shift|long|day|week|month|years|news|break ?up|argument|row|fight|stress|last|first|film|one|trailers|ads|adverts"
    "|oscars|baftas|book|end|weekend|morning|afternoon|evening"
)
_CLAUSE_ENDS = r"(?= (?:[.,?!]|please|near|in|on|today|tonight|tomorrow|\0))"
_OVER = r"finish\w*|ends?|ended|done|over|stops?|asleep|in bed|to bed|down|gone|home|back|off|out|eaten|dark|arrives?"
_VAGUE = phrase(
    rf"(?:after|before) (?:the |my |our |his |her )?(?:{_EVENT})|(?:at|around) (?:dusk|dawn|sunset|sundown|sunrise)"
    rf"|(?:after|before) (?:the|my|our|his|her) (?!(?:\w+ )?(?:{_NOT_AN_EVENT}) )[a-z]+(?: [a-z]+)?{_CLAUSE_ENDS}"
    r"|(?:after|when(?:ever)?|once|as soon as) (?:(?:the|my|our) \w+|i|ive|im|we|weve|it(?= gets))"
    rf"(?: (?:are|is|go|goes|gets?|have|has|am))? (?:{_OVER})(?! (?:at|by|around|\d))"
    rf"|next month|end of (?:the|next) (?:week|month)|next years|(?:in|early|late|mid|end of) (?:{MONTH})"
    r"|half (?:term|time)|(?:the )?bank holiday|(?:during|over|in) the (?:school )?holidays|one of these days"
    r"|(?:some|another|other) day|on (?:my|our|his|her) (?:birthday|anniversary|day off)|at the usual time"
    rf"|(?:at |around )?[a-z]+ o ?clock|in a (?:bit|while){_CLAUSE_ENDS}"
    rf"|(?:next|on) (?!holi|birth|yester|every|some|(?:{WEEKDAY}) )[a-z]{{3,}}day"
    r"|(?:mothers|fathers|pancake) day|(?:at|over) (?:christmas|xmas|easter)|when the \w+ come home"
    r"|week ?(?:day|night)s?|at (?:quarter|half) (?:past|to)|between (?:lunch|dinner|tea|breakfast) and \S+"
    r"|before it gets dark|in (?:the )?(?:spring|summer|autumn|winter|new years)"
)
_BYGONE = ending(
    r"(?:havent|not been|first|tried|saw|seen|watched|went|wed|married|born|moved)(?: \w+){0,4}|looking|tears|named"
    r"|by the|(?:wedding|birthday|exams?|holiday|due)(?: is| are)?"
)
_RECALLED = phrase(r"(?:i|we|ive|weve) (?:just )?had|from hell|and it was")


def find_vague_times(message: Message) -> list[Span]:
    """Those that are asked for, and not merely recounted."""
    return [
        hit
        for hit in message.take_all(_VAGUE)
        if not (is_story(message, hit.start) or message.follows(hit.start, _BYGONE))
        and not message.precedes(hit.end, _RECALLED)
    ]
