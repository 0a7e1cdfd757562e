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
    r"(?: (?:likes|wants|enjoys?|fancies|does|are|theres|containing|contains|gonna|this|ive|i have|actually"
    r"|usually|normally|think about|suggesting|showing|recommending|offer|been|will|would|going|gives?|makes?|say"
    r"|see|really|great|even|particularly|ever|want|wanna|wanting|like|fancy|feel|feeling|to|see|watch|watching|seeing"
    r"|do|be|go|going|sit|through|take|stand|bear|stomach|handle|face|deal|cope|with|in|the|mood|up|for|keen|on"
    r"|into|at|interested|big|huge|fan|fans|of|a|an|any|anything|something|anywhere|another|more|too|very|that|so"
    r"|super|overly|remotely|all|much|lots|loads|full|it|its|is|thats|one|ones|film|films|has|have|by|starring"
    r"|from|those|them|some|bloody|stupid|silly|dumb|cheesy|soppy|sappy|boring|big|proper|real|massive|other|new"
    r"|kind|sort|good|looking|after|give|show|me|us|suggest|recommend|please|directed|where|involving|featuring"
    r"|allowed|old enough|crappy))*"
)
_REFUSES = (
    r"not|nothing|nobody|no one|none of us|never|neither|nor|without|dont|doesnt|cant|wont|isnt|arent|mustnt"
    r"|shouldnt|couldnt|avoid|avoiding|skip|exclude|excluding|except|minus|less|least|hates?|loathes?|detests?"
    r"|despises?|dislikes?|refuses?|ditch|drop|bar|(?:anything|anywhere|anyone|everything|whatever|all|any \w+)"
    r"(?: (?:really|at all|goes|is fine|else|,))* but|than|instead of|apart from"
    r"|(?:sick|tired|bored|enough|scared|terrified|frightened|afraid|clear|none|phobia) (?:of|with)|enough"
    r"|fed up (?:of|with)|allergic to|done with|(?:im|am|so) over|away from|spare (?:me|us)|too [a-z]+ (?:for|to)"
    r"|leave out|exception of|care less about|zero interest|no on|gone off|no (?:way|interest|chance)|pass on"
    r"|no (?:thanks )?to"
)
# After one of these, "can't" or "don't" was about something else: "can't decide, up for a comedy".
_TURNS_AWAY = (
    "(?:know|decide|choose|mind|care|wait|sleep|think|feel|but|so|and|just|maybe|need|i|im|id|much|long|time) "
)
_AVOID = ending(
    rf"(?:{_REFUSES}){_BETWEEN}(?: (?!sure|fussed|bothered)[a-z]+ n?or)?"
    rf"|(?:dont|doesnt|cant|wont|never|hates?)(?: (?!{_TURNS_AWAY})[a-z]+){{1,3}} (?:with|to|of|watch|see|through)"
    r"(?: an?| any)?|too|(?:no|zero|0|non)(?: (?:more|bloody|stupid|silly|dumb|cheesy|soppy|sappy|boring|big"
    r"|proper|real|films?|with|by|starring|graphic|excessive|heavy|strong|extreme|explicit|actual|damn|long"
    r"|other))*"
)
_ALLOW = ending(
    r"(?:(?:dont|doesnt|do not|wont) mind|(?:dont|doesnt|do not|no longer) (?:need|care about|care if|have to be)"
    r"|(?<!not )(?<!isnt )(?:fine|okay|alright|happy|cool) with|not (?:fussed|bothered) (?:about|by|if)"
    r"|(?:usually|normally) (?:love|like|enjoy|go for|watch)|open to|allow"
    r"|no (?:problem|issue|need)s? (?:with|for)|can (?:handle|do|cope with|live with)|include"
    rf"|forget about){_BETWEEN}"
)
_WANT = ending(
    r"(?:wouldnt mind|nothing but|why not|wouldnt say no to|cant wait|(?:havent|not|never) (?:yet )?(?:seen|watched)"
    rf"|(?:cant|dont|wont)(?: \w+){{1,4}} without|cant (?:beat|go wrong with)|nothing (?:beats|better than)){_BETWEEN}"
)
_NOUN = r"(?:(?:films?|ones?|stuff|things?|showings?|screenings?) )?"
_ALLOW_AFTER = phrase(
    rf"{_NOUN}(?:(?:(?:is|are|s|would be|will be) )?(?:(?:actually|totally|also|all|both) )?"
    r"(?:fine|okay|alright|allowed)(?! but| then| with| for)|(?:is|are) (?:not|no) (?:a )?(?:problem|issue)"
    r"|(?:dont|doesnt) (?:bother|matter)\w*(?: me)?|(?:is |are )?not (?:needed|necessary|essential))"
)
_AVOID_AFTER = phrase(
    rf"{_NOUN}(?:(?:isnt|arent)(?= [.,!])|(?:is|are|s) (?:out(?= [.,!])|a (?:hard |big )?no|off the table|banned"
    r"|too (?:scary|much|long|sad))|(?:isnt|arent|(?:is |are |s )?not) (?:really )?"
    r"(?:my|our|her|his|their|for (?:me|us)|an option|okay|allowed)(?: (?:thing|bag|scene|cup of tea))?"
    r"|(?:scares?|bores?|terrifies|terrify|annoys?|upsets?) (?:me|her|him|them|us)|gives? (?:me|her|him|them) \w+"
    r"|(?:freak|stress|creep)\w* \w+ out|puts? \w+ (?:off|to sleep)|excluded|out of it"
    r"|makes? (?:me|her|him) (?:sick|ill|cringe|anxious|faint|queasy|want to \w+)"
    r"|(?:\? )?(?:no thanks|no way|(?:god|hell|oh|ugh|absolutely) not?|nope)|free(?= [.,!])"
    r"|(?:is|are) the last thing|no(?= [.,!])|(?:\w+ ){0,4}so (?:not|none of) that"
    r"|(?:is|are|s|looks?|sounds?)(?: so| really| too| a bit)? (?:boring|awful|rubbish|terrible|dull|the worst"
    r"|crap)|sucks?|(?:, )?(?:and )?(?:im|were) (?:not going|out)|(?:, )?but not (?:tonight|today|this time|now)"
    r"|(?:i|we) (?:hate|cant stand)(?= [.,!]))"
)
_ALSO = r"(?: (?:any|anything|too|very|the|a|an|with|by|about|in|at|loads of|lots of|much|thats|that is))*"
_LISTED = Pattern(rf"{_NOUN}(?:(?:, )?(?:or|nor){_ALSO}(?: something)?|and(?: any| anything)?|/)")
_SO_IS = Pattern(r"(?:\w+ ){0,3}(?:, |and )?(?:so|neither) (?:is|are)")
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
        echoes = _SO_IS.spells(message.plain(mentions[index - 1].end, mentions[index].start))
        if result[index] is None and (echoes or (joined[index] and not said[index - 1][1])):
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
