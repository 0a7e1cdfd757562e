"""Read whether children are coming, and how old the youngest is."""

import re

from engine.domain.people import Company
from engine.domain.programme import Audience
from engine.domain.request import Wishes
from engine.language.change import Nudge
from engine.language.draft import Draft
from engine.language.party.ages import CHILD, CHILDREN, NOT_AN_AGE, read_ages
from engine.language.party.company import PARTNER, adults_only, child_role
from engine.language.refine import CHILD_OF_UNKNOWN_AGE
from engine.language.roles import role_of
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import SURE
from engine.language.tokens.message import Message, ending, phrase
from engine.listings.certificates import ADULT_AGE

TODDLER_AGE, SMALL_CHILD_AGE, TEENAGER_AGE = 2, 5, 13  # Assumed, where no age is given.

_MONTHS_OLD = phrase(r"(?P<count>\d\d?|one) (?P<unit>months?|mo|weeks?) olds?")
_UNDER = phrase(
    rf"(?:(?:{CHILD}|theyre|hes|shes|(?<=ive )\d|(?<=got )\d|(?:\d|one|of (?:us|them))(?= is| are))"
    rf"(?: (?:are|is|all|both)){{0,2}} under (?P<age>\d\d?)|under (?P<age2>\d\d?(?= s)|fives)(?: s)?){NOT_AN_AGE}"
)
_BABY = phrase(
    r"(?:my|the|our|your|a|with|and|new) (?:baby|babies|newborn|infant)(?! (?:sister|brother|shower|girl))|newborn"
    r"|(?<=[.,+] )baby(?! (?:sister|brother|shower|girl|sit))|breast ?feeding|in a (?:pram|sling)"
    r"|baby is \d\d? (?:week|month)s?"
    r"|baby (?:friendly|club|screenings?|showings?|cinema|in tow)|babes in arms|big scream"
)
_ADULT = phrase(rf"(?:(?!(?:{PARTNER}|and|my) )\S+ ){{0,7}}s?he(?:s| is) (?:1[89]|[2-6]\d){NOT_AN_AGE}")
_THEIR_FILMS = phrase(r"films?|stuff|ones?|cartoons?")
_THEIR_SHOWING = phrase(r"(?:screening|showing|performance|show|session|club|cinema|time|bedtime)s?")
_ON_SECOND_THOUGHTS = phrase("now|actually|after all|instead|in the end")
_CORRECTION = phrase(
    r"actually|instead|sorry|oops|correction|i meant?|(?:just|only) (?:me|my|our|the|taking|with|\d\d?)|youngest"
    r"|(?:hes|shes|theyre|(?:he|she) is|they are) (?:\w+ )?\d\d?"
)
_INTRODUCED = phrase(r"(?:have|got) an?")  # Such a child was not in the last request.
_CORRECTED = ending(r"(?:actually|now|change of plans?|turns out)(?: (?:,|its|im|ill|itll|be|going))*")
_NO_AGE_LIMIT = phrase(
    r"no age (?:limit|restriction)s?|any (?:age rating|rating|certificate|cert)"
    r"|(?:(?:only|just|all) )(?:adults|grown ups)|(?:adults|grown ups) only"
    r"|(?:15|18)(?: s)? (?:is|are) (?:fine|okay)"
)


def read_children(message: Message, draft: Draft) -> None:
    has_baby = _read_baby(message, draft)
    mentioned = read_ages(message)
    if draft.is_question and message.tags.has("age"):
        draft.asked_age = min((age.years for age in mentioned), default=None)
        return
    stated = [age for age in mentioned if age.role is Role.WANTED]
    absent = [age.years for age in mentioned if age.role is Role.REFUSED]
    minors = [age.years for age in stated if age.years < ADULT_AGE]
    any_stated = bool(minors) or any(age.is_a_childs for age in stated) or _is_grown_up(message)
    ages = minors + _assumed_ages(message, draft, any_stated)
    if ages:
        company = None if minors and all(age.is_own for age in stated) else Company.CHILDREN
        # A stated certificate replaces a guess at their age, but "no 18s" does not make small children 17.
        loosest = ADULT_AGE if min(ages) >= TEENAGER_AGE else TEENAGER_AGE
        limits = [wishes.youngest_age for wishes in draft.wishes if wishes.youngest_age is not None]
        limited = not minors and any(limit <= loosest for limit in limits)
        age = None if limited else min(ages)
        assumed = age == CHILD_OF_UNKNOWN_AGE and age not in (*minors, *limits)
        draft.wishes.append(Wishes(company=company, youngest_age=age, age_assumed=assumed))
        draft.corrects_age = bool(minors) and (bool(absent) or message.has(_CORRECTION))
    elif not has_baby and _drops_the_children(message):
        draft.nudges.add(Nudge.ANY_AGE)
    elif not has_baby and absent and not message.has(_INTRODUCED):
        draft.nudges.add(Nudge.ANY_AGE)
        draft.withdrawn.append(Wishes(youngest_age=min(absent)))
    elif any(wishes.youngest_age is not None for wishes in draft.wishes):  # "Actually, up to 15"
        draft.corrects_age = message.has(_CORRECTION)
    if (lifted := message.take_all(_NO_AGE_LIMIT)) and not has_baby:
        draft.nudges.add(Nudge.ANY_AGE)
        draft.wishes += [Wishes(youngest_age=15) for hit in lifted if hit.text.startswith("15")]


def _is_grown_up(message: Message) -> bool:
    """The only child that is spoken of is given an adult's age straight after: "my daughter, she's 22"."""
    children = list(message.find(CHILDREN))
    return len(children) == 1 and not children[0].text.endswith("s") and bool(message.precedes(children[0].end, _ADULT))


def _drops_the_children(message: Message) -> bool:
    """ "Just me now" corrects the last message, and its "now" is no time."""
    party = adults_only(message)
    if party is None:
        return False
    if correction := message.precedes(party.end, _ON_SECOND_THOUGHTS):
        message.take(correction.start, correction.end)
    return bool(
        correction or message.follows(party.start, _CORRECTED) or len(message.words) <= party.end - party.start + 2
    )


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
        if child_role(message, hit.start, hit.end) is Role.WANTED:
            message.take(hit.start, hit.end)
            found = True
    if found:
        draft.wishes.append(Wishes(audiences=frozenset({Audience.BABIES})))
    return found


def _assumed_ages(message: Message, draft: Draft, any_stated: bool) -> list[int]:
    """The ages of children who are mentioned without one."""
    ages = [
        min(CHILD_OF_UNKNOWN_AGE, max(0, int(hit["age"] or hit["age2"].replace("fives", "5")) - 1))
        for hit in message.take_all(_UNDER)
        if message.words[hit.start - 1] != "no"
    ]
    for hit in message.find(CHILDREN):
        if message.precedes(hit.end, _THEIR_FILMS) or hit.text == "family friendly":  # The words are also a genre.
            if not any_stated and role_of(message, Kind.DESCRIPTION, hit.start, hit.end) is not Role.REFUSED:
                ages.append(CHILD_OF_UNKNOWN_AGE)
        elif (role := child_role(message, hit.start, hit.end)) is Role.REFUSED:
            draft.nudges.add(Nudge.ANY_AGE)
            message.take(hit.start, hit.end)
        elif role is Role.WANTED:
            if not message.precedes(hit.end, _THEIR_SHOWING):
                message.take(hit.start, hit.end)
            if "toddler" in hit.text:
                ages += [TODDLER_AGE] * (not any_stated or message.words[hit.start - 1] in ("a", "the"))
            elif not any_stated and message.words[hit.start - 1] not in ("adult", "grown", "up"):
                teenage = hit.text.startswith("teen") or message.words[hit.start - 1] == "teenage"
                small = re.match("little one|pre ?school", hit.text)
                ages.append(TEENAGER_AGE if teenage else SMALL_CHILD_AGE if small else CHILD_OF_UNKNOWN_AGE)
    if not (ages or any_stated or message.has(CHILDREN)):  # They may be called anything: "the little terrors".
        for start, end in message.tags.phrases(Kind.CHILD):
            is_sure = message.is_free(start, end) and message.tags.chance(Kind.CHILD, start, end) >= SURE
            is_sure = is_sure and not any(map(str.isdigit, message.words[start:end])) and not draft.wishes
            if is_sure and role_of(message, Kind.CHILD, start, end) is Role.WANTED:
                ages.append(CHILD_OF_UNKNOWN_AGE)
    if ages or any_stated:
        draft.nudges.discard(Nudge.ANY_AGE)
    return ages
