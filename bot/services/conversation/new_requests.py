"""Tells a new request from the answer to a question that the bot has just asked."""

import re

from bot.messages.event import Trigger
from bot.services.conversation.understanding import read_message
from bot.services.turn import Turn
from engine.domain.request import Wishes
from engine.language.change import Intent

_ON_ITS_OWN = re.compile(r"\W*(what['’]?s on|what is on|anything (good )?on|find (me|us) )", re.I)
_COULD_BE_A_REMARK = (Intent.ASK, Intent.COMPARE, Intent.TASTE)  # "What a score", "better than the first".
_QUESTION = re.compile(r"\?|^\W*(is|are|was|does|did|will|would|who|which|when|how|what(?! an?\b))\b", re.I)
_OPENING = re.compile(
    r"\W*(something|anything|any|show me|(i|we) (want|fancy|need)|(i|we)['’]?d like|looking for|recommend|what about"
    r"|how about|is there|are there|can you)\b",
    re.I,
)


def is_new_request(turn: Turn) -> bool:
    """Only what is plainly one, or a refusal: "so funny, the best I've seen tonight" is neither."""
    if turn.event.trigger is not Trigger.TEXT:
        return False
    text = turn.event.text
    change = read_message(turn, text)
    if change.intent in _COULD_BE_A_REMARK:
        return bool(_QUESTION.search(text))
    if change.intent is not Intent.RECOMMEND or _ON_ITS_OWN.match(text):
        return True
    if _OPENING.match(text):
        return not change.is_empty
    known = change.place and (change.place in turn.preferences.places or turn.snapshot.gazetteer.find(change.place))
    return bool(known and (change.window or change.wishes != Wishes()))


def may_be_a_request(turn: Turn) -> bool:
    """For a line that made no sense as an answer."""
    return is_new_request(turn) or (
        turn.event.trigger is Trigger.TEXT and not read_message(turn, turn.event.text).is_empty
    )
