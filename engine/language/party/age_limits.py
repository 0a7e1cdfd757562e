"""Read a limit on the certificate: "nothing above 12A", "U or PG", "no 18s"."""

import re

from engine.domain.request import Wishes
from engine.language.draft import Draft
from engine.language.tokens.message import Message, phrase
from engine.listings.certificates import ADULT_AGE, read_certificate

_RATING = r"(?P<label>u|g|pg(?: (?:- )?13)?|12 ?a?|15 ?a?|16|18|r|nc - 17)"
_AT_MOST = phrase(
    r"(?:(?:no|not|nothing|none)(?: \w+){0,2} (?:above|over|higher than|stronger than|more than|beyond|past)"
    r"|up to|max|maximum|at most|only|rated|cert|certificate|rating|must be|has to be|needs to be)"
    rf"(?: (?:an?|rated|cert)){{0,3}} {_RATING}(?! (?:minutes|hours?|miles?|km|[ap]m|quid|pounds|years|of|people))"
)
_NAMED_RATING = phrase(
    r"(?P<label>u(?= (?:rated|cert|certificate|rating|films?|or pg|/ pg|only))|g(?= rated)|pg(?: (?:- )?13)?|12 a"
    r"|(?:12|15)(?= (?:rated|cert|certificate|rating|or (?:under|below|lower)|and under)))"
    r"(?: (?:rated|cert|certificate|rating|only|max|at most|or (?:under|below|lower|less)|and under))*"
)
_RULED_OUT = phrase(
    r"(?:no|not|nothing|avoid|(?:cant|wont|dont|doesnt) (?:want|like|see|do|watch|get into)|without|too young for"
    r"|not (?:old enough|allowed|ready)(?: for)?)(?: (?:an?|any|anything|rated|cert|thats|with)){0,3} "
    r"(?P<label>12 a|pg(?: -)? 13|15|18|r)(?: (?:s|as|rated|certs?|certificates?|\+|films?))*"
    r"(?! (?:minutes|miles?|km|[ap]m|quid|of|people))"
)


def read_certificate_limit(message: Message, draft: Draft, country: str) -> None:
    ages = []
    for pattern in (_RULED_OUT, _AT_MOST, _NAMED_RATING):
        for hit in message.find(pattern):
            if pattern is _AT_MOST and hit["label"] == "12" and re.match("up to|.* past", hit.text):
                continue  # A time.
            # People use the British and American labels everywhere.
            readings = (read_certificate(hit["label"], board) for board in (country, "GB", "US"))
            if certificate := next(filter(None, readings), None):
                ages.append((certificate.minimum_age - (pattern is _RULED_OUT), pattern))
                message.take(hit.start, hit.end)
    limits = [age for age, pattern in ages if pattern is _RULED_OUT]
    allowed = [age for age, pattern in ages if pattern is not _RULED_OUT]  # "U or PG" allows the higher.
    limits += [max(allowed)] if allowed else []
    if limits and min(limits) < ADULT_AGE:
        draft.wishes.append(Wishes(youngest_age=min(limits)))
