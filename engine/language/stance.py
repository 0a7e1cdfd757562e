"""Whether a thing that a message mentions is wanted, refused or merely allowed."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.domain.mood import Aim
from engine.domain.request import Wishes
from engine.language.message import Hit, Message, Pattern, ending, phrase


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


_BETWEEN = (
    r"(?: (?:likes|wants|enjoys?|fancies|does|are|theres|containing|contains|gonna|this|ive|i have|actually|usually"
    r"|normally|think about|suggesting|showing|recommending|offer|been|will|would|going|gives?|makes?|say|see|really|even|particularly|ever|want|wanna|wanting|like|fancy|feel|feeling|to|see|watch|watching|seeing|do"
    r"|be|go|going|sit|through|take|stand|bear|stomach|handle|face|deal|cope|with|in|the|mood|up|for|keen|on|into|at"
    r"|interested|big|huge|fan|fans|of|a|an|any|anything|something|anywhere|another|more|too|very|that|so|super|overly"
    r"|remotely|all|much|lots|loads|full|it|its|is|thats|one|ones|film|films|has|have|by|starring|from|those|them|some"
    r"|bloody|stupid|silly|dumb|cheesy|soppy|sappy|boring|big|proper|real|massive|other|new|kind|sort|good|looking"
    r"|after|give|show|me|us|suggest|recommend|please|directed|where|involving|featuring|allowed|old enough|crappy))*"
)
_REFUSES = (
    r"not|nothing|never|neither|nor|without|dont|doesnt|cant|wont|isnt|arent|mustnt|shouldnt|couldnt|avoid|avoiding"
    r"|skip|exclude|excluding|except|minus|less|hates?|loathes?|detests?|despises?|dislikes?|refuses?|ditch|drop|bar"
    r"|(?:anything|anywhere|anyone|everything|whatever|all|any \w+)(?: (?:really|at all|goes|is fine|else|,))* but"
    r"|than|instead of|apart from|(?:sick|tired|bored|enough|scared|terrified|frightened|afraid|clear"
    r"|none|phobia) (?:of|with)|enough|fed up (?:of|with)|allergic to|done with|(?:im|am|so) over|away from|spare me"
    r"|too young for|too little for|gone off|no (?:way|interest|chance)|pass on|no (?:thanks )?to"
)
_AVOID = ending(
    rf"(?:{_REFUSES}){_BETWEEN}"
    r"|too|(?:no|zero|0|non)(?: (?:more|bloody|stupid|silly|dumb|cheesy|soppy|sappy|boring|big|proper|real|films?|with|by"
    r"|starring|graphic|excessive|heavy|strong|extreme|explicit|actual|damn|long|other))*"
)
_ALLOW = ending(
    r"(?:(?:dont|doesnt|do not|wont) mind|(?:dont|doesnt|do not|no longer) (?:need|care about|care if|have to be)"
    r"|(?<!not )(?<!isnt )(?:fine|okay|alright|happy|cool) with|not (?:fussed|bothered) (?:about|by|if)|open to|allow"
    rf"|no (?:problem|issue|need)s? (?:with|for)|can (?:handle|do|cope with|live with)|include|forget about){_BETWEEN}"
)
_WANT = ending(
    r"(?:wouldnt mind|nothing but|why not|wouldnt say no to|cant wait|(?:havent|not|never) (?:yet )?(?:seen|watched)"
    rf"|(?:cant|dont|wont)(?: \w+){{1,4}} without|cant (?:beat|go wrong with)|nothing (?:beats|better than)){_BETWEEN}"
)
_NOUN = r"(?:(?:films?|ones?|stuff|things?|showings?|screenings?) )?"
_ALLOW_AFTER = phrase(
    rf"{_NOUN}(?:(?:(?:is|are|s|would be|will be) )?(?:(?:actually|totally|also|all|both) )?(?:fine|okay|alright|allowed)"
    r"(?! but| then| with| for)|(?:is|are) (?:not|no) (?:a )?(?:problem|issue)|(?:dont|doesnt) (?:bother|matter)\w*(?: me)?"
    r"|(?:is |are )?not (?:needed|necessary|essential))"
)
_AVOID_AFTER = phrase(
    rf"{_NOUN}(?:(?:isnt|arent)(?= [.,!])|(?:is|are|s) (?:out(?= [.,!])|a (?:hard |big )?no|off the table|banned|too (?:scary|much|long|sad))"
    r"|(?:isnt|arent|(?:is |are |s )?not) (?:really )?(?:my|our|her|his|their|for (?:me|us)|an option|okay|allowed)"
    r"(?: (?:thing|bag|scene|cup of tea))?|(?:scares?|bores?|terrifies|terrify|annoys?|upsets?) (?:me|her|him|them|us)"
    r"|gives? (?:me|her|him|them) \w+|freaks? \w+ out|makes? (?:me|her|him) (?:sick|ill|cringe|anxious|faint|queasy)|(?:\? )?(?:no thanks|no way)|free(?= [.,!])"
    r"|(?:is|are) the last thing|(?:, )?(?:and )?(?:im|were) (?:not going|out)|(?:, )?but not (?:tonight|today|this time|now)|(?:i|we) (?:hate|cant stand)(?= [.,!]))"
)
_ALSO = r"(?: (?:any|anything|too|very|the|a|an|with|by|about|in|at|loads of|lots of|much|thats|that is))*"
_LISTED = Pattern(rf"{_NOUN}(?:(?:, )?(?:or|nor){_ALSO}(?: something)?|and(?: any| anything)?|/)")
_COMMA = Pattern(rf"{_NOUN},")
_CLOSES_A_WISH = phrase(rf"{_NOUN}(?:please|instead|maybe|only|ideally|preferably|would|sounds|is good|if)")


def continues_list(message: Message, previous_end: int, start: int) -> bool:
    gap = message.plain(previous_end, start) if 0 <= start - previous_end <= 6 else "."
    return gap in ("", "but") or _LISTED.spells(gap) or _COMMA.spells(gap)


def is_refused(message: Message, start: int, end: int) -> bool:
    return bool(refusal(message, start) or message.precedes(end, _AVOID_AFTER))


def refusal(message: Message, start: int) -> Hit | None:
    return None if message.follows(start, _WANT) else message.follows(start, _AVOID)


def stances(message: Message, mentions: list[Mention]) -> list[Stance | None]:
    """The stance on each mention, given in order, or None where no words give one. Takes the words that do."""
    said = [_stated(message, mention) for mention in mentions]
    joined = [_joined(message, mentions, index) for index in range(len(mentions))]
    result = [stance for stance, _ in said]
    for index in range(1, len(mentions)):  # "no horror or musicals"
        if joined[index] and result[index] is None and not said[index - 1][1]:
            result[index] = result[index - 1]
    for index in range(len(mentions) - 1, 0, -1):  # "horror and musicals are fine"
        if joined[index] and result[index - 1] is None and said[index][1]:
            result[index - 1], said[index - 1] = result[index], said[index]
    return result


def _stated(message: Message, mention: Mention) -> tuple[Stance | None, bool]:
    """The stance, and whether it comes after the mention."""
    for pattern, stance in ((_WANT, Stance.WANT), (_ALLOW, Stance.ALLOW), (_AVOID, Stance.AVOID)):
        cue = message.follows(mention.start, pattern)
        if cue and not (message.taken[cue.start] and stance is Stance.AVOID):
            message.take(cue.start, mention.start)
            return stance, False
    for pattern, stance in ((_AVOID_AFTER, Stance.AVOID), (_ALLOW_AFTER, Stance.ALLOW)):
        if cue := message.precedes(mention.end, pattern):
            message.take(mention.end, cue.end)
            return stance, True
    return None, False


def _joined(message: Message, mentions: list[Mention], index: int) -> bool:
    """Whether a mention continues a list. A comma alone does not make one: "no horror, comedy please"."""
    if index == 0:
        return False
    gap = message.plain(mentions[index - 1].end, mentions[index].start)
    if _LISTED.spells(gap):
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
