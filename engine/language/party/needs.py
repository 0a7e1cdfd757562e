"""Read access needs and reserved showings. To name a need is to have it, unless plain words withdraw it."""

from engine.domain.listing import Access
from engine.domain.programme import Audience
from engine.domain.request import FOREIGN, Wishes
from engine.language.draft import Draft
from engine.language.roles import role_of
from engine.language.tagger.labels import Kind, Role
from engine.language.tokens.message import Lexicon, Message, Pattern, ending, phrase
from engine.language.wishes.lexicon import LEXICON


def _need(access: Access) -> Wishes:
    return Wishes(access=frozenset({access}))


def _audience(audience: Audience) -> Wishes:
    return Wishes(audiences=frozenset({audience}))


_NO_SUBTITLES = Wishes(no_formats=frozenset({"subtitled"}), no_languages=frozenset({FOREIGN}))
_SUBTITLED = Wishes(formats=frozenset({"subtitled"}))
_SUBTITLES = phrase(r"subtitled|subbed|(?:(?:to )?read(?:ing)? )?(?:english )?(?:sub ?titles?|subs)")
_NOT_NEEDED = ending(
    r"(?:(?:dont|doesnt|do not|does not|wont|no longer)(?: actually| really)? (?:need|want|require|use)"
    r"|(?:doesnt|dont) (?:have|need) to (?:be|have)|no need for|(?<!dont )(?<!not )forget(?: about)?|drop|remove"
    r"|(?:im|were|hes|shes|is|am) not(?: actually)?)(?: (?:the|an?|any))?|[.,] no(?: more)?"
)
_NOT_NEEDED_AFTER = phrase(r"(?:\w+ )?(?:(?:is |are )?(?:not|no longer)|isnt|arent) (?:needed|necessary|required)")
_HAZARD = Pattern(r"stairs|steps|(?:flash|flicker|strob).*")  # To refuse one is to have the need.
_OF_A_CHARACTER = ending(r"(?:films?|something|anything|nothing|one|documentary) about(?: \w+){0,2}")
_SHOWING = "(?:screening|showing|performance|show|session|club|cinema)s?"
_SENIORS = "(?:seniors?(?: citizens?)?|oaps?|pensioners?|over [56][05] s)"
_FAILING = "(?:is(?:nt)?|s) (?:not |very |so |really )*(?:bad|poor|going|failing|terrible|awful|great|good)"
_LOSING = "(?:lost|losing) (?:(?:most|some|much) of )?(?:my|his|her|their)"

_NEED_WORDS = {
    r"(?<!tone )deaf|hard of hearing|hoh|hearing (?:aids?|impaired|impairment|loss|trouble|difficult\w+|problems?"
    r"|is(?:nt)? \w+)|hearings (?:not|bad|going|poor)|(?:bad|poor|failing) hearing"
    r"|(?:closed |open )?captions?"
    r"|captioned|captioning|sdh|(?:descriptive|hoh) subtitles|hearing loop|cc|bsl|sign language|lip ?read\w*"
    r"|cochlear implants?|(?:words|text|writing) (?:on|at the bottom of) (?:the )?screen"
    rf"|{_LOSING} hearing": _need(Access.CAPTIONS),
    r"(?:cant|doesnt|dont|struggles? to) hear(?: (?:very|that|too))?(?: well)?": _need(Access.CAPTIONS),
    r"audio descri\w+|blind(?! date| drunk)|visually impaired|partially sighted|low vision|sight loss|guide dog": _need(
        Access.AUDIO_DESCRIPTION
    ),
    rf"(?:sight|vision) impair\w+|visual impairment|(?:eye ?)?(?:sight|vision) {_FAILING}|{_LOSING} (?:eye ?)?sight"
    r"|(?:poor|bad|failing) (?:eye ?)?sight|cant see (?:very |too |that )?well|white (?:cane|stick)|glaucoma|macular"
    rf"|described {_SHOWING}|(?:(?<=need )|(?<=needs )|(?<=with )|(?<=both ))ad|ad(?= please| {_SHOWING})": _need(
        Access.AUDIO_DESCRIPTION
    ),
    r"stairs|(?<!\d )(?<!my )(?<!baby )(?<!next )(?<!first )steps": _need(Access.WHEELCHAIR),
    r"(?:limited|reduced|poor) mobility|mobility (?:issues?|problems?|aids?|impair\w+)|walking (?:frame|aid)|zimmer"
    r"|rollator"
    r"|(?:uses?|using|on|in|with|has) (?:an?|his|her|my) (?:walker|scooter|(?:electric|powered) chair)|uses? a chair"
    r"|level (?:entry|entrance)|(?:needs?|have|has|with|there) a lift(?= [.,?]| or)|crutches|disabled (?:space"
    r"|seat)\w*|ramps?|lift access|elevators?|ada|handicap\w*|(?:para|quadri|tetra)plegic"
    r"|(?:im|is|shes|hes) (?:disabled|in a chair)|(?<!more )accessible(?! by| from| film)": _need(Access.WHEELCHAIR),
    r"wheel ?chairs?(?: (?:access|accessible|spaces?|user|friendly))?|step free|(?:disabled|level) access"
    r"|mobility scooter|power ?chair": _need(Access.WHEELCHAIR),
    r"epilep\w+|photo ?sensitiv\w+|seizures?|(?:have|has|gets?) fits": _need(Access.NO_FLASHING),
    r"(?:flashing|flickering|strobe|flashy(?= lights))(?: lights?| lighting| images)?|strobes|strobing|flashes": _need(
        Access.NO_FLASHING
    ),
    rf"autis\w+(?: friendly)?|asd|on the spectrum|relaxed (?:{_SHOWING}|one)|sensory(?: \w+)?|neurodiver\w+"
    r"|dementia friendly|aspergers?|special needs|(?:quiet|calm|low sensory|sen|send"
    rf"|adhd)(?: friendly)? {_SHOWING}"
    r"|relaxed(?= please)": _need(Access.RELAXED),
    rf"members?(?: only)? (?:{_SHOWING}|previews?)|(?:im|am|were) (?:a )?members?": _audience(Audience.MEMBERS),
    rf"(?:{_SENIORS}|silver) (?:{_SHOWING}|screen|matinee|special)|{_SHOWING} for {_SENIORS}|silvers?creen": _audience(
        Audience.SENIORS
    ),
    r"dog friendly|(?:with|bring|bringing|take|taking) (?:my|the|our|a) (?:dog|puppy|pup)": _audience(Audience.DOGS),
    rf"schools? (?:trip|group|{_SHOWING})": _audience(Audience.SCHOOLS),
    rf"(?:toddlers?|tots|pre ?school(?:ers?)?)(?: friendly)? (?:{_SHOWING}|time)": _audience(Audience.TODDLERS),
}
_NEEDS = Lexicon(_NEED_WORDS)


def read_needs(message: Message, draft: Draft) -> None:
    for hit, need in _NEEDS.find(message):
        if message.follows(hit.start, _OF_A_CHARACTER):
            continue
        message.take(hit.start, hit.end)
        withdrawn = _is_withdrawn(message, hit.start, hit.end) and not _HAZARD.spells(hit.text)
        (draft.withdrawn if withdrawn else draft.wishes).append(need)


def read_subtitles(message: Message, draft: Draft) -> None:
    """They are wanted as captions, unless the message asks for another language."""
    for hit in message.take_all(_SUBTITLES):
        role = role_of(message, Kind.DESCRIPTION, hit.start, hit.end)
        is_deaf = any(Access.CAPTIONS in wishes.access for wishes in draft.wishes)
        translate = not is_deaf and (hit.text in ("subtitled", "subbed") or _names_a_language(message))
        if _is_withdrawn(message, hit.start, hit.end):
            draft.withdrawn.append(_need(Access.CAPTIONS))
            if "need" in message.words[max(0, hit.start - 3) : hit.end + 3] or role is not Role.REFUSED:
                continue
        draft.add(role, _SUBTITLED if translate else _need(Access.CAPTIONS), _NO_SUBTITLES)


def _names_a_language(message: Message) -> bool:
    return any(word in LEXICON.named and LEXICON.named[word].want.languages for word in message.words)


def _is_withdrawn(message: Message, start: int, end: int) -> bool:
    cue = message.follows(start, _NOT_NEEDED)
    if cue and cue.text.endswith(" no"):  # "No captions, no good"
        return len(message.words) - (end - start) <= 5
    return bool(cue or message.precedes(end, _NOT_NEEDED_AFTER))
