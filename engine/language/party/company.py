"""Read which adults are coming along."""

from engine.domain.people import Company
from engine.domain.request import Wishes
from engine.language.draft import Draft
from engine.language.party.children_not_coming import ALONE, PARTNER, adults_only
from engine.language.tokens.message import Lexicon, Message, ending
from engine.language.tokens.narrative import is_recalled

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
        if not message.follows(hit.start, _FALLING_OUT) and not is_recalled(message, hit.start):
            draft.wishes.append(Wishes(company=company))
            message.take(hit.start, hit.end)
