"""Tell the story of someone's day from their request: "walked home in the rain" is no way to the cinema."""

from engine.language.tokens.english import word_set
from engine.language.tokens.message import Message

_PAST = word_set("""had was been woke woken spent worked did went lost failed passed died broke dumped since slept
    cried started happened found told said came left missed fired quit argued stayed made took felt argument fight
    row fell promoted survived drove walked cycled ran buried cancelled""")
_FEELING = word_set("""feel feels feeling im am such tired exhausted knackered shattered stressed sad bored angry
    anxious low down miserable lonely upset fed annoyed gutted sick""")
_ASKING = word_set("""want wants wanna fancy need needs see watch catch film films cinema something anything whats
    showing showings free available off go going looking thinking hoping wondering maybe please so any can could how
    lets but prefer ideally somewhere taking bringing near tickets like planning keen recommend find actually
    instead make playing starting starts leave later""")
_WHEREABOUTS = word_set("in at over near around round staying")


def is_story(message: Message, start: int) -> bool:
    """The clause so far tells what happened or how someone feels, and has not turned to asking since."""
    return _tone(message, start) in ("past", "feeling")


def is_recalled(message: Message, start: int) -> bool:
    """The clause tells what happened. "I'm with my mum" and "I'm driving" do not."""
    return _tone(message, start) == "past"


def _tone(message: Message, start: int) -> str:
    for index in range(start - 1, max(start - 10, 0), -1):
        word = message.words[index]
        if message.is_break(index):
            break
        if word in _ASKING or message.plain(index, index + 2) in ("was thinking", "got the", "been wanting"):
            return "asking"
        spent = (
            message.plain(index, index + 2) in ("day at", "day with", "week at") and message.words[index - 3] != "for"
        )
        if word in _PAST or spent:
            return "past"
        if word in _FEELING and not (word in ("im", "am") and message.words[index + 1] in _WHEREABOUTS):
            return "feeling"
    return ""
