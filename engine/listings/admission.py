"""Who may attend a showing. Each function takes one line as `plain_line` gives it."""

import re

from engine.domain.programme import Audience
from engine.text.languages import ANY_LANGUAGE

_AUDIENCES = {
    Audience.BABIES: r"\b(?:parents?|carers?|mums?|grown ?ups?) (?:&|and|\+|with) bab(?:y|ies)|with (?:your )?baby\b"
    r"|\bbaby (?:club|screening|cinema)|bring your baby|babes in arms|cinebabies|^newbies|^(?:big|electric) scream",
    Audience.TODDLERS: r"\btoddlers?\b|\bpre ?school",
    Audience.CHILDREN: r"unaccompanied adults|adults (?:without a child|must be accompanied)",
    Audience.MEMBERS: r"(?<!\d )\bmembers? (?:only|exclusive|preview|screening)|for members only|unlimited screening",
    Audience.SENIORS: r"\bseniors?\b(?! (?:curator|lecturer|programmer|ticket|price|discount))|^silver cinema"
    r"|\bover (?:55|60|65)s (?:only|screening|club)",
    Audience.DOGS: r"\bdog (?:friendly|owners)",
    Audience.SCHOOLS: r"\bschools? (?:screening|only|show)|^schools?$",
}
_OPEN_TO_ALL = re.compile(
    r"(?:^|[,.;:(] ?|\b(?:but|and) )(?:every(?:one|body)|any(?:one|body)|all|non members)"
    r"(?: is| are)?(?: also)? welcome"
    r"|(?<!not )open to (?:all|everyone|the public)\b(?! (?!and\b|but\b|ages\b)\w)"
)
_NOT_A_RULE = re.compile(r"\b(?:not|no longer|isnt) (?:an? |just |only |for )*[\w&+ ]{1,30}? (?:only|screening)\b")
_AGE_RULE = re.compile(
    r"\bover (1[2-9]|21)s?\b|\b(1[2-9]|21)(?: ?\+(?! ?\w*\d)|s only| (?:and|&|or) (?:over|older|above))"
    r"|\bno (?:\w+ )?under (1[2-9]|21)s?\b|\bunder (1[2-9]|21)s? (?:are |will )?not (?:be )?(?:admitted|allowed)"
)
_ADULTS_ONLY = re.compile(r"\badults? only|\bno (?:children|kids|minors)\b(?! under)|\bchild free")

# Groups cannot be listed, so a condition is known by its grammar. What is listed is what else fits that grammar.
_SHOWING = r"(?:screening|showing)s?"
_END = r"(?=$| ?[:;,.!()])"
_WORDS = r"((?:[\w&+/]+ ){0,3}[\w&+/]+)"
_NAMES_A_GROUP = [
    re.compile(pattern)
    for pattern in (
        rf"\b{_WORDS} only(?: (?:{_SHOWING}|session|performance|event|night|please))?{_END}",
        rf"\b(?:{_SHOWING}(?: is)?|only|exclusively|reserved|strictly) for {_WORDS}",
        rf"\b(?:only open|open only|restricted|exclusive|(?:entry|admission)(?: is)? limited) to {_WORDS}",
        rf"\bonly {_WORDS} (?:may|can) (?:attend|come|enter|book)",
        rf"\bonly {_WORDS} (?:admitted|allowed)",
        rf"\b(?:you|attendees|guests|everyone|all) must be an? {_WORDS}",
    )
]
# Anything may stand before "screening": a room, a sponsor, a typo. So there the word must also be one for people.
_KIND_OF_SHOWING = re.compile(rf"(?:\bthis is an? |^){_WORDS} {_SHOWING}(?: of)?{_END}")
_PEOPLE = re.compile(
    r"(?:\w{2,}[^\Wsui]s|\w+(?:ist|ian|holder|goer|keeper|worker)|\w*(?:women|woman|folk|people)|men|\d\d\+|\d\ds?"
    r"|staff|crew|press|industry|trade|alumni|student|veteran|resident|patron|donor|volunteer|employee|teacher|carer"
    r"|parent|pensioner|refugee|youth|teen|military|private|vip|sober|nude|naked|lgbt[\w+]*)$"
)
_ENTRY_RULE = re.compile(
    r"\bby invitation|\bnot open to the (?:general )?public|\bclosed to the public|\bprivate (?:hire|event|booking)"
    r"|\b(?:membership|invitation|accreditation|nudity|proof of (?!age|purchase|booking)\w+)"
    r"(?: is)? (?:required|needed)"
    r"|\bclothing optional|\bno (?:men|women) (?:admitted|allowed)"
)
# The last word before "screening" or "only" that tells of its time, format, occasion or tickets, or of an age.
_NOT_A_GROUP = re.compile(
    rf"(?:.* )?(?:{ANY_LANGUAGE}|\d.*|\w{{3,}}ed|\w*(?:days?|night|time|week|month|year)(?:s|ly|end)?"
    r"|the|this|these|that|an?|all|any|each|every(?:one|body)?|our|now|one|two|off|also|first|second|third|last|final|next"
    r"|morning|afternoon|evening|matinee|early|late|daily|annual|season(?:al)?|spring|summer|autumn|winter|term|eve"
    r"|christmas|xmas|festive|easter|halloween|valentines?|anniversary|centenary|memorial|tribute"
    r"|opening|closing"
    r"|special|preview|advance|sneak|premiere|gala|encore|extra|additional|repeat|rare|exclusive|secret|surprise|mystery"
    r"|regular|standard|normal|public|open|general|free|charity|benefit|fundrais(?:ing|er)|community|festival|club|fan"
    r"|outdoor|indoor|air|rooftop|garden|studio|drive in|pop up|immersive|interactive|live|along|singalong|party|quiz"
    r"|film|movie|cinema|screen|feature|bill|marathon|shorts|documentary|classics?|cult|archive|retro|silent|horror|comedy"
    r"|awards?|oscars?|digital|print|imax|dolby|atmos|screenx|hfr|dcp|release|cut|language|audio"
    r"|q ?& ?a|intro|subtitles?|subs|captions?|hoh|hearing|bsl|accessible|access|ad|sensory"
    r"|(?:autism|sensory|dementia|baby|family|child|kid|wheelchair|deaf) friendly"
    r"|\w+(?:ity|ness|ment|tion|sion)|famil(?:y|ies)|kids?|childrens?|adults?|over|ages"
    r"|cash|cards?|payments?|contactless|online|door|office|bookings?|tickets?|sales|returns|room|seat(?:s|ing)?|stalls"
    r"|stairs|steps|drinks?|snacks|food|water|bar|ups?|eyes|if|and|not)"
)
_OF_A_GROUP = re.compile(r"(?:(?:the|our|all) )?((?:(?!(?:at|in|on|of|with|who|and|only|is|are|will)\b)[\w&+/]+ ?)*)")
_NOT_ABOUT_ENTRY = re.compile(
    r"\b(?:seats?|seating|spaces?|rows?|parking|discounts?|concessions?|prices?|offer|bar|lift|toilets?|headsets?)\b|[£$€]"
)


def plain_line(line: str) -> str:
    """In lower case, with a space for each hyphen and no apostrophes. A dash between spaces ends a clause."""
    clauses = re.sub(r"\s[-–—]\s", ": ", line.lower().strip())
    return re.sub("['’]", "", " ".join(re.split(r"[\s_-]+", clauses)))


def audience_of(text: str) -> Audience | None:
    if _OPEN_TO_ALL.search(text):
        return None
    text = _NOT_A_RULE.sub("", text)
    known = (audience for audience, pattern in _AUDIENCES.items() if re.search(pattern, text))
    return next(known, None) or (Audience.OTHER if has_entry_condition(text) else None)


def has_entry_condition(text: str) -> bool:
    """Whether the wording keeps the showing for some group, as "Xs screening", "X only" and "restricted to X" do."""
    clauses = [clause.strip() for clause in re.split(r"[.;:!(]", text) if not _NOT_ABOUT_ENTRY.search(clause)]
    named = (found[1] for clause in clauses for pattern in _NAMES_A_GROUP for found in pattern.finditer(clause))
    kinds = (found[1] for clause in clauses for found in _KIND_OF_SHOWING.finditer(clause))
    people = (kind for kind in kinds if _PEOPLE.match(kind.rpartition(" ")[2]))
    return any(map(_ENTRY_RULE.search, clauses)) or any(map(_is_group, (*named, *people)))


def minimum_age_of(text: str) -> int:
    if rule := _AGE_RULE.search(text):
        return int(next(filter(None, rule.groups())))
    return 18 if _ADULTS_ONLY.search(_NOT_A_RULE.sub("", text)) else 0


def _is_group(words: str) -> bool:
    if age := re.search(r"\b(?:over (\d\d)s?|(\d\d)\+)", words):
        return int(age[1] or age[2]) > 21
    phrase = _OF_A_GROUP.match(words)
    head = phrase[1].strip() if phrase else ""
    return bool(head) and not _NOT_A_GROUP.fullmatch(head)
