"""Whether words about a film are the writer's own plain statement, the only kind that may be stored.

The clause must have one of the shapes below from its first word to its last. Any other shape is not a statement,
so a question, a wish, a condition or somebody else's view needs no rule of its own.
"""

from engine.language.time.date_phrases import MONTH, WEEKDAY
from engine.language.tokens.message import Message, Pattern, phrase

_SENTENCE_ENDS = frozenset(".!?")
_LONGEST_SENTENCE = 60  # Words looked at on either side.

_MARK = r"[^\w\s:]"  # A comma, a dash, a bracket or an emoji. A colon brings in somebody's words.
_INTERJECTION = (
    r"oh|ah|ooh|um|hmm|well|okay|yes|yeah|yep|no|nah|hi|hey|hello|thanks|sorry|btw|fyi|omg|wow|ugh|lol"
    r"|tbh|honestly|please|also|and|but|so|actually|wait|hang on"
)
_COUNT = r"(?:like |about )?(?:\d+|an?|a few|a couple of|several|many|so many|too many|loads of|a (?:million|dozen))"
_WHEN = (
    rf"yesterday|today|earlier|recently|already|before|once|twice|(?:last|this|the other) \w+|(?:on )?{WEEKDAY}"
    rf"|(?:back )?in (?:{MONTH}|\d{{4}})|(?:{_COUNT} )?\w+ ago|{_COUNT} times|(?:at|over) the weekend"
)
_ADVERB = (
    r"really|absolutely|just|totally|also|both|quite|all|actually|so|kinda|already|finally|recently|only"
    r"|definitely|honestly|genuinely|personally|thoroughly|still|always|bloody|fucking"
)
_ADVERBS = rf"(?: (?:{_ADVERB})){{0,3}}"
_COMPANION = r"(?:my |the )?\w+"
_WRITER = rf"(?:i|we|ive|weve|{_COMPANION} and i|me and {_COMPANION}|(?:both|all) of us)(?: (?:have|had))?"
_OPENING = rf"(?: (?:{_INTERJECTION}|{_WHEN}|{_MARK})){{0,4}}"
_JOINT = rf"{_MARK}|and|but|so|because|as(?= (?:i|we|it))|since|though|although"

_NAMES_THE_WRITER = Pattern(
    rf"(?:{_OPENING}|.* (?:{_JOINT}){_OPENING}) (?:{_WRITER}{_ADVERBS}"
    rf"(?: think| thought| found| went and)?|my(?: all time| absolute)?|the last film (?:i|we)){_ADVERBS}"
)
_OMITS_THE_WRITER = Pattern(rf"{_OPENING}(?: have| thought)?{_ADVERBS}")
_REFUSES = Pattern(rf"{_OPENING} (?:not|no|anything (?:but|except)|except|skip)")  # "Not Wicked, seen it"
_STARTS_AS_THE_WRITER = Pattern(rf"(?:{_WRITER}|id)(?: .*)?")
# These put a whole sentence in doubt, or in another's mouth, whichever of its clauses they are in.
_UNASSERTED = phrase(
    r"if(?! (?:possible|you|that|theres?) )|unless|whether|suppose|supposing|imagine|pretend|wish|said|says|wrote"
    r"|writes|told|texted|heard?|reckons?|thinks|you think|according|apparently|supposedly|kidding|joking|jk"
)
_HOPES = phrase(r"hope|hoping|hopefully|maybe|perhaps|bet|expect|will|ill|might")  # In a clause that leads up to it.

_NEXT_REQUEST = (
    r"what\w*|any\w*|something|nothing|more|similar|is there|are there|is the|can|could|got|show|find|give|recommend"
    r"|suggest|want|need|looking|which|where\w*|when\w*|how|now"
)
_ADVERBIAL = (
    rf"{_WHEN}|{_INTERJECTION}|too|again|all|both|though|tho|idc|haha|as well|a lot|loads|(?:so|very|that) much"
    r"|at all|to bits|ever|tonight|overall|from me|for me|in (?:the cinema|imax|3 d|70 mm|35 mm)"
    r"|at (?:the )?(?:cinema|pictures|home)|on (?:tv|netflix|dvd|a plane|the big screen)"
)
_CLAUSE_END = rf"(?:{_JOINT}|:|{_NEXT_REQUEST}|i|im|ive|we|weve|its|it was|which was)(?: .*)?"
_CLOSES = Pattern(rf"(?: (?:{_ADVERBIAL})){{0,4}}(?: {_CLAUSE_END})?")
_CLOSES_AN_OUTING = Pattern(
    rf"(?: (?:{_ADVERBIAL})){{0,4}}"
    r" (?:at(?! the \w+ of )|with|back|[io]n (?:the|a|my|our|\w+ (?:day|night|weekend)))(?: .*)?"
)
_ASKS_SOMETHING_ELSE = Pattern(rf".* (?:{_NEXT_REQUEST}|else|ideas|suggestions|recommendations|should|please)(?: .*)?")
# After a verdict with no subject, any other fragment may name whose it is: "Alien 5 stars - Empire".
_GOES_ON = Pattern(
    rf"(?: (?:{_ADVERBIAL}|{_MARK})){{0,6}}(?: (?:{_NEXT_REQUEST}|and|but|so|i|im|we|it|too|very|way)(?: .*)?)?"
)
_IS_THE_WRITERS = Pattern(rf"{_OPENING}(?: (?:{_WRITER}|im|just|saw|watched)(?: .*)?)?")
_HAS_A_VERB = Pattern(r".* (?:was|is|loved|liked|hated|\d\S*)(?: .*)?")


def is_own_statement(
    message: Message, start: int, end: int, *, continues: int = 0, outing: bool = False, bare: bool = False
) -> bool:
    """Words `start` to `end` are a title with the verb or verdict beside it.

    `continues` is where the writer's last statement ended, as its subject carries over: "I saw X and loved Y".
    An `outing` may go on to say where, and with whom. A `bare` verdict has no verb of the writer's: "X was good".
    """
    first, last = _sentence(message, start, end)
    lead, rest = _words(message, first, start), _words(message, end, last)
    if _UNASSERTED.regex.search(f"{lead}{rest} ") or _HOPES.regex.search(f"{lead} ") or _is_quoted(message, start, end):
        return False
    if bare and not (_NAMES_THE_WRITER.spells(lead) or _GOES_ON.spells(rest) or _HAS_A_VERB.spells(rest)):
        return False
    earlier = _words(message, 1, first)  # So may an earlier sentence: "Empire review. Alien 5 stars".
    if bare and not (continues or _NAMES_THE_WRITER.spells(lead) or _IS_THE_WRITERS.spells(earlier)):
        return False
    if _STARTS_AS_THE_WRITER.spells(message.plain(start, end)):
        lead += " i"
    has_subject = (
        _NAMES_THE_WRITER.spells(lead)
        or _OMITS_THE_WRITER.spells(lead)
        or (first < continues <= start and _OMITS_THE_WRITER.spells(_words(message, continues, start)))
    )
    return (has_subject or (not bare and _REFUSES.spells(lead))) and closes_statement(message, end, outing=outing)


def closes_statement(message: Message, end: int, *, outing: bool = False) -> bool:
    """The clause ends at word `end`, or soon after, and not as a question."""
    _, last = _sentence(message, end, end)
    rest = _words(message, end, last)
    if message.words[last] == "?" and not _ASKS_SOMETHING_ELSE.spells(rest):
        return False
    return _CLOSES.spells(rest) or (outing and _CLOSES_AN_OUTING.spells(rest))


def _sentence(message: Message, start: int, end: int) -> tuple[int, int]:
    """Its first word, and the mark that ends it."""
    first, last = start, end
    while message.words[first - 1] not in _SENTENCE_ENDS and start - first < _LONGEST_SENTENCE:
        first -= 1
    while message.words[last] not in _SENTENCE_ENDS and last - end < _LONGEST_SENTENCE:
        last += 1
    return first, last


def _words(message: Message, start: int, end: int) -> str:
    return "".join(f" {word}" for word in message.words[start:end])


def _is_quoted(message: Message, start: int, end: int) -> bool:
    """Inside quotation marks that hold more than the title."""
    before = message.text[: message.spans[start][0]]
    inside = before.count('"') % 2 or before.count("“") > before.count("”")
    return bool(inside) and not any(mark in message.typed(start, end) for mark in '"”')
