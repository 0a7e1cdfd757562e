"""Read follow-ups ("later", "closer"), what a film should do for a mood, and small talk."""

from engine.domain.mood import Aim
from engine.domain.request import Wishes
from engine.language.change import Intent, Nudge
from engine.language.draft import Draft
from engine.language.tokens.english import word_set
from engine.language.tokens.message import Lexicon, Message, ending, phrase
from engine.language.tokens.narrative import is_story
from engine.language.wishes.late_refusals import late_refusal
from engine.language.wishes.stance import refusal

_ALL = r"(?:(?:thats|its|theyre|those are|these are|all|way|bit|a bit|far) ){0,3}"
_NUDGES = Lexicon(
    {
        r"(?:start|begin) (?:over|again|afresh)|reset|from scratch|new search"
        r"|(?:forget|ignore|scrap|wipe) (?:all that|all of that|everything|it all)"
        r"|clear (?:everything|all|(?:the |my )?filters)": Nudge.RESET,
        rf"(?:the )?later(?: on| the better)?|{_ALL}(?:too|bit) (?:early|soon)"
        r"|(?:not|nothing|cant (?:make|do)(?: it)?) (?:so|that|as) (?:early|soon)|push it back": Nudge.LATER,
        rf"(?:the )?(?:earlier|sooner)(?: the better)?|{_ALL}(?:too|bit) late"
        r"|(?:not|nothing) (?:so|as) late": Nudge.EARLIER,
        rf"(?:closer|nearer)(?! to (?!me|us|here))|{_ALL}(?:(?:too|bit|quite) far(?: away)?(?! from)|miles away)"
        r"|(?:not|nothing|nowhere) (?:so|that|as) far|(?:not|nowhere|nothing|dont|cant)"
        r"(?: (?:want|wanna|to|go|travel|too|very|that|so))* far(?! from)|less (?:far|travel\w*)"
        r"|(?:thats|bit of) a trek|more local": Nudge.CLOSER,
        r"(?:further|farther)(?: away| out| afield)?|(?:widen|expand|broaden)(?: the| your)?(?: search| area| radius)?"
        r"|wider(?: area| search)?|(?:dont mind|happy to|can|willing to) travel\w*(?: further)?": Nudge.FURTHER,
        r"shorter|(?:not|nothing) (?:so|as) long": Nudge.SHORTER,
        r"(?:something|anything|what) else(?! (?:is|will|would) (?:fine|okay|do|be|good))"
        r"|(?:more|other|different) (?:options|films|ideas|suggestions|choices|picks|ones)"
        r"|(?:show|give)(?: me| us)? (?:some |a few )?(?:more|others)|(?<!so )none of (?:those|these|them)"
        r"|something different|not (?:those|these)|(?:seen|watched) "
        r"(?:them|those|these|all of (?:them|those))(?: all)?|keep (?:going|looking)|any others?|alternatives|try again"
        r"|(?:dont (?:like|fancy|want)|not (?:feeling|keen on))(?: any of)? (?:those|these)|next ones"
        r"|got any more": Nudge.MORE,
        r"any (?:genre|film|kind|type)s?(?= [.,!]| is| will| then)|anything (?:will do|is fine|goes|at all|really)"
        r"|surprise me|(?:dont (?:mind|care)|not (?:fussed|bothered)) what(?! time)|you (?:choose|pick|decide)"
        r"|(?:forget|never ?mind|drop) the genre|no preference": Nudge.ANYTHING,
    }
)
_ALONE = Lexicon(
    {
        r"(?:any ?)?more|not that one|others|next|another(?: one)?": Nudge.MORE,
        r"anything|whatever|not (?:fussed|bothered)|dont (?:mind|care)": Nudge.ANYTHING,
    }
)
_ALSO = phrase(r"(?<= \. )(?:or|and|also|plus)|also|as well|too(?= [.!?])")
_IS_IT = ending("is it|am i|are we|never")
_IT_GETS = ending("it gets")
_NOT_A_NUDGE = ending(r"id|see you|talk|speak|no|not|any further|years|days|hours|cried|crying|sooner or")
_NOT_A_NUDGE_AFTER = phrase(r"than (?!th)\w+|today i|i (?:was|had)|this (?:week|years|month)|to (?:say|cancel)")
_AIMS = Lexicon(
    {
        r"cheer(?:ing)? (?:\w+ ){0,2}up|(?:lift|raise|boost) (?:my|our|her|his|the) (?:mood|spirits)|pick me up"
        r"|make (?:me|us) (?:smile|happy|feel better)|take my mind off(?: it| things)?|distract(?: me|ion|ing)"
        r"|escapis[mt]|lighten (?:the|my) mood|lift (?:me|it)(?: up)?|switch (?:my brain )?off|perk me up"
        r"|brighten (?:my|our) \w+|smile on my face": Aim.LIFT,
        r"(?:a (?:good |proper |big |little )?|to |wanna |makes? (?:me|us) )(?:ugly |properly |really )?"
        r"(?:cry|sob|weep|blub)|wallow\w*(?: in it)?|makes? (?:me|us) (?:sad|depressed|miserable)"
        r"|match(?:es)? (?:my|the) mood|match it|lean into it|cathar\w+|suits? my mood": Aim.MATCH,
    }
)
_CLOSE_TO_TEARS = ending(r"about|going|trying not|had|having|ready|started|enough|could")
_SEEN_IS_FINE = phrase(
    r"(?:even if|dont mind if|okay if|fine if) (?:ive|i have|weve) (?:already )?seen (?:it|them)(?: before| already)?"
    r"|includ\w+ (?:films|ones|stuff) ive (?:already )?seen|(?:happy to|dont mind(?: a)?) re ?watch\w*"
)
_SMALL_TALK = Lexicon(
    {
        r"help(?: me)?|(?:what|who) (?:can you do|do you do|are you|is this)|how (?:does (?:this|it) work|do (?:i use"
        r" (?:this|you|it)|you work))|what (?:can|do|should) i (?:say|ask|type)|commands|instructions": Intent.HELP,
        r"(?:much )?appreciated|(?:many )?thanks?(?: you| u)?(?: (?:so|very) much| a lot| a million)?|thankyou|thx|ty"
        r"|ta|cheers|nice one|bye"
        r"|good ?bye|good ?night|see you(?: later)?|for (?:your|the) help|(?:thats )?perfect": Intent.THANKS,
        r"(?:hi+|hello+|hey+|hiya|heya|howdy|yo|hola|good (?:morning|afternoon|evening))(?: there| all| matinee| bot)?"
        r"|how are you|whats up|sup": Intent.GREETING,
    }
)
_POLITE = word_set("okay please oh mate matinee bot i need can you and again")
_PRAISE = word_set("""that thats is was so very most really much helpful useful kind kindly brilliant brill great lovely
    cool awesome amazing fab super excellent wonderful legend star youre a indeed""")


def read_small_talk(message: Message) -> Intent | None:
    """The intent of a message that is nothing but a greeting, thanks or a call for help."""
    if len(message.words) > 14:
        return None
    found = list(_SMALL_TALK.find(message))
    covered = {index for hit, _ in found for index in range(hit.start, hit.end)}
    rest = [word for index, word in enumerate(message.words) if index not in covered and word[0].isalnum()]
    intents = [intent for _, intent in found]
    if not intents or not all(word in _POLITE or (Intent.THANKS in intents and word in _PRAISE) for word in rest):
        return None
    return next(intent for intent in (Intent.HELP, Intent.THANKS, Intent.GREETING) if intent in intents)


def read_aim(message: Message, draft: Draft) -> None:
    for hit, aim in _AIMS.find(message):
        if message.follows(hit.start, _CLOSE_TO_TEARS) or message.plain(hit.start - 2, hit.start) == "me want":
            continue
        refused = refusal(message, hit.start) or message.follows(hit.start, _WONT)
        refused = refused or (hit if late_refusal(message, hit.end, hit.end + 4) else None)
        if not refused and hit.text.endswith(("sad", "depressed", "miserable")):
            continue  # "Winter makes me sad"
        draft.aim = aim if not refused else Aim.LIFT if aim is Aim.MATCH else Aim.MATCH
        message.take((refused or hit).start, hit.end)


_WONT = ending(r"(?:nothing|not anything|dont want anything) (?:that will|thatll|thats gonna|that|thats going to|to)")


def read_nudges(message: Message, draft: Draft) -> None:
    if message.take_all(_SEEN_IS_FINE):
        draft.wishes.append(Wishes(include_seen=True))
    for hit, nudge in _NUDGES.find(message):
        recounted = message.follows(hit.start, _IT_GETS) or (
            hit.end - hit.start == 1 and (message.follows(hit.start, _NOT_A_NUDGE) or is_story(message, hit.start))
        )
        asked = message.follows(hit.start, _IS_IT)  # "Is it too late?"
        restarts_work = nudge is Nudge.RESET and message.words[hit.start - 1] in ("i", "we", "to")
        if not (recounted or asked or restarts_work or message.precedes(hit.end, _NOT_A_NUDGE_AFTER)):
            draft.nudges.add(nudge)
            message.take(hit.start, hit.end)
    for hit, nudge in _ALONE.find(message):
        if len(message.words) <= 7 and not any(message.taken) and message.stands_alone(hit.start, hit.end):
            draft.nudges.add(nudge)
            message.take(hit.start, hit.end)


def read_also(message: Message, draft: Draft) -> None:
    """ "Or a thriller" adds to the last wish, where "a thriller" would replace it."""
    if draft.wishes and len(message.words) <= 9 and message.has(_ALSO):
        draft.nudges.add(Nudge.ALSO)
