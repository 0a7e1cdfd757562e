"""What is meant by a mention: the tagger's view, weighed with the plainest cues beside a time or a child.

"After 8" and "with my son" should not hang on what else a message says. Whether a film or a kind of film is wanted
is left to the tagger alone.
"""

from itertools import takewhile

from engine.language.tagger.labels import Kind, Role
from engine.language.tokens.english import FUNCTION_WORDS, NEGATIVE, WORD_LISTS, word_set
from engine.language.tokens.message import Message, ending, phrase
from engine.mood.vader import valence
from engine.text.negations import NEGATIONS

STRONG, WEAK = 60.0, 6.0  # How many times likelier a cue makes a role.
_FLOOR = 0.005  # The tagger is surer than it is right.

_TIME = r"(?: (?:about|around|like|say|maybe|roughly|at least|the))*"
_ENDS = r"(?:finish\w*|end|ends|ending|over|done|home|back|out|leave|bed)"
_NOT = rf"{NEGATIVE}(?: (?!mind|care|know|so |but |and )[a-z]+){{0,4}}"
# The first that matches counts.
_BOUND_BEFORE = {
    ending(
        rf"(?:{_NOT} (?:{_ENDS}|stay)(?: [a-z]+)? (?:after|past|later than)|{_ENDS} no later than){_TIME}"
    ): Role.END,
    ending(
        rf"(?<!ill be )(?<!will be )(?<!should be ){_ENDS}(?: (?!start)[a-z]+){{0,2}} (?:by|before){_TIME}"
    ): Role.END,
    ending(rf"(?:{_NOT} (?:before|earlier than|sooner than)|(?:not|wont be) free until){_TIME}"): Role.EARLIEST,
    ending(
        rf"(?:(?:no|not|nothing|cant)(?: do| be| that| films)?(?: start\w*)? (?:after|past|later than)){_TIME}"
    ): Role.LATEST,
    ending(rf"{_NOT} before \S+ n?or after{_TIME}"): Role.LATEST,
    ending(rf"{_NOT} after \S+ n?or before{_TIME}"): Role.EARLIEST,
    ending(r"any(?: \w+){1,3} (?:but|except|apart from|other than)"): Role.REFUSED,
    ending(rf"(?:free|got|have|stay)(?: now)? until{_TIME}"): Role.END,
    ending(rf"(?:was|were) thinking(?: of)?{_TIME}"): Role.WANTED,
    ending(rf"(?:after|between|free from){_TIME}"): Role.EARLIEST,
}
_BOUND_AFTER = {
    phrase(r"onwards?|or later|or after|(?:at the )?earliest"): Role.EARLIEST,
    phrase(r"or earlier|or before"): Role.LATEST,
}
_A_LATEST_START = ending(rf"(?:before|by){_TIME}")
_OVERRULES = phrase(r"(?:is|s|are) (?:way )?(?:too|no good|out)|no good")  # "After 9 is too late"
_BROUGHT = ending(r"(?:(?<!work )with|taking|bringing|me and)(?: (?:my|our|the|an?|\d))*")
_ELSEWHERE = phrase(r"(?:is|are) (?:at|with|staying) (?!home)(?!(?:\S+ ){1,3}until)\w+")
# The child is with the writer, or the outing waits for them: "is at school, so after 4".
_JOINS_THE_PARTY = phrase(
    r"(?:is|are) (?:(?:\w+ing )?with (?:me|us)|at \w+ (?:, )?so (?:\w+ )?(?:after|from|not before))"
)
_TURNS = NEGATIONS | word_set("but than instead except over out off enough rather too away busy forget skip less")
_OF_A_PLAN = word_set("my his her he she they is are was were has have had until for before")
_ASKING = FUNCTION_WORDS - _OF_A_PLAN | word_set(WORD_LISTS["asking"])
_LEADS_TO_A_TIME = word_set("at on after before around by from")
_REACH, _NEARBY = 12, 4  # Words.


def role_chances(message: Message, kind: Kind, start: int, end: int) -> dict[Role, float]:
    cues = {Kind.TIME: _time_cues, Kind.CHILD: _child_cues}.get(kind)
    weights = cues(message, start, end) if cues else {}
    chances = message.tags.role_chances(kind, start, end)
    odds = {role: (chance + _FLOOR) * weights.get(role, 1) for role, chance in chances.items()}
    return {role: odd / sum(odds.values()) for role, odd in odds.items()}


def role_of(message: Message, kind: Kind, start: int, end: int) -> Role:
    chances = role_chances(message, kind, start, end)
    return max(chances, key=chances.__getitem__)


def is_negated(message: Message, start: int) -> bool:
    """Its clause has a negation shortly before it."""
    before = takewhile(str.isalnum, reversed(message.words[max(1, start - _REACH // 2) : start]))
    return not NEGATIONS.isdisjoint(before)


def time_chance(message: Message, start: int, end: int) -> float:
    """Words that spell a time, and fill a clause by themselves, are one."""
    start_of_clause = start - (message.words[start - 1] in _LEADS_TO_A_TIME)
    is_alone = message.stands_alone(start_of_clause, end) and message.tags.best[end - 1] in (Kind.NOTHING, Kind.TIME)
    is_led_to = start_of_clause < start or not message.taken[start - 1]
    return (
        1
        if (is_alone and is_led_to) or len(message.words) == end - start_of_clause + 2
        else message.tags.peak(Kind.TIME, start, end)
    )


def _child_cues(message: Message, start: int, end: int) -> dict[Role, float]:
    if message.follows(start, _BROUGHT) or message.precedes(end, _JOINS_THE_PARTY):
        return {Role.WANTED: STRONG}
    if not (elsewhere := message.precedes(end, _ELSEWHERE)):
        return {}
    is_the_last_word = (
        elsewhere.end >= len(message.words) - 2 and message.words[elsewhere.end - 1] not in FUNCTION_WORDS
    )
    return {Role.REFUSED: STRONG if is_the_last_word else WEAK}


def _time_cues(message: Message, start: int, end: int) -> dict[Role, float]:
    if message.precedes(end, _OVERRULES):
        return {}
    for pattern, role in _BOUND_AFTER.items():
        if message.precedes(end, pattern):
            return {role: STRONG}
    for pattern, role in _BOUND_BEFORE.items():
        if message.follows(start, pattern):
            return {role: STRONG}
    if message.follows(start, _A_LATEST_START):
        return {Role.LATEST: WEAK * (1 + _is_plain(message, start - 1))}
    if message.words[start - 1] in ("from", "to", "-", "and", "not") or message.words[end] in ("until", "to", "-"):
        return {}
    is_plain = _is_plain(message, start) and not _is_negative(message, start, end)
    is_terse = message.ends_clause(end) or message.tags.best[end] is not Kind.NOTHING
    return {Role.WANTED: STRONG if is_plain and is_terse else 2}


def _is_plain(message: Message, start: int) -> bool:
    """The clause so far has only words of asking, wishes, names and times."""
    for at in range(start - 1, max(0, start - _REACH), -1):
        if not message.words[at][0].isalnum() or message.words[at] == "so":
            break
        if message.words[at] not in _ASKING and message.tags.best[at] in (Kind.NOTHING, Kind.FEELING, Kind.CHILD):
            return False
    return True


def _is_negative(message: Message, start: int, end: int) -> bool:
    """Some word nearby, other than those of a feeling or a description, could turn the meaning."""
    around = (*range(max(1, start - _NEARBY), start), *range(end, min(len(message.words), end + _NEARBY)))
    return any(
        message.words[at] in _TURNS or (valence(message.words[at]) < 0 and message.tags.best[at] is Kind.NOTHING)
        for at in around
    )
