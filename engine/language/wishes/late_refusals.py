"""Refusals that point back at something named earlier: "he wants action but I don't", "so none of that"."""

from engine.language.time.date_phrases import WEEKDAY
from engine.language.tokens.message import Message, Span, phrase

_WHO = r"(?:(?:i|im|id|ive|we|were|he|hes|she|shes|they|theyre|(?:my|our|the) \w+|please)(?: (?:is|am|are))? )"
_STRESS = r"(?:(?:really|just|honestly|absolutely|definitely|actually|so|totally|much|ever|too|very|a bit) )*"
_NOT = r"(?:dont|doesnt|do not|does not|cant|couldnt|wont|didnt|never|isnt|arent|not)"
_LIKING = (
    r"(?:like|want|stand|bear|handle|stomach|face|take|enjoy|fancy|watch|see|cope with|a fan(?: of)?|keen(?: on)?"
    r"|into|in the mood(?: for)?|up (?:for|to)|interested(?: in)?|feeling)(?: to (?:see|watch))?"
)
_LOATHING = (
    r"(?:hates?|hated|loathes?|detests?|(?:terrified|scared|frightened|afraid|sick|tired|bored) of|gone off"
    r"|had enough of)"
)
_IT = r"(?:it|them|that|those|another(?: one)?|any more)"
_FOR_NOW = r"(?:tonight|today|this time|(?:right )?now|any ?more|again|at all|either|at the moment)"
_ENDS = rf"(?: (?:{_FOR_NOW}|please|thanks|lol))*(?= (?:[.,!-]|so|but|something|maybe) )"
_TURN = r"(?:(?:[,.-] )?(?:but|so|and|though|except) |[,.-] )"
_AFTERTHOUGHT = phrase(
    rf"(?:(?!because |since |cos )\w+ ){{0,9}}?{_TURN}{_WHO}?{_STRESS}"
    rf"(?:{_NOT} {_STRESS}{_LIKING} {_IT}{_ENDS}|{_LOATHING} {_IT}{_ENDS}|please dont{_ENDS}|never again"
    rf"|(?<=so )no{_ENDS}"
    rf"|(?:not|none of|no more of|anything but|anywhere but) (?:that|those|them|there)(?: one)?(?: again)?{_ENDS}"
    r"|(?:rather|prefer to) (?:watch|see|go|try) (?:any|some)\w+ else|(?:somewhere|anywhere) else(?= please| this))"
    rf"|(?:, )?(?:then )?(?:forget it|count me out|(?:im|were) not (?:coming|going|interested)){_ENDS}"
    # With no pronoun to go by, it has to follow closely.
    rf"|(?:\w+ ){{0,2}}?{_TURN}(?:{_WHO}{_STRESS}{_NOT}(?: {_STRESS}{_LIKING})?{_ENDS}"
    rf"|not so much{_ENDS}|not {_FOR_NOW}(?! (?:, )?(?:maybe )?(?:tomorrow|{WEEKDAY}) ))"
)


def late_refusal(message: Message, end: int, next_start: int) -> Span | None:
    """The refusal of the thing that ends at `end`. One beyond `next_start` is of the next thing."""
    hit = message.precedes(end, _AFTERTHOUGHT)
    return hit if hit and hit.end <= next_start else None
