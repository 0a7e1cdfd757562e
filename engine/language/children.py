"""Read whether children are coming, and how old the youngest is."""

import re

from engine.domain.people import Company
from engine.domain.programme import Audience
from engine.domain.request import Wishes
from engine.identity.certificates import ADULT_AGE
from engine.language.change import Nudge
from engine.language.draft import Draft
from engine.language.english import is_english
from engine.language.message import Hit, Message, ending, phrase
from engine.language.narrative import is_recalled
from engine.language.refine import CHILD_OF_UNKNOWN_AGE
from engine.language.stance import refusal

TODDLER_AGE, SMALL_CHILD_AGE, TEENAGER_AGE = 2, 5, 13  # Assumed, where no age is given.
TODDLER_CLUB_AGE = 4

_CHILD = (
    r"kids?|child|childs|sons?|daughters?|nieces?|nephews?|grand ?(?:kids?|sons?|daughters?|child|children)|twins"
    r"|god ?(?:son|daughter)s?|step ?(?:son|daughter|kid)s?|(?:youngest|eldest|oldest|littlest)(?! cinema| film)"
    r"|bairns?|sprogs?|youngsters|little (?:ones?|boys?|girls?|brothers?|sisters?|cousins?|man|uns?)"
    r"|(?<=my )(?:boys?|girls(?= (?:are |\( )?\d)|girl|lads?(?= (?:is )?\d))"
    r"|(?:boys?|girls?|lad)(?= (?:is|are|aged|\() )|toddlers?|teens?|teenagers?|tweens?|pre ?schoolers?"
)
_AGE = r"(?:\d\d?|one)(?:\.5| and a half| 1/2)?"
_AGES = rf"(?P<ages>{_AGE}(?: (?:(?:,|and|/|\+|-|, and|or|to) (?:an? )?)?{_AGE}){{0,5}})"
_NOT_AN_AGE = (
    r"(?! (?:[ap]m|ish|o ?clock|minutes|hours?|h|miles?|km|of|people|stops|adults?|kids|tickets?|months?|weeks?|days?"
    r"|stars?|th|st|nd|rd|d|%|for|and a half|years (?:ago|in|since)))"
)
_YEARS_OLD = phrase(
    rf"{_AGES} (?:(?:years|y) (?:olds?|o)|yos?|y / o|y \. o|yro|yearolds?|years(?= [.,)]))"
    r"(?! (?:film|classic|whisky|car|dog|cat))"
)
_MONTHS_OLD = phrase(r"(?P<count>\d\d?|one) (?P<unit>months?|mo|weeks?) olds?")
_IS_AGED = phrase(
    rf"(?:(?P<child>{_CHILD})(?: (?:[,(:-]|who|whos|is|are|being|s|theyre|hes|shes|of)){{0,4}}"
    r"|(?:shes|hes|theyre|im|i am|were|we are|they are|she is|he is|whos|who is|who are|aged?|ages"
    r"|(?:one|other) is|(?<=[,.] )\d are|(?:my|our|her|his) [234] are|mine (?:is|are)"
    r"|(?:suitable|appropriate|okay) for(?: ages?)?|(?:brother|sister|cousin|mum|dad|nan|gran|friend|mate"
    r"|girlfriend|boyfriend|husband|wife)(?:s| is)|(?P<name>[a-z]{3,}) (?:is|turns)))"
    r"(?: (?:only|just|both|all|nearly|almost|aged?|ages|turned|turning|turns|about|now"
    rf"|like)){{0,3}} {_AGES}{_NOT_AN_AGE}"
)
_BY_THEMSELVES = phrase(rf"(?<=[.,!] )(?P<ages>{_AGE}(?: , {_AGE})? and {_AGE})(?= [.,!])")
_IN_BRACKETS = phrase(rf"\( {_AGES} \)")
_UNDER = phrase(
    rf"(?:(?:{_CHILD})(?: (?:are|is|all|both)){{0,2}} under (?P<age>\d\d?)|under (?P<age2>\d\d?) s){_NOT_AN_AGE}"
)
_BIRTHDAY = phrase(r"(?P<ages>\d\d?) (?:st|nd|rd|th) (?:birthday|bday)")
_CHILDREN = phrase(rf"(?:{_CHILD})(?: friendly)?|family friendly|(?:suitable )?for all ages")
_BABY = phrase(
    r"(?:my|the|our|a|with|and|new) (?:baby|babies|newborn|infant)(?! (?:sister|brother|shower|girl))|newborn"
    r"|baby (?:friendly|club|screenings?|showings?|cinema|in tow)|babes in arms|big scream"
)
_WITHOUT = ending(
    r"(?:no|forget|forget about|without|sans|minus|(?:away|break|off|rest|escape) from|sick of|rid of|not for"
    r"|not with|not (?:taking|bringing)|leaving|full of|(?:babysitter|sitter|childcare) for"
    r"|(?:drop|dropping)(?: off)?|put|putting|escape|(?:has|have|having|minding|watching)(?= (?:the|our)))"
    r"(?: (?:the|my|our|any|screaming))*"
)
_ELSEWHERE = phrase(
    r"(?<!s )free|less|(?:(?:are|is|s|re|will be|need to be|have to be|finally|all|both|now|staying|being) )*"
    r"(?:away|asleep|in bed|(?:go|goes|have gone) (?:down|to bed|to sleep)|to bed"
    r"|at (?:\w+ )?(?:school|nursery|home|grandmas|grans|nans|mums|dads|grandparents|camp|uni|sleepover|parents)"
    r"|with (?:their|my|the|her|his|a) \w+|not coming|gone|left|grown|babysat)"
    r"|(?:arent|isnt|cant|wont) (?:be )?(?:coming|come)|stay\w* home"
)
_ELSE_HAS_THEM = ending(r"(?:i|we|ive|weve|ill|im)(?: \w+)? (?:have|having) (?:the|our)")
_THEIR_FILMS = phrase(r"films?|stuff|ones?|cartoons?")
_AN_ERRAND = ending(r"(?:pick|picking|collect|collecting)(?: up)? (?:the|my|our)")
_A_NUISANCE = phrase(
    r"(?:(?:are|is|have been|has been|were|was|been) )?(?:driving|doing my|screaming|ill|sick|up)|kept|woke|got"
    r"|passed|was|were|has been|have been|left|started|getting|dying|die|made"
)

_NO_AGE_LIMIT = phrase(
    r"no age (?:limit|restriction)s?|any (?:age rating|rating|certificate|cert)"
    r"|(?:(?:only|just|all) )(?:adults|grown ups)|(?:adults|grown ups) only"
    r"|(?:15|18)(?: s)? (?:is|are) (?:fine|okay)"
)


def read_children(message: Message, draft: Draft) -> None:
    has_baby = _read_baby(message, draft)
    has_children = message.has(_CHILDREN)
    stated = [(age, hit) for hit in _age_hits(message, has_children) for age in _ages(hit)]
    own = all(hit.text.startswith(("im ", "i am ", "were ", "we are ")) for _, hit in stated)
    minors = [age for age, _ in stated if age < ADULT_AGE]
    ages = minors + _assumed_ages(
        message, draft, any_stated=bool(minors) or any(hit.match.groupdict().get("child") for _, hit in stated)
    )
    if ages:
        company = None if own and minors else Company.CHILDREN
        toddlers = frozenset({Audience.TODDLERS} if min(ages) <= TODDLER_CLUB_AGE else ())
        limited = any(wishes.youngest_age is not None for wishes in draft.wishes) and not minors
        draft.wishes.append(Wishes(company=company, youngest_age=None if limited else min(ages), audiences=toddlers))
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
            toddler = frozenset({Audience.TODDLERS})
            draft.wishes.append(Wishes(company=Company.CHILDREN, youngest_age=months // 12, audiences=toddler))
    for hit in message.find(_BABY):
        absent = message.follows(hit.start, _WITHOUT) or message.precedes(hit.end, _ELSEWHERE)
        if not (absent or message.precedes(hit.end, _A_NUISANCE) or is_recalled(message, hit.start)):
            message.take(hit.start, hit.end)
            found = True
    if found:
        draft.wishes.append(Wishes(audiences=frozenset({Audience.BABIES})))
    return found


def _age_hits(message: Message, has_children: bool) -> list[Hit]:
    hits = []
    for hit in message.find(_YEARS_OLD):
        if hit.text.endswith("years") and not has_children:
            continue
        message.take(hit.start, hit.end)
        if not (message.follows(hit.start, _WITHOUT) or message.precedes(hit.end, _ELSEWHERE)):
            hits.append(hit)
    for hit in message.find(_IS_AGED):
        name = hit["name"]
        if name and (is_english(name) or not (has_children or message.is_capitalised(hit.start) or hit.start == 1)):
            continue
        if hit.text.startswith(("were ", "we are ")) and hit["ages"].isdigit() and int(hit["ages"]) < 12:
            continue  # A head count.
        if hit["ages"] != "one" or hit["child"]:
            hits.append(hit)
            message.take(hit.start, hit.end)
    for hit in message.find(_IN_BRACKETS):
        if not message.taken[hit.start - 1]:  # After a title, it is a certificate.
            hits.append(hit)
            message.take(hit.start, hit.end)
    return hits + (message.take_all(_BIRTHDAY) + message.take_all(_BY_THEMSELVES) if has_children else [])


def _ages(hit: Hit) -> list[int]:
    figures = re.sub(r"\.5| 1/2", "", hit["ages"].replace("one", "1"))
    ages = [int(age) for age in re.findall(r"\d+", figures)]
    # In "two 6 year olds", the first number counts them.
    return ages[1:] if re.fullmatch(r"\d \d\d?", figures) else ages


def _assumed_ages(message: Message, draft: Draft, any_stated: bool) -> list[int]:
    """The ages of children who are mentioned without one."""
    ages = [
        min(CHILD_OF_UNKNOWN_AGE, max(0, int(hit["age"] or hit["age2"]) - 1))
        for hit in message.take_all(_UNDER)
        if message.words[hit.start - 1] != "no"
    ]
    for hit in message.find(_CHILDREN):
        if message.precedes(hit.end, _THEIR_FILMS) or hit.text == "family friendly":
            if not (any_stated or refusal(message, hit.start)):
                ages.append(CHILD_OF_UNKNOWN_AGE)
            continue  # The words are also a genre.
        without = None if message.follows(hit.start, _ELSE_HAS_THEM) else message.follows(hit.start, _WITHOUT)
        if absent := without or message.precedes(hit.end, _ELSEWHERE):
            draft.nudges.add(Nudge.ANY_AGE)
            message.take(min(hit.start, absent.start), max(hit.end, absent.end))
        elif not (
            message.precedes(hit.end, _A_NUISANCE)
            or message.follows(hit.start, _AN_ERRAND)
            or is_recalled(message, hit.start)
        ):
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
