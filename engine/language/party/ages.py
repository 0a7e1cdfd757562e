"""Read the ages that a message states, and tell them from head counts and times."""

import re
from dataclasses import dataclass

from engine.language.party.company import child_role
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import SURE
from engine.language.time.date_phrases import MONTH, ORDINALS, WEEKDAY
from engine.language.tokens.english import is_english, word_set
from engine.language.tokens.message import Message, Span, ending, phrase


@dataclass(frozen=True, slots=True)
class Age:
    years: int
    is_own: bool  # "I'm 15"
    is_a_childs: bool  # A son's or a daughter's, who may be grown up.
    role: Role = Role.WANTED  # As `child_role` gives it.


CHILD = (
    r"kids?|child|childs|sons?|daughters?|nieces?|nephews?|grand ?(?:kids?|sons?|daughters?|child|children)|twins"
    r"|twin (?:boys|girls)|god ?(?:son|daughter)s?|step ?(?:son|daughter|kid)s?|(?:youngest|eldest|oldest|littlest)s?"
    r"(?! cinema| film)|bairns?|sprogs?|youngsters|little (?:ones?|boys?|girls?|brothers?|sisters?|cousins?|man|uns?"
    r"|guy|dude|lad)|munchkins?|nippers?|littl(?:ies|es|uns?)|grandbab(?:y|ies)|minors"
    r"|(?<=my )(?:boys?|girls(?= (?:are |\( )?\d)|girl|lads?(?= (?:is )?\d))|(?<=my \d )(?:boys|girls)"
    r"|(?:boys|girls|lads)(?= (?:\d|1[0-7]) (?:and|,) \d)|(?:boys?|girls?|lad|younger|smallest|dd|ds)"
    r"(?= (?:is|are|aged|\(|(?:of |, )?\d\d?) )|wee ones?|toddlers?|teens?|teenagers?|tweens?|pre ?schoolers?"
)
_AGE = r"(?:\d\d?|one(?! (?:is|whos|of|aged) ))(?:\.5| and a half| 1/2)?"
_AGES = rf"(?P<ages>{_AGE}(?: (?:(?:,|and|/|\+|-|, and|or|to) (?:an? |nearly |almost |just )?)?{_AGE}){{0,5}})"
_SOON = re.compile(r" (?:nearly|almost|not yet|not even|will be|s?hell be|turning|turns) ")
NOT_AN_AGE = (
    r"(?! (?:(?:[ap]m|ish|o ?clock|minutes|hours?|h|miles?|km|of|people|stops|adults?|kids|tickets?|months?|weeks?"
    r"|days?"
    r"|stars?|th|st|nd|rd|d|%|for|and a half|years (?:ago|in|since)|times|films?|foot|ft|stone) ))"
)
_YEARS_OLD = phrase(
    rf"{_AGES} (?:(?:years|y) (?:olds?|o)|yos?|y / o|y \. o|yro|yearolds?|years(?= [.,)]))"
    r"(?! (?:film|classic|whisky|car|dog|cat))"
)
_NOT_A_PERSON = ending(r"(?:car|dog|cat|phone|flat|house|it) (?:is|was)|its|(?:i|we) (?:was|were)|teach|teaching")
_IS_AGED = phrase(
    rf"(?:(?P<child>{CHILD})(?: (?P<called>[a-z]+)(?= (?:is|,|(?:, )?who(?: is|s)) (?:only |just |nearly |aged )?\d))??"
    r"(?: (?:[,(:-]|who|whos|is|are|r|being|s|theyre|hes|shes|of|has|have|will be)){0,4}"
    r"|(?:shes|hes|theyre|im|i am|were|we are|we r|they are|she is|he is|whos|who is|who are|aged?|ages"
    r"|(?:one|other)(?:s| is)|(?:girl|boy) (?:with|of)|(?:he|she|they)(?: (?:only|just))* "
    r"(?:turns|turned|will be|has|was(?= \d\d? last))|s?hell be|(?:are|r|of us) (?:all|both)"
    r"|of (?:us|them|whom) (?:is|are)|(?:bestie|friends?|mates?|sister|brother|cousin|[bg]f) (?:and i )?(?:are|r)"
    r"|(?<=[,.] )\d are|(?:my|our|her|his) [234] are|mine (?:is|are)|(?:suitable|appropriate|okay) for(?: ages?)?"
    r"|(?:brother|sister|cousin|mum|dad|nan|gran|friend|mate|girlfriend|boyfriend|husband|wife|lad)(?:s| is)"
    r"|(?P<name>[a-z]{3,}) (?:is|turns)|(?:taking|bringing) [a-z]+ ,))(?: (?:only|just|both|all|nearly|almost|not yet"
    rf"|not even|between|aged?|ages|turned|turning|turns?|about|now|like)){{0,3}} {_AGES}{NOT_AN_AGE}"
)
_A_BIRTHDAY_MONTH = phrase(rf"in (?:{MONTH})|next (?:month|week|years)|soon|in a (?:few |couple of )?(?:week|month)s?")
_ON_THE_DAY = phrase(rf"today|tomorrow|(?:on|this) (?:{WEEKDAY}|weekend)")
_BY_THEMSELVES = phrase(rf"(?<=[.,!] )(?P<ages>{_AGE}(?: , {_AGE})? and {_AGE})(?= [.,!])")
_FIGURES = phrase(rf"(?P<ages>\d\d?){NOT_AN_AGE}")
_COUNTS_THEM = word_set("my our the her his their all other have got")
_BY_THE_WAY = phrase(
    r"(?<=[.,!] )(?P<ages>1[2-7]) (?:(?:between|by the way)(?= [.,!])|[fm](?! away| walk))"
)  # "Btw" is spelt out.
_IN_BRACKETS = phrase(rf"\( {_AGES} \)")
_RECEPTION_AGE = 4
_SCHOOL_YEAR = phrase(
    r"(?<!new )(?<!this )(?<!teach )(?<!\d )years (?P<form>[1-9]|1[01])(?! [ap]m)|reception(?= age| class)|in reception"
)
_KINDERGARTEN_AGE = 5
_NTH = rf"\d\d? (?:st|nd|rd|th)|{'|'.join(ORDINALS)}"
_GRADE = phrase(rf"(?<!teach )(?:(?:{_NTH})(?: (?:,|and) (?:an? )?(?:{_NTH}))* grade(?:rs?)?|kinderg[a-z]+)")
_AT_SCHOOL = phrase(r"(?:hes|shes|theyre|is|are) in (?:years|reception)|years \d\d? (?:class|group|pupils|s)")
_BIRTHDAY = phrase(
    r"(?:(?<=sons )|(?<=daughters )|(?=\d\d? \w\w b(?:irth)?day))(?P<ages>\d\d?) (?:st|nd|rd|th)(?: b(?:irth)?day)?"
)
_FOR_A_BIRTHDAY = phrase(r"for an? \d\d? \w\w b(?:irth)?day")
CHILDREN = phrase(rf"(?:{CHILD})(?: friendly)?|family friendly|(?:suitable )?for all ages")


def read_ages(message: Message) -> list[Age]:
    ages = []
    for hit in _age_hits(message, message.has(CHILDREN)):
        is_own = hit.text.startswith(("im ", "i am ", "were ", "we are "))
        is_a_childs = bool(hit.match.groupdict().get("child") or message.precedes(hit.end, CHILDREN))
        role = Role.WANTED if is_own else child_role(message, hit.start, hit.end)
        ages += [Age(years, is_own, is_a_childs, role) for years in _ages(message, hit)]
    return ages + [Age(years, False, True) for years in _school_ages(message)]


def _school_ages(message: Message) -> list[int]:
    """The youngest that a pupil of an American grade or an English school year can be."""
    ages = [_KINDERGARTEN_AGE + _grade(hit.text.split()[0]) for hit in message.take_all(_GRADE)]
    if message.has(CHILDREN) or message.has(_AT_SCHOOL):
        ages += [_RECEPTION_AGE + int(hit["form"] or 0) for hit in message.take_all(_SCHOOL_YEAR)]
    return ages


def _grade(word: str) -> int:
    return int(word) if word.isdigit() else ORDINALS.get(word, 0)


def _age_hits(message: Message, has_children: bool) -> list[Span]:
    hits = []
    for hit in message.find(_YEARS_OLD):
        if hit.text.endswith("years") and not has_children:
            continue
        message.take(hit.start, hit.end)
        if not message.follows(hit.start, _NOT_A_PERSON):
            hits.append(hit)
    for hit in message.find(_IS_AGED):
        name = hit["name"]
        if name and (is_english(name) or not (has_children or message.is_capitalised(hit.start) or hit.start == 1)):
            continue
        if hit.text.startswith(("were ", "we are ", "we r ")) and hit["ages"].isdigit() and int(hit["ages"]) < 12:
            continue  # A head count.
        if hit["called"] not in ("", "one") and is_english(hit["called"]) and not message.is_capitalised(hit.start + 1):
            continue
        if hit["ages"] != "one" or hit["child"]:
            hits.append(hit)
            soon = _SOON.search(hit.match[0]) and message.precedes(hit.end, _A_BIRTHDAY_MONTH)
            message.take(hit.start, (soon or hit).end)
    for hit in message.find(_IN_BRACKETS):
        if not message.taken[hit.start - 1]:  # After a title, it is a certificate.
            hits.append(hit)
            message.take(hit.start, hit.end)
    hits += message.take_all(_BY_THE_WAY)
    hits += message.take_all(_BIRTHDAY) if has_children or message.has(_FOR_A_BIRTHDAY) else []
    return hits + ([*message.take_all(_BY_THEMSELVES), *_tagged_ages(message)] if has_children else [])


def _tagged_ages(message: Message) -> list[Span]:
    """Figures that count nothing, and that the tagger takes for children: "got the kids this weekend 4 and 10"."""
    hits = [hit for hit in message.find(_FIGURES) if message.tags.chance(Kind.CHILD, hit.start, hit.end) >= SURE]
    hits = [hit for hit in hits if message.words[hit.end] == "and" or _ends_what_is_said(message, hit.end)]
    ages = [hit for hit in hits if message.words[hit.start - 1] not in _COUNTS_THEM]
    for hit in ages:
        message.take(hit.start, hit.end)
    return ages


def _ends_what_is_said(message: Message, end: int) -> bool:
    """In "2 boys aged 9" the 2 does not, though the words after it have been read."""
    return message.ends_clause(end) and not (message.words[end].isalpha() and message.tags.best[end] is Kind.CHILD)


def _ages(message: Message, hit: Span) -> list[int]:
    figures = re.sub(r"\.5| 1/2", "", hit["ages"].replace("one", "1"))
    ages = [int(age) for age in re.findall(r"\d+", figures)]
    # A certificate goes by the age on the day.
    if (soon := _SOON.search(hit.match[0])) and not message.precedes(hit.end, _ON_THE_DAY):
        nearly = -1 if soon.start() > hit.match[0].find(hit["ages"]) else 0
        ages[nearly] = max(0, ages[nearly] - 1)
    # In "two 6 year olds", the first number counts them.
    return ages[1:] if re.fullmatch(r"\d \d\d?", figures) else ages
