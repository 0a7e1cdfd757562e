"""Read the part of the day: "this evening", "a matinee", "after work"."""

from dataclasses import dataclass

from engine.domain.cinema_day import CLOSES, HOUR
from engine.language.roles import role_of, time_chance
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import LIKELY, POSSIBLE
from engine.language.tokens.english import NEGATIVE
from engine.language.tokens.message import Lexicon, Message


@dataclass(frozen=True, slots=True)
class DayPart:
    earliest: int | None
    latest: int | None
    is_exact: bool = False  # The words mean nothing else, whatever the tagger makes of them.


@dataclass(frozen=True, slots=True)
class PartMention:
    start: int
    part: DayPart | None
    is_today: bool  # "Tonight", "this afternoon"
    is_refused: bool = False


def _hours(earliest: float | None, latest: float | None, is_exact: bool = False) -> DayPart:
    return DayPart(round(earliest * HOUR) if earliest else None, round(latest * HOUR) if latest else None, is_exact)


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
        r"(?:first|earliest) (?:show|showing|screening)|as early as (?:possible|poss|you can|we can)": _hours(
            None, 13, is_exact=True
        ),
        r"first thing(?: in the morning)?|early (?:this |in the )?morning": _hours(9, 11),
        r"lunch ?time|(?:at|around|over) lunch": _hours(12, 14),
        r"brunch(?: ?time)?|elevenses": _hours(10.5, 12.5),
        r"tea ?time": _hours(16, 18),
        r"(?:dinner|supper) ?time": _hours(18, 20),
        r"(?:straight |right |just )?(?:after|post) (?:work|office)|when (?:i|we) (?:finish|get off) work": _hours(
            18, None, is_exact=True
        ),
        r"after school": _hours(15.5, None, is_exact=True),
        r"after lunch": _hours(13.5, None, is_exact=True),
        r"after (?:dinner|tea|supper)": _hours(20, None, is_exact=True),
        r"before lunch": _hours(None, 12),
        r"before (?:dinner|tea|supper)": _hours(None, 17),
        rf"(?:not|nothing) (?:that |very )?late|early night|{NEGATIVE}(?: (?:want|wanna|to|be|it|do|have|stay|go"
        r"|start\w*|really|that|thats|anything|for|up))* (?:(?:too|out(?: too)?|anything) late"
        r"|a late (?:one|night|show\w*)|late (?:ones|nights|show\w*s))": _hours(None, 20.5, is_exact=True),
        rf"early {_SHOW}|(?:on the )?earl(?:y side|yish|y ish|y)": _hours(None, 19),
        r"(?:not|nothing) too early": _hours(11, None, is_exact=True),
        r"day ?time|(?:during|in) the day": _hours(9, 17),
        r"tonight": _hours(17, _LAST),
        r"mornings?|am": _hours(9, 12),
        r"afternoons?|matinees?|pm": _hours(12, 17),
        r"evenings?": _hours(17, 22),
        r"(?:week ?)?nights?": _hours(17, _LAST),
        r"lunch": _hours(12, 14),
        r"late": _hours(21, _LAST),
    }
)
_ALL_BUT = {
    "morning": _hours(12, None),
    "evening": _hours(None, 17),
    "night": _hours(None, 21),
    "late": _hours(None, 20.5),
}
_ALL_BUT["early"] = _hours(19, None)


def find_parts(message: Message) -> list[PartMention]:
    found = []
    for hit, part in _PARTS.find(message):
        if hit.text in ("am", "pm") and not message.taken[hit.start - 1]:
            continue
        is_a_greeting = hit.start == 1 and message.words[hit.end] == "!" and len(message.words) > 5
        if (
            hit.end - hit.start == 1
            and hit.text != "tonight"
            and (is_a_greeting or message.words[hit.start - 1] == "too")
        ):
            continue
        role = Role.WANTED if part.is_exact else role_of(message, Kind.TIME, hit.start, hit.end)
        is_a_time = part.is_exact or hit.text.endswith("time")
        needed = 0 if is_a_time else POSSIBLE if hit.end - hit.start > 1 or hit.text == "tonight" else LIKELY
        needed *= not (message.taken[hit.start - 1] and message.words[hit.start - 1].endswith("day"))
        if role is Role.MENTIONED or time_chance(message, hit.start, hit.end) < needed:
            continue
        if hit.text == "lunch" and role is not Role.WANTED:
            continue
        is_today = "tonight" in hit.text or "this" in message.words[hit.start - 1 : hit.end]
        message.take(hit.start - (message.words[hit.start - 1] == "this"), hit.end)
        if role is Role.REFUSED:
            rest = _ALL_BUT.get(message.words[hit.start].removesuffix("s"))
            of_a_day = (
                message.taken[hit.start - 1] and role_of(message, Kind.TIME, hit.start - 1, hit.start) is Role.REFUSED
            )
            found.append(PartMention(hit.start, None if of_a_day else rest, hit.text == "tonight", is_refused=True))
        else:
            found.append(PartMention(hit.start, part, is_today))
    return found


def joined_parts(mentions: list[PartMention]) -> DayPart | None:
    parts = [mention.part for mention in mentions if mention.part]
    if not parts:
        return None
    earliest = [part.earliest for part in parts if part.earliest]
    latest = [part.latest for part in parts if part.latest]
    if earliest and latest and max(earliest) < min(latest):  # "tonight, not too late"
        return DayPart(max(earliest), min(latest))
    return DayPart(min(earliest, default=None), max(latest, default=None))  # "afternoon or evening"
