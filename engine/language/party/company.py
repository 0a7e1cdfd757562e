"""Read who is coming along."""

from engine.domain.people import Company
from engine.domain.request import Wishes
from engine.language.draft import Draft
from engine.language.roles import role_chances
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import LIKELY, POSSIBLE, SURE
from engine.language.tokens.message import Lexicon, Message, Span, ending, phrase

ALONE = (
    r"(?:by|on) my ?(?:self|own|tod|lonesome|ones)|(?:going|go|coming|ill be) alone|solo(?! parent)|me time"
    r"|(?:just|only) (?:for )?(?:me|myself)(?! (?:and|with|plus|\+|, my|, \d) )|(?<=[.,] )alone(?= [.,])"
)
PARTNER = r"wife|husband|partner|girlfriend|boyfriend|gf|bf|fiancee?|missus|hubby|other half|date|spouse"
_ADULTS_ONLY = phrase(
    rf"{ALONE}|(?:just|only) (?:me and (?:my|the) (?:{PARTNER})|(?:my|the) (?:{PARTNER}) and (?:me|i))"
    r"|(?:got|have|booked|found|sorted) (?:an?|the) (?:baby ?)?sitter"
)
_DENIED = ending(r"(?:not|cant|dont|havent|wont|never|no longer)(?: \w+){0,2}|is it")
_BROUGHT = phrase(
    r"(?:(?<!dead )with|taking|take|bringing|bring|treating|(?<!sitter )for|me and|plus)(?: (?:the|my|our|an?|both"
    r"|all|\d))*"
    r" (?:them|him|her|kids?|child|sons?|daughters?|twins|boys?|girls?|little|baby|toddler|teen\w*|niece|nephew"
    r"|grand(?:k|s|d|c)\w+|youngest|eldest|oldest|\d\d? (?:years|yo|months?))|(?:is|are|hes|shes|theyre) coming"
    r"|wants? to come"
)
_NOT_COMING = 0.7  # How sure the tagger must be before an age limit is dropped.
_FRIENDS = (
    r"friends?|mates?|pals?|bestie|buddy|buddies|colleagues?|(?:flat|house|room) ?mates?|lads|girls|guys|gang|boys"
)
_FAMILY = (
    r"family(?! films?| friendly)|fam|mum|dad|mother|father|parents|folks|sister|brother|nan|nana|gran|granny|grandma"
    r"|grandad|grandpa|grandmother|grandfather|grandparents|in laws|aunt|auntie|uncle|cousins?"
)


def _along(who: str) -> str:
    whose = r"(?:(?:my|the|a|an|some|our|a few|a couple of|\d|best|old|whole|elderly|work) ){0,3}"
    return rf"(?:with|taking|take|bringing|me and|treating|for) {whose}(?:{who})|{whose}(?:{who}) and (?:i|me)"


_COMPANY = Lexicon(
    {
        rf"(?:first|second|third|1 st|2 nd|3 rd|on a|for a|got a|have a|hot|blind) date(?: night)?|date (?:night|film)"
        rf"|{_along(PARTNER)}|our anniversary": Company.PARTNER,
        rf"{_along(_FRIENDS)}|(?:girls|lads|boys) night(?: out)?|group of (?:us|friends|mates)": Company.FRIENDS,
        rf"{_along(_FAMILY)}|family (?:outing|trip|night|day out)|whole family": Company.FAMILY,
        ALONE: Company.ALONE,
    }
)
_FALLING_OUT = ending(r"fight|row|argument|argued|up|out|fighting|arguing|angry|annoyed|cross|upset|furious|sorry|call")


def read_company(message: Message, draft: Draft) -> None:
    for hit, company in _COMPANY.find(message):
        if company is Company.ALONE and not adults_only(message):
            continue
        if not message.follows(hit.start, _FALLING_OUT) and not message.tags.is_felt(hit.start):
            draft.wishes.append(Wishes(company=company))
            message.take(hit.start, hit.end)


def adults_only(message: Message) -> Span | None:
    said = (hit for hit in message.find(_ADULTS_ONLY) if not message.follows(hit.start, _DENIED))
    return next((hit for hit in said if not message.has(_BROUGHT)), None)


def child_role(message: Message, start: int, end: int) -> Role:
    """WANTED if they are coming, REFUSED if they are said not to be, or MENTIONED. In doubt they are coming."""
    tags = message.tags
    if tags.chance(Kind.DESCRIPTION, start, end) >= SURE and "for" not in message.words[max(0, start - 3) : end]:
        return Role.MENTIONED  # "Nothing where a child dies"
    if tags.chance(Kind.FEELING, start, end) >= SURE and adults_only(message):
        return Role.MENTIONED  # "The kids have worn me out, so something by myself"
    chances = role_chances(message, Kind.CHILD, start, end)
    if tags.peak(Kind.CHILD, start, end) < LIKELY or chances[Role.WANTED] >= POSSIBLE:
        return Role.WANTED
    is_own = message.words[start - 1] in ("my", "our") and message.words[start].isdigit()
    if is_own and chances[Role.MENTIONED] > chances[Role.REFUSED]:
        return Role.WANTED  # "My 7 year old was terrified last time"
    return Role.REFUSED if chances[Role.REFUSED] >= _NOT_COMING else Role.MENTIONED
