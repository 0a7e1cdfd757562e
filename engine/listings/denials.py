"""Finds what a line says that a showing does not have."""

import re

_FEATURE = (
    r"(?:wheelchair|subtitle|caption|audio descri|hard of hearing|relaxed|dubbed)\w*|\b(?:hoh|sdh|ad|subs|[23]d|imax)\b"
)
_NOT = r"(?:no|not|non|without|never|neither|nor|(?:is|are|wo|ca|do|does|has)nt|cannot|unable to|lacks?)"
_CLAUSE = r"(?:(?!\b(?:but|however|although)\b|(?<!shown )(?<!screened )\bwith\b)[^,.;|:!()])"
_DENIALS = (
    # "no subtitles, captions or audio description"; "not suitable for wheelchair users"
    rf"\b(?:{_NOT}|unsuitable|inaccessible|unavailable)\b:? ?{_CLAUSE}{{0,40}}?(?:{_FEATURE})"
    rf"(?:[\w ,/]{{0,60}}? n?or [\w ]+|(?:{_CLAUSE}{{0,20}}?(?:{_FEATURE}))*)",
    # "wheelchair: no"; "captions (none)"
    rf"(?:{_FEATURE})[\w ]{{0,20}}?[ :=(?]+(?:no|none|n|false|0|n/a|tbc|✗|❌)(?=$| ?[,.;|)!])",
    # "captions and audio description are not available"; "wheelchair lift out of order"
    rf"(?:{_FEATURE})[\w &/]{{0,40}}?[ :=(]+(?:unavailable|inaccessible|out of (?:order|service)|broken|cancell?ed"
    r"|sold out|(?:not|no longer|isnt|arent|wont|cannot|cant) (?:\w+ ){0,2}?"
    r"(?:available|accessible|possible|provided|offered|working|shown|included|supported|accommodated))",
    # A warning is kept unless it is plainly withdrawn.
    r"\b(?:no|not|without)(?: (?:have|contains?|any))* (?:flashing|strob)\w*(?:[\w ]* or [\w ]+)?",
)
_DENIAL = re.compile("|".join(_DENIALS))


def split_denials(text: str) -> tuple[str, list[str]]:
    """What is left of a line in lower case without its denials, and the denials."""
    return _DENIAL.sub("", text), _DENIAL.findall(text)
