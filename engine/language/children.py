"""Read whether children are coming, and how old the youngest is."""

import re

from engine.domain.people import Company
from engine.domain.programme import Audience
from engine.domain.request import Wishes
from engine.identity.certificates import ADULT_AGE
from engine.language.ages import CHILD, CHILDREN, ELSEWHERE, NOT_AN_AGE, WITHOUT, is_absent, read_ages
from engine.language.change import Nudge
from engine.language.draft import Draft
from engine.language.message import Message, ending, phrase
from engine.language.narrative import is_recalled
from engine.language.refine import CHILD_OF_UNKNOWN_AGE
from engine.language.stance import refusal

TODDLER_AGE, SMALL_CHILD_AGE, TEENAGER_AGE = 2, 5, 13  # Assumed, where no age is given.

_MONTHS_OLD = phrase(r"(?P<count>\d\d?|one) (?P<unit>months?|mo|weeks?) olds?")
_UNDER = phrase(
    rf"(?:(?:{CHILD}|(?<=ive )\d|(?<=got )\d)(?: (?:are|is|all|both)){{0,2}} under (?P<age>\d\d?)"
    rf"|under (?P<age2>\d\d?) s){NOT_AN_AGE}"
)
_BABY = phrase(
    r"(?:my|the|our|your|a|with|and|new) (?:baby|babies|newborn|infant)(?! (?:sister|brother|shower|girl))|newborn"
    r"|baby is \d\d? (?:week|month)s?"
    r"|baby (?:friendly|club|screenings?|showings?|cinema|in tow)|babes in arms|big scream"
)
_ELSE_HAS_THEM = ending(r"(?:i|we|ive|weve|ill|im)(?: \w+)? (?:have|having) (?:the|our)")
_THEIR_FILMS = phrase(r"films?|stuff|ones?|cartoons?")
_THEIR_SHOWING = phrase(r"(?:screening|showing|performance|show|session|club|cinema|time)s?")
_NOT_OF_THE_PARTY = ending(
    r"(?:pick|picking|collect|collecting)(?: up)? (?:the|my|our)|(?:as|like|was|im|am|such|still|being) an?(?: big)?"
    r"|(?:works?|working) with|teach|teaching|(?:dont|do not|havent) (?:have|got)(?: any)?|were|inner|since"
)
_A_NUISANCE = phrase(
    r"(?:(?:are|is|have been|has been|were|was|been) )?(?:driving|doing my|screaming|ill|sick|up)|kept|woke|got"
    r"|passed|was|were|has been|have been|left|started|getting|dying|die|made|recommended|booked|told|showed"
    r"|(?:is|will be) (?:driving|taking|treating) (?:me|us)|will drive|lives|works|(?:goes|going) back|nurse"
)

_NO_AGE_LIMIT = phrase(
    r"no age (?:limit|restriction)s?|any (?:age rating|rating|certificate|cert)"
    r"|(?:(?:only|just|all) )(?:adults|grown ups)|(?:adults|grown ups) only"
    r"|(?:15|18)(?: s)? (?:is|are) (?:fine|okay)"
)


def read_children(message: Message, draft: Draft) -> None:
    has_baby = _read_baby(message, draft)
    stated = read_ages(message)
    minors = [age.years for age in stated if age.years < ADULT_AGE]
    ages = minors + _assumed_ages(message, draft, any_stated=bool(minors) or any(age.is_a_childs for age in stated))
    if ages:
        company = None if minors and all(age.is_own for age in stated) else Company.CHILDREN
        limited = any(wishes.youngest_age is not None for wishes in draft.wishes) and not minors
        draft.wishes.append(Wishes(company=company, youngest_age=None if limited else min(ages)))
    if message.take_all(_NO_AGE_LIMIT) and not has_baby:
        draft.nudges.add(Nudge.ANY_AGE)


def _read_baby(message: Message, draft: Draft) -> bool:
    """Showings for carers admit a baby to any film, so a baby sets no age limit."""
    found = False
    for hit in message.find(_MONTHS_OLD):
        months = int(hit["count"].replace("one", "1")) if hit["unit"].startswith("mo") else 0
        message.take(hit.start, hit.end)
        found = found or months <= 12
        if months > 12:
            draft.wishes.append(Wishes(company=Company.CHILDREN, youngest_age=months // 12))
    for hit in message.find(_BABY):
        if not (is_absent(message, hit) or message.precedes(hit.end, _A_NUISANCE) or is_recalled(message, hit.start)):
            message.take(hit.start, hit.end)
            found = True
    if found:
        draft.wishes.append(Wishes(audiences=frozenset({Audience.BABIES})))
    return found


def _assumed_ages(message: Message, draft: Draft, any_stated: bool) -> list[int]:
    """The ages of children who are mentioned without one."""
    ages = [
        min(CHILD_OF_UNKNOWN_AGE, max(0, int(hit["age"] or hit["age2"]) - 1))
        for hit in message.take_all(_UNDER)
        if message.words[hit.start - 1] != "no"
    ]
    for hit in message.find(CHILDREN):
        if message.precedes(hit.end, _THEIR_FILMS) or hit.text == "family friendly":
            if not (any_stated or refusal(message, hit.start)):
                ages.append(CHILD_OF_UNKNOWN_AGE)
            continue  # The words are also a genre.
        without = None if message.follows(hit.start, _ELSE_HAS_THEM) else message.follows(hit.start, WITHOUT)
        if absent := without or message.precedes(hit.end, ELSEWHERE):
            draft.nudges.add(Nudge.ANY_AGE)
            message.take(min(hit.start, absent.start), max(hit.end, absent.end))
        elif not (
            message.precedes(hit.end, _A_NUISANCE)
            or message.follows(hit.start, _NOT_OF_THE_PARTY)
            or is_recalled(message, hit.start)
        ):
            if not message.precedes(hit.end, _THEIR_SHOWING):
                message.take(hit.start, hit.end)
            if "toddler" in hit.text:
                ages += [TODDLER_AGE] * (not any_stated or message.words[hit.start - 1] in ("a", "the"))
            elif not any_stated and message.words[hit.start - 1] not in ("adult", "grown", "up"):
                teenage = hit.text.startswith("teen") or message.words[hit.start - 1] == "teenage"
                small = re.match("little one|pre ?school", hit.text)
                ages.append(TEENAGER_AGE if teenage else SMALL_CHILD_AGE if small else CHILD_OF_UNKNOWN_AGE)
    if ages or any_stated:
        draft.nudges.discard(Nudge.ANY_AGE)
    return ages
