"""Read the ages that a message states, and tell them from head counts and times."""

import re
from dataclasses import dataclass

from engine.language.almanac import MONTH, WEEKDAY
from engine.language.english import is_english
from engine.language.message import Hit, Message, ending, phrase


@dataclass(frozen=True, slots=True)
class Age:
    years: int
    is_own: bool  # "I'm 15"
    is_a_childs: bool  # A son's or a daughter's, who may be grown up.


CHILD = (
    r"kids?|child|childs|sons?|daughters?|nieces?|nephews?|grand ?(?:kids?|sons?|daughters?|child|children)|twins"
    r"|god ?(?:son|daughter)s?|step ?(?:son|daughter|kid)s?|(?:youngest|eldest|oldest|littlest)(?! cinema| film)"
    r"|bairns?|sprogs?|youngsters|little (?:ones?|boys?|girls?|brothers?|sisters?|cousins?|man|uns?)"
    r"|(?<=my )(?:boys?|girls(?= (?:are |\( )?\d)|girl|lads?(?= (?:is )?\d))"
    r"|(?:boys?|girls?|lad)(?= (?:is|are|aged|\(|(?:of|,) \d\d?) )|wee ones?|toddlers?|teens?|teenagers?|tweens?"
    r"|pre ?schoolers?"
)
_AGE = r"(?:\d\d?|one(?! (?:is|whos|of|aged) ))(?:\.5| and a half| 1/2)?"
_AGES = rf"(?P<ages>{_AGE}(?: (?:(?:,|and|/|\+|-|, and|or|to) (?:an? )?)?{_AGE}){{0,5}})"
_SOON = re.compile(r" (?:nearly|almost|not yet|will be|shell be|turning|turns) ")
NOT_AN_AGE = (
    r"(?! (?:(?:[ap]m|ish|o ?clock|minutes|hours?|h|miles?|km|of|people|stops|adults?|kids|tickets?|months?|weeks?"
    r"|days?"
    r"|stars?|th|st|nd|rd|d|%|for|and a half|years (?:ago|in|since)|times|films?|foot|ft) ))"
)
_YEARS_OLD = phrase(
    rf"{_AGES} (?:(?:years|y) (?:olds?|o)|yos?|y / o|y \. o|yro|yearolds?|years(?= [.,)]))"
    r"(?! (?:film|classic|whisky|car|dog|cat))"
)
_NOT_A_PERSON = ending(r"(?:car|dog|cat|phone|flat|house|it) (?:is|was)|its|(?:i|we) (?:was|were)|teach|teaching")
_IS_AGED = phrase(
    rf"(?:(?P<child>{CHILD})(?: (?:[,(:-]|who|whos|is|are|r|being|s|theyre|hes|shes|of|has|have|will be)){{0,4}}"
    r"|(?:shes|hes|theyre|im|i am|were|we are|we r|they are|she is|he is|whos|who is|who are|aged?|ages"
    r"|(?:one|other)(?:s| is)|(?:girl|boy) (?:with|of)|(?:he|she) (?:turns|will be|has)|shell be"
    r"|(?:are|r) (?:all|both)|(?<=[,.] )\d are"
    r"|(?:my|our|her|his) [234] are|mine (?:is|are)"
    r"|(?:suitable|appropriate|okay) for(?: ages?)?|(?:brother|sister|cousin|mum|dad|nan|gran|friend|mate"
    r"|girlfriend|boyfriend|husband|wife)(?:s| is)|(?P<name>[a-z]{3,}) (?:is|turns)))"
    r"(?: (?:only|just|both|all|nearly|almost|not yet|between|aged?|ages|turned|turning|turns|about|now"
    rf"|like)){{0,3}} {_AGES}{NOT_AN_AGE}"
)
_A_BIRTHDAY_MONTH = phrase(rf"in (?:{MONTH})|next (?:month|week|years)|soon|in a (?:few |couple of )?(?:week|month)s?")
_ON_THE_DAY = phrase(rf"today|tomorrow|(?:on|this) (?:{WEEKDAY}|weekend)")
_BY_THEMSELVES = phrase(rf"(?<=[.,!] )(?P<ages>{_AGE}(?: , {_AGE})? and {_AGE})(?= [.,!])")
_IN_BRACKETS = phrase(rf"\( {_AGES} \)")
_BIRTHDAY = phrase(r"(?P<ages>\d\d?) (?:st|nd|rd|th) (?:birthday|bday)")
CHILDREN = phrase(rf"(?:{CHILD})(?: friendly)?|family friendly|(?:suitable )?for all ages")
WITHOUT = ending(
    r"(?:no|forget|forget about|without|sans|minus|(?:away|break|off|rest|escape) from|sick of|rid of|not for"
    r"|not with|not(?= my)|not (?:taking|bringing)|leaving|full of|(?:babysitter|sitter|childcare) for"
    r"|(?:drop|dropping)(?: off)?|put|putting|escape|(?:has|have|having|minding|watching|(?<=s )got)(?= (?:the|our)))"
    r"(?: (?:the|my|our|any|screaming))*"
)
ELSEWHERE = phrase(
    r"(?<!s )free|less|(?:(?:are|is|s|re|have|has|will be|need to be|have to be|finally|all|both|now|staying|being) )*"
    r"(?:away|asleep|in bed|(?:go|goes|have gone) (?:down|to bed|to sleep)|down|to bed"
    r"|at (?:\w+ )?(?:school|nursery|home|grandmas|grans|nans|mums|dads|grandparents|camp|uni|sleepover|parents)"
    r"|with (?:their|my|the|her|his|a) \w+|not coming|gone|left|grown|babysat)"
    r"|(?:(?:, )?(?:but|who) (?:(?:he|she|they) )?)?(?:arent|isnt|cant|wont|(?:is|hes|shes|theyre) not) (?:be )?"
    r"(?:coming|come)|(?:are |is )?stay\w* (?:at )?home|(?:but )?(?:hes|shes|theyre) (?:not coming|staying)"
)


def read_ages(message: Message) -> list[Age]:
    return [
        Age(
            years,
            is_own=hit.text.startswith(("im ", "i am ", "were ", "we are ")),
            is_a_childs=bool(hit.match.groupdict().get("child") or message.precedes(hit.end, CHILDREN)),
        )
        for hit in _age_hits(message, message.has(CHILDREN))
        for years in _ages(message, hit)
    ]


def is_absent(message: Message, hit: Hit) -> bool:
    return bool(message.follows(hit.start, WITHOUT) or message.precedes(hit.end, ELSEWHERE))


def _age_hits(message: Message, has_children: bool) -> list[Hit]:
    hits = []
    for hit in message.find(_YEARS_OLD):
        if hit.text.endswith("years") and not has_children:
            continue
        message.take(hit.start, hit.end)
        if not (is_absent(message, hit) or message.follows(hit.start, _NOT_A_PERSON)):
            hits.append(hit)
    for hit in message.find(_IS_AGED):
        name = hit["name"]
        if name and (is_english(name) or not (has_children or message.is_capitalised(hit.start) or hit.start == 1)):
            continue
        if hit.text.startswith(("were ", "we are ", "we r ")) and hit["ages"].isdigit() and int(hit["ages"]) < 12:
            continue  # A head count.
        if hit["ages"] != "one" or hit["child"]:
            hits.append(hit)
            soon = _SOON.search(hit.match[0]) and message.precedes(hit.end, _A_BIRTHDAY_MONTH)
            message.take(hit.start, (soon or hit).end)
    for hit in message.find(_IN_BRACKETS):
        if not message.taken[hit.start - 1]:  # After a title, it is a certificate.
            hits.append(hit)
            message.take(hit.start, hit.end)
    return hits + (message.take_all(_BIRTHDAY) + message.take_all(_BY_THEMSELVES) if has_children else [])


def _ages(message: Message, hit: Hit) -> list[int]:
    figures = re.sub(r"\.5| 1/2", "", hit["ages"].replace("one", "1"))
    ages = [int(age) for age in re.findall(r"\d+", figures)]
    # A certificate goes by the age on the day.
    ages[0] -= bool(ages[0] and _SOON.search(hit.match[0]) and not message.precedes(hit.end, _ON_THE_DAY))
    # In "two 6 year olds", the first number counts them.
    return ages[1:] if re.fullmatch(r"\d \d\d?", figures) else ages
