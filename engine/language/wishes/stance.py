"""Whether a thing that a message mentions is wanted, refused or merely allowed."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.domain.mood import Aim
from engine.domain.request import Wishes
from engine.language.tokens.message import Message, Pattern, Span, ending, phrase
from engine.language.wishes.cues import ALLOW, ALLOW_AFTER, AVOID, AVOID_AFTER, DOUBT, NOUN, WANT
from engine.language.wishes.late_refusals import late_refusal
from engine.language.wishes.polarity import refusal_after, refusal_before


class Stance(Enum):
    WANT = auto()
    AVOID = auto()
    ALLOW = auto()


@dataclass(frozen=True, slots=True)
class Meaning:
    """What a mention asks for when it is wanted, and when it is refused."""

    want: Wishes = Wishes()
    avoid: Wishes = Wishes()
    aim: Aim | None = None
    aim_if_avoided: Aim | None = None
    indirect: bool = False  # Only hints at a genre, so "scary but not gory" is still a wish for horror.
    needs_cue: bool = False  # The word has other uses: "sad", "family", "French".


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    meaning: Meaning


_ALSO = r"(?: (?:any|anything|too|very|the|a|an|with|by|about|in|at|loads of|lots of|much|thats|that is))*"
_LISTED = Pattern(rf"{NOUN}(?:(?:, )?(?:or|nor){_ALSO}(?: something)?|and(?: any| anything)?|/)")
_SO_IS = Pattern(r"(?:\w+ ){0,3}(?:, |and )?(?:so|neither) (?:is|are)")
_CORRECTION = phrase(
    r"(?:[,.-] )?(?:no (?:, )?(?:wait|sorry)|(?:wait|actually) (?:, )?no|(?:sorry |no )?i mean(?= (?!it))"
    r"|(?:actually )?(?:make|scrap|scratch) that|but actually|on second thoughts?)"
    r"(?! (?:at |around |after )?\d)(?= (?:, )?(?:(?:lets (?:do|go for|see)|maybe|id like) )?(?:an?|some\w+) )"
)
_ALL_THE_SAME = phrase(r"(?:is|are|isnt|arent) (?:\w+ ){1,3}(?:, )?but (?:i|we) (?:love|like|want) (?:it|them|one)")
_ASKED_FOR = ending("something|maybe|wants?|fancy|any?|a")
_COMMA = Pattern(rf"{NOUN},")
_CLOSES_A_WISH = phrase(
    rf"{NOUN}(?:please|instead|maybe|only|ideally|preferably|would|sounds|is good|(?:is )?more my|if)"
)


def continues_list(message: Message, previous_end: int, start: int) -> bool:
    gap = message.plain(previous_end, start) if 0 <= start - previous_end <= 6 else "."
    return gap in ("", "but") or _LISTED.spells(gap) or _COMMA.spells(gap)


def is_refused(message: Message, start: int, end: int) -> bool:
    stated = refusal(message, start) or message.precedes(end, AVOID_AFTER)
    return bool(stated or refusal_before(message, start) or refusal_after(message, end))


def refusal(message: Message, start: int) -> Span | None:
    return None if message.follows(start, WANT) else message.follows(start, AVOID)


def is_retracted(message: Message, mention: Mention) -> bool:
    """In "a comedy, no wait, a thriller", the comedy is neither wanted nor refused."""
    correction = message.precedes(mention.end, _CORRECTION)
    if correction and not mention.meaning.want.access and not refusal(message, mention.start):
        message.take(correction.start, correction.end)
        return True
    return False


def stances(message: Message, mentions: list[Mention]) -> list[Stance | None]:
    """The stance on each mention, given in order, or None where no words give one. Takes the words that do."""
    starts = [*(mention.start for mention in mentions), len(message.words)]
    said = [_stated(message, mention, next_start) for mention, next_start in zip(mentions, starts[1:], strict=True)]
    joined = [_joined(message, mentions, index) for index in range(len(mentions))]
    result = [stance for stance, _ in said]
    for index in range(1, len(mentions)):  # "no horror or musicals"
        gap = message.plain(mentions[index - 1].end, mentions[index].start)
        echoes = _SO_IS.spells(gap)
        if gap in ("over", "beats") and result[index] is None:  # "Comedy over horror"
            result[index] = Stance.AVOID
        if result[index] is None and (echoes or (joined[index] and not said[index - 1][1])):
            result[index] = result[index - 1]
    for index in range(len(mentions) - 1, 0, -1):  # "horror and musicals are fine"
        is_asked_for = message.follows(mentions[index - 1].start, _ASKED_FOR)
        if joined[index] and result[index - 1] is None and said[index][1] and not is_asked_for:
            result[index - 1], said[index - 1] = result[index], said[index]
    return result


def _stated(message: Message, mention: Mention, next_start: int) -> tuple[Stance | None, bool]:
    """The stance, and whether it comes after the mention."""
    if message.precedes(mention.end, _ALL_THE_SAME):
        return Stance.WANT, True
    if not mention.meaning.want.access and (later := late_refusal(message, mention.end, next_start)):
        message.take(mention.end, later.end)
        return Stance.AVOID, True
    for pattern, stance in ((WANT, Stance.WANT), (ALLOW, Stance.ALLOW), (AVOID, Stance.AVOID)):
        cue = message.follows(mention.start, pattern)
        if cue and stance is Stance.ALLOW and (doubt := message.follows(cue.start, DOUBT)):
            cue, stance = doubt, Stance.AVOID
        if cue and not (message.taken[cue.start] and stance is Stance.AVOID):
            message.take(cue.start, mention.start)
            return stance, False
    for pattern, stance in ((AVOID_AFTER, Stance.AVOID), (ALLOW_AFTER, Stance.ALLOW)):
        if cue := message.precedes(mention.end, pattern):
            message.take(mention.end, cue.end)
            is_a_wish = stance is Stance.ALLOW and message.words[mention.start - 1] == "any"  # "Any comedy is fine"
            return Stance.WANT if is_a_wish else stance, True
    # Only plain words may drop a need: "my hearing aids are useless" does not.
    span = refusal_before(message, mention.start) or refusal_after(message, mention.end)
    if span and not mention.meaning.want.access:
        message.take(*span)
        return Stance.AVOID, span[0] == mention.end
    return None, False


def _joined(message: Message, mentions: list[Mention], index: int) -> bool:
    """Whether a mention continues a list. A comma alone does not make one: "no horror, comedy please"."""
    if index == 0:
        return False
    gap = message.plain(mentions[index - 1].end, mentions[index].start)
    if gap == "and" and bool(mentions[index - 1].meaning.want.titles) != bool(mentions[index].meaning.want.titles):
        return False
    if _LISTED.spells(gap) or (gap == ", and" and message.words[mentions[index].end] == "too"):
        return True
    if gap and not _COMMA.spells(gap):
        return False
    mention = mentions[index]
    if message.precedes(mention.end, _CLOSES_A_WISH):
        return False
    if not gap:  # "No scary thrillers" is one refusal, but "no horror comedy" is typed without its comma.
        return (
            message.words[mention.start - 1].endswith(("y", "ic", "ent", "sad", "ed"))
            and message.words[mention.start - 1] != "comedy"
        )
    if mention.meaning.want == Wishes() or message.words[mention.end - 1].endswith("s"):
        return True
    for this, following in zip(mentions[index : index + 6], mentions[index + 1 :], strict=False):
        gap = message.plain(this.end, following.start)
        if not _COMMA.spells(gap):
            return _LISTED.spells(gap) and not message.precedes(following.end, _CLOSES_A_WISH)
    return False
