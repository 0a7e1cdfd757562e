"""Read who is coming, how old the youngest is, and any limit on the certificate."""

import re

from engine.domain.people import Company
from engine.domain.programme import Audience
from engine.domain.request import Wishes
from engine.identity.certificates import ADULT_AGE, read_certificate
from engine.language.change import Nudge
from engine.language.draft import Draft
from engine.language.english import is_english
from engine.language.message import Hit, Lexicon, Message, ending, phrase
from engine.language.narrative import is_recalled
from engine.language.refine import CHILD_OF_UNKNOWN_AGE
from engine.language.stance import refusal

TODDLER_AGE, SMALL_CHILD_AGE, TEENAGER_AGE = 2, 5, 13

_CHILD = (
    r"kids?|child|childs|sons?|daughters?|nieces?|nephews?|grand ?(?:kids?|sons?|daughters?|child|children)|twins"
    r"|god ?(?:son|daughter)s?|step ?(?:son|daughter|kid)s?|youngest|eldest|oldest|littlest|bairns?|sprogs?|youngsters"
    r"|little (?:ones?|boys?|girls?|brothers?|sisters?|cousins?|man|uns?)|(?<=my )(?:boys?|girls(?= (?:are |\( )?\d)|girl|lads?(?= (?:is )?\d))|(?:boys?|girls?|lad)(?= (?:is|are|aged|\() )|toddlers?|teens?"
    r"|teenagers?|tweens?|pre ?schoolers?"
)
_AGE = r"(?:\d\d?|one)(?:\.5| and a half| 1/2)?"
_AGES = rf"(?P<ages>{_AGE}(?: (?:(?:,|and|/|\+|-|, and|or|to) (?:an? )?)?{_AGE}){{0,5}})"
_NOT_AN_AGE = (
    r"(?! (?:[ap]m|ish|o ?clock|minutes|hours?|h|miles?|km|of|people|stops|adults?|kids|tickets?|months?|weeks?|days?"
    r"|stars?|th|st|nd|rd|d|%|for|and a half|years (?:ago|in|since)))"
)
_YEARS_OLD = phrase(
    rf"{_AGES} (?:(?:years|y) (?:olds?|o)|yos?|y / o|y \. o|yro|yearolds?|years(?= [.,)]))(?! (?:film|classic|whisky|car|dog|cat))"
)
_MONTHS_OLD = phrase(r"(?P<count>\d\d?|one) (?P<unit>months?|mo|weeks?) olds?")
_IS_AGED = phrase(
    rf"(?:(?P<child>{_CHILD})(?: (?:[,(:-]|who|whos|is|are|being|s|theyre|hes|shes|of)){{0,4}}"
    r"|(?:shes|hes|theyre|im|i am|were|we are|they are|she is|he is|whos|who is|who are|aged?|ages|(?:one|other) is|(?:my|our|her|his) [234] are|mine (?:is|are)"
    r"|(?:suitable|appropriate|okay) for(?: ages?)?|(?:brother|sister|cousin|mum|dad|nan|gran|friend|mate|girlfriend|boyfriend|husband|wife)(?:s| is)|(?P<name>[a-z]{3,}) (?:is|turns)))"
    rf"(?: (?:only|just|both|all|nearly|almost|aged?|ages|turned|turning|turns|about|now|like)){{0,3}} {_AGES}{_NOT_AN_AGE}"
)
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
    r"(?:no|forget|forget about|without|sans|minus|(?:away|break|off|rest|escape) from|sick of|rid of|not for|not with|not (?:taking|bringing)|leaving|full of"
    r"|(?:babysitter|sitter|childcare) for|(?:drop|dropping)(?: off)?|put|putting|escape"
    r"|(?:has|have|having|minding|watching)(?= (?:the|our)))(?: (?:the|my|our|any|screaming))*"
)
_ELSEWHERE = phrase(
    r"free|less|(?:(?:are|is|s|re|will be|need to be|have to be|finally|all|both|now|staying|being) )*(?:away|asleep|in bed|to bed|at (?:\w+ )?"
    r"(?:school|nursery|home|grandmas|grans|nans|mums|dads|grandparents|camp|uni|sleepover|parents)|with (?:their|my|the"
    r"|her|his|a) \w+|not coming|gone|left|grown|babysat)|(?:arent|isnt|cant|wont) (?:be )?(?:coming|come)|stay\w* home"
)
_ELSE_HAS_THEM = ending(r"(?:i|we|ive|weve|ill|im)(?: \w+)? (?:have|having) (?:the|our)")
_THEIR_FILMS = phrase(r"films?|stuff|ones?|cartoons?")
_AN_ERRAND = ending(r"(?:pick|picking|collect|collecting)(?: up)? (?:the|my|our)")
_A_NUISANCE = phrase(
    r"(?:(?:are|is|have been|has been|were|was|been) )?(?:driving|doing my|screaming|ill|sick|up)|kept|woke|got|passed|was|were|has been|have been|left|started|getting|dying|die|made"
)

_RATING = r"(?P<label>u|g|pg(?: (?:- )?13)?|12 ?a?|15 ?a?|16|18|r|nc - 17)"
_AT_MOST = phrase(
    r"(?:(?:no|not|nothing|none)(?: \w+){0,2} (?:above|over|higher than|stronger than|more than|beyond|past)|up to|max"
    rf"|maximum|at most|only|rated|cert|certificate|rating|must be|has to be|needs to be)(?: (?:an?|rated|cert)){{0,3}} {_RATING}"
    r"(?! (?:minutes|hours?|miles?|km|[ap]m|quid|pounds|years|of|people))"
)
_NAMED_RATING = phrase(
    r"(?P<label>u(?= (?:rated|cert|certificate|rating|films?|or pg|/ pg|only))|g(?= rated)|pg(?: (?:- )?13)?|12 a"
    r"|(?:12|15)(?= (?:rated|cert|certificate|rating|or (?:under|below|lower)|and under)))"
    r"(?: (?:rated|cert|certificate|rating|only|max|at most|or (?:under|below|lower|less)|and under))*"
)
_RULED_OUT = phrase(
    r"(?:no|not|nothing|avoid|cant (?:see|do|get into)|without)(?: (?:an?|any|rated|cert|thats|with)){0,3} (?P<label>15|18|r)"
    r"(?: (?:s|rated|certs?|certificates?|\+|films?))*(?! (?:minutes|miles?|km|[ap]m|quid|of|people))"
)
_NO_AGE_LIMIT = phrase(
    r"no age (?:limit|restriction)s?|any (?:age rating|rating|certificate|cert)|(?:(?:only|just|all) )(?:adults|grown ups)"
    r"|(?:adults|grown ups) only|(?:15|18)(?: s)? (?:is|are) (?:fine|okay)"
)

_PARTNER = r"wife|husband|partner|girlfriend|boyfriend|gf|bf|fiancee?|missus|hubby|other half|date|spouse"
_FRIENDS = (
    r"friends?|mates?|pals?|bestie|buddy|buddies|colleagues?|(?:flat|house|room) ?mates?|lads|girls|guys|gang|boys"
)
_FAMILY = (
    r"family|fam|mum|dad|mother|father|parents|folks|sister|brother|nan|nana|gran|granny|grandma|grandad|grandpa"
    r"|grandmother|grandfather|grandparents|in laws|aunt|auntie|uncle|cousins?"
)


def _along(who: str) -> str:
    whose = r"(?:(?:my|the|a|an|some|our|a few|a couple of|\d|best|old|whole|elderly|work) ){0,3}"
    return rf"(?:with|taking|take|bringing|me and|treating|for) {whose}(?:{who})|{whose}(?:{who}) and (?:i|me)"


_COMPANY = Lexicon(
    {
        rf"(?:first|second|third|1 st|2 nd|3 rd|on a|for a|got a|have a|hot|blind) date(?: night)?|date (?:night|film)"
        rf"|{_along(_PARTNER)}|our anniversary": Company.PARTNER,
        rf"{_along(_FRIENDS)}|(?:girls|lads|boys) night(?: out)?|group of (?:us|friends|mates)": Company.FRIENDS,
        rf"{_along(_FAMILY)}|family (?:outing|trip|night|day out)|whole family": Company.FAMILY,
        r"(?:by|on) my ?(?:self|own)|(?:going|go|coming) alone|solo|just me(?! and)|(?<=[.,] )alone(?= [.,])": (
            Company.ALONE
        ),
    }
)
_FALLING_OUT = ending(r"fight|row|argument|argued|up|out|fighting|arguing|angry|annoyed|cross|upset|furious|sorry|call")


def read_party(message: Message, draft: Draft, country: str) -> None:
    _read_certificate(message, draft, country)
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
        toddlers = frozenset({Audience.TODDLERS} if min(ages) <= TODDLER_AGE + 2 else ())
        limited = any(wishes.youngest_age is not None for wishes in draft.wishes) and not minors
        draft.wishes.append(Wishes(company=company, youngest_age=None if limited else min(ages), audiences=toddlers))
    for hit, company in _COMPANY.find(message):
        if not message.follows(hit.start, _FALLING_OUT) and not is_recalled(message, hit.start):
            draft.wishes.append(Wishes(company=company))
            message.take(hit.start, hit.end)
    if message.take_all(_NO_AGE_LIMIT) and not has_baby:
        draft.nudges.add(Nudge.ANY_AGE)


def _read_certificate(message: Message, draft: Draft, country: str) -> None:
    ages = []
    for pattern in (_RULED_OUT, _AT_MOST, _NAMED_RATING):
        for hit in message.find(pattern):
            if pattern is _AT_MOST and hit["label"] == "12" and re.match("up to|.* past", hit.text):
                continue  # A time.
            if (
                certificate := read_certificate(hit["label"], country)
                or read_certificate(hit["label"], "GB")
                or read_certificate(hit["label"], "US")
            ):
                ages.append((certificate.minimum_age - (pattern is _RULED_OUT), pattern))
                message.take(hit.start, hit.end)
    limits = [age for age, pattern in ages if pattern is _RULED_OUT]
    allowed = [age for age, pattern in ages if pattern is not _RULED_OUT]  # "U or PG" allows the higher.
    limits += [max(allowed)] if allowed else []
    if limits and min(limits) < ADULT_AGE:
        draft.wishes.append(Wishes(youngest_age=min(limits)))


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
    return hits + (message.take_all(_BIRTHDAY) if has_children else [])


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
