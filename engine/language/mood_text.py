"""The words that are left to be read for mood."""

import re
from itertools import groupby

from engine.language.tokens.message import Message
from engine.language.wishes.lexicon import SENSITIVE

_SOFTENER = re.compile(r" ?\b(?:lol|lmao)\b", re.IGNORECASE)  # "Hate my life lol" is not amusement.
_ENDS_A_CLAUSE = frozenset(".,!?-")


def mood_text(message: Message, *, whole: bool) -> str:
    """The `whole` message if nothing else was read in it, or else the words that tell of the writer's feelings."""
    text = message.text.strip() if whole else ", ".join(_feelings(message) or _disclosure(message))
    return _SOFTENER.sub("", text).strip() or text


def _feelings(message: Message) -> list[str]:
    def is_felt(index: int) -> bool:
        is_an_emoji = not message.words[index].isascii() and message.is_break(index)
        return not message.taken[index] and (is_an_emoji or message.tags.is_felt(index))

    runs = (list(run) for felt, run in groupby(range(1, len(message.words) - 1), is_felt) if felt)
    return [message.typed(run[0], run[-1] + 1) for run in runs]


def _disclosure(message: Message) -> list[str]:
    """ "My dad died" names no feeling, and tells of one."""
    if not any(map(message.tags.has, SENSITIVE)):
        return []
    indexes = range(1, len(message.words) - 1)
    clauses = (list(run) for ends, run in groupby(indexes, lambda at: message.words[at] in _ENDS_A_CLAUSE) if not ends)
    return [message.typed(run[0], run[-1] + 1) for run in clauses if message.is_free(run[0], run[-1] + 1)]
