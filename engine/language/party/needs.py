"""The everyday words for access needs and reserved showings. Earlier entries win."""

from engine.domain.listing import Access
from engine.domain.programme import Audience
from engine.domain.request import FOREIGN, Wishes
from engine.language.wishes.stance import Meaning


def _need(access: Access, *, even_if_refused: bool = False) -> Meaning:
    need = Wishes(access=frozenset({access}))
    return Meaning(need, need if even_if_refused else Wishes())


def _audience(audience: Audience) -> Meaning:
    return Meaning(Wishes(audiences=frozenset({audience})))


_NO_SUBTITLES = Wishes(no_formats=frozenset({"subtitled"}), no_languages=frozenset({FOREIGN}))
SUBTITLED = Meaning(Wishes(formats=frozenset({"subtitled"})), _NO_SUBTITLES)
SUBTITLES = Meaning(Wishes(access=frozenset({Access.CAPTIONS})), _NO_SUBTITLES)
_SHOWING = "(?:screening|showing|performance|show|session|club|cinema)s?"
_SENIORS = "(?:seniors?(?: citizens?)?|oaps?|pensioners?|over [56][05] s)"
_FAILING = "(?:is(?:nt)?|s) (?:not |very |so |really )*(?:bad|poor|going|failing|terrible|awful|great|good)"
_LOSING = "(?:lost|losing) (?:(?:most|some|much) of )?(?:my|his|her|their)"

NEED_WORDS = {
    r"(?<!tone )deaf|hard of hearing|hoh|hearing (?:aids?|impaired|impairment|loss|trouble|difficult\w+|problems?"
    r"|is(?:nt)? \w+)|hearings (?:not|bad|going|poor)|(?:bad|poor|failing) hearing"
    r"|(?:closed |open )?captions?"
    r"|captioned|captioning|sdh|(?:descriptive|hoh) subtitles|hearing loop|cc|bsl|sign language|lip ?read\w*"
    r"|cochlear implants?|(?:words|text|writing) (?:on|at the bottom of) (?:the )?screen"
    rf"|{_LOSING} hearing": _need(Access.CAPTIONS),
    r"(?:cant|doesnt|dont|struggles? to) hear(?: (?:very|that|too))?(?: well)?": _need(Access.CAPTIONS),
    r"subtitled|subbed": SUBTITLED,
    r"(?:(?:to )?read(?:ing)? )?(?:english )?(?:sub ?titles?|subs)": SUBTITLES,
    r"audio descri\w+|blind(?! date| drunk)|visually impaired|partially sighted|low vision|sight loss|guide dog": _need(
        Access.AUDIO_DESCRIPTION
    ),
    rf"(?:sight|vision) impair\w+|visual impairment|(?:eye ?)?(?:sight|vision) {_FAILING}|{_LOSING} (?:eye ?)?sight"
    r"|(?:poor|bad|failing) (?:eye ?)?sight|cant see (?:very |too |that )?well|white (?:cane|stick)|glaucoma|macular"
    rf"|described {_SHOWING}|(?:(?<=need )|(?<=needs )|(?<=with )|(?<=both ))ad|ad(?= please| {_SHOWING})": _need(
        Access.AUDIO_DESCRIPTION
    ),
    r"stairs|(?<!\d )(?<!my )(?<!baby )(?<!next )(?<!first )steps": _need(Access.WHEELCHAIR, even_if_refused=True),
    r"(?:limited|reduced|poor) mobility|mobility (?:issues?|problems?|aids?|impair\w+)|walking (?:frame|aid)|zimmer"
    r"|rollator"
    r"|(?:uses?|using|on|in|with|has) (?:an?|his|her|my) (?:walker|scooter|(?:electric|powered) chair)|uses? a chair"
    r"|level (?:entry|entrance)|(?:needs?|have|has|with|there) a lift(?= [.,?]| or)|crutches|disabled (?:space"
    r"|seat)\w*|ramps?|lift access|elevators?|ada|handicap\w*|(?:para|quadri|tetra)plegic"
    r"|(?:im|is|shes|hes) (?:disabled|in a chair)|(?<!more )accessible(?! by| from| film)": _need(Access.WHEELCHAIR),
    r"wheel ?chairs?(?: (?:access|accessible|spaces?|user|friendly))?|step free|(?:disabled|level) access"
    r"|mobility scooter|power ?chair": _need(Access.WHEELCHAIR),
    r"epilep\w+|photo ?sensitiv\w+|seizures?|(?:have|has|gets?) fits": _need(Access.NO_FLASHING, even_if_refused=True),
    r"(?:flashing|flickering|strobe|flashy(?= lights))(?: lights?| lighting| images)?|strobes|strobing|flashes": _need(
        Access.NO_FLASHING, even_if_refused=True
    ),
    rf"autis\w+(?: friendly)?|asd|on the spectrum|relaxed (?:{_SHOWING}|one)|sensory(?: \w+)?|neurodiver\w+"
    r"|dementia(?: friendly)?|alzheimers|aspergers?|special needs|(?:quiet|calm|low sensory|sen|send"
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
