"""What a title's annotations, a note or a flag says about a showing."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine.domain.listing import Access
from engine.domain.programme import Audience
from engine.listings.admission import audience_of, minimum_age_of, plain_line
from engine.listings.denials import split_denials
from engine.text.languages import ANY_LANGUAGE

LONGEST_LINE = 1000

# Every pattern is matched on one line as `plain_line` gives it.
_LABELS = {
    "2D": r"\b2d\b",
    "3D": r"\b3d\b",
    "IMAX": r"\bimax\b",
    "4DX": r"\b4dx\b",
    "ScreenX": r"\bscreen ?x\b",
    "Dolby": r"\b(?:dolby|atmos)\b",
    "35mm": r"\b35 ?mm\b",
    "70mm": r"\b70 ?mm\b",
    "16mm": r"\b16 ?mm\b",
    "sing-along": r"\bsing ?a ?long",
    "dubbed": r"\bdub(?:bed)?\b",
    "director's cut": r"\b(?:directors|final) cut\b",
    "extended": r"\bextended(?: cut| editions?| version|$)",
    "live music": r"\blive (?:score|organ|music$|orchestra|piano)",
    "Q&A": r"\bq ?(?:&|and|\+) ?a\b|\bscreen ?talk\b",
    "intro": r"\bintro(?:duction|duced)?\b",
    "preview": r"\bpreviews?\b",
}
_ACCESS = {
    Access.CAPTIONS: r"\bcaption(?:s|ed)\b|hard of hearing|\b(?:hoh|sdh)\b|^(?:oc|cc)$|descriptive subtitles",
    Access.AUDIO_DESCRIPTION: r"\baudio descri|^ad$",
    Access.RELAXED: r"\brelaxed(?: (?:screening|preview|showing|performance)s?\b|:|$)|\b(?:autism|sensory) friendly",
    Access.WHEELCHAIR: r"\bwheelchair",
}
_FOR_CHILDREN = re.compile(r"\b(?:kids?|toddlers?|juniors?|m4j|family (?:films?|club|screening|favourites))\b")
_SUBTITLES = re.compile(r"\bsubtitle[sd]\b|\bsub(?:bed|s)\b|^sub$|\b(?:omu|omeu|vost(?:fr)?)\b")
_FLASHING = re.compile(r"\b(?:flashing|strob(?:e|es|ing|oscopic)|photosensitiv\w+|flash warning)\b")
_SIGNED = re.compile(r"\b(?:[ab]sl|sign language|signed (?:screening|showing|performance))\b|^signed$")
_CAPTION_DEVICE = re.compile(r"\bclosed caption|^cc$|\b(?:caption\w*|subtitle) (?:device|glasses)|captiview|watchword")
# What opens a line or is said of this showing, unless it is about another time or thing: "sold out last year".
_STATE = (
    r"(?:^\W*|[,.;:(] ?|\b(?:now|sorry|(?:screening|showing|show|event|performance|film|this)(?: is| has| been)*) )"
    r"(?:{})\b(?! (?:from|last|previous\w*|before|in|at|every|tickets?|bookings?|orders?|run|tour|shows|\w+ings)\b|\?)"
)
_SOLD_OUT = re.compile(_STATE.format("sold out|fully booked|house full|returns only"))
_CANCELLED = re.compile(_STATE.format("cancell?ed|postponed|called off|not going ahead"))
_NOT_OF_THE_SHOWING = re.compile(
    r"\b(?:if|when|once|unless|should|in case|in the event)\b[^,.;]*"
    r"|^(?:[\w ]{0,20} )?(?:q ?& ?a|talk|intro\w*|panel|party|workshop|seats|sofas|stalls|circle|balcony) ?[:(][^,.;]*"
)
_CERTIFICATE = re.compile(r"^certificate:(.+)")
_SPOKEN = re.compile(
    rf"(?:^|language:|\b(?:in|into|dubbed)(?: the)? )({ANY_LANGUAGE})\b"
    r"(?=$|[:,.]| \(audio| (?:language|version|release|audio|dub|with|[23]d|imax))"
)


@dataclass(frozen=True, slots=True)
class Conditions:
    labels: frozenset[str] = frozenset()
    access: frozenset[Access] = frozenset()
    audience: Audience | None = None
    language: str | None = None
    minimum_age: int = 0
    subtitles: bool = False  # Captions or a translation: only the film's language can tell.
    flashing: bool = False
    baby_friendly: bool = False  # Reserved for carers, or just a children's showing: only the film can tell.
    for_children: bool = False
    sold_out: bool = False
    cancelled: bool = False
    denied: frozenset[Access] = frozenset()  # "No wheelchair access today" outweighs the cinema's usual tag.
    certificates: frozenset[str] = frozenset()  # This showing's own, as written.
    hearing_access: bool = False  # Captions, a caption device or signing: the source does not say which.
    signed: bool = False
    caption_device: bool = False

    def __or__(self, other: "Conditions") -> "Conditions":
        return Conditions(
            self.labels | other.labels,
            self.access | other.access,
            self.audience or other.audience,
            self.language or other.language,
            max(self.minimum_age, other.minimum_age),
            self.subtitles or other.subtitles,
            self.flashing or other.flashing,
            self.baby_friendly or other.baby_friendly,
            self.for_children or other.for_children,
            self.sold_out or other.sold_out,
            self.cancelled or other.cancelled,
            self.denied | other.denied,
            self.certificates | other.certificates,
            self.hearing_access or other.hearing_access,
            self.signed or other.signed,
            self.caption_device or other.caption_device,
        )


NOTHING = Conditions()


def in_order(labels: frozenset[str]) -> list[str]:
    return [label for label in _LABELS if label in labels]


@lru_cache(maxsize=8192)
def read_conditions(*texts: str) -> Conditions:
    conditions = NOTHING
    for text in texts:
        for line in text.splitlines():
            if (found := _read_line(line[:LONGEST_LINE])) is not NOTHING:
                conditions |= found
    return conditions


def warns_of_flashing(synopsis: str) -> bool:
    return bool(re.search(r"flashing (?:\w+ ){0,2}(?:lights|images)|photosensitiv", synopsis, re.I))


@lru_cache(maxsize=8192)
def _read_line(line: str) -> Conditions:
    if graded := _CERTIFICATE.match(line):
        return Conditions(certificates=frozenset({graded[1]}))
    text, denials = split_denials(plain_line(line))
    stated = _NOT_OF_THE_SHOWING.sub("", text)
    spoken = _SPOKEN.search(re.sub(r"subtitle\w* in \w+", "", text))
    found = Conditions(
        labels=frozenset(label for label, pattern in _LABELS.items() if re.search(pattern, text)),
        access=_access_in(text),
        audience=audience_of(text),
        language=spoken[1].title() if spoken else None,
        minimum_age=minimum_age_of(text),
        subtitles=bool(_SUBTITLES.search(text)),
        flashing=bool(_FLASHING.search(text)),
        baby_friendly="baby friendly" in text,
        for_children=bool(_FOR_CHILDREN.search(text)),
        sold_out=bool(_SOLD_OUT.search(stated)),
        cancelled=bool(_CANCELLED.search(stated)),
        denied=frozenset(access for denial in denials for access in _access_in(denial)),
        hearing_access=text == "hearing access",
        signed=bool(_SIGNED.search(text)),
        caption_device=bool(_CAPTION_DEVICE.search(text)),
    )
    return NOTHING if found == NOTHING else found


def _access_in(text: str) -> frozenset[Access]:
    return frozenset(access for access, pattern in _ACCESS.items() if re.search(pattern, text))
