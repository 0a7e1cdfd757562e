"""What a title's trimmings, a note or a flag says about a showing."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine.domain.listing import Access
from engine.domain.programme import Audience
from engine.identity.languages import ANY_LANGUAGE

LONGEST_LINE = 1000

# Every pattern is matched on one line in lower case, with a space for each hyphen and no apostrophes.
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
_AUDIENCES = {
    Audience.BABIES: r"\b(?:parents?|carers?|mums?|grown ?ups?) (?:&|and|\+|with) bab(?:y|ies)|with (?:your )?baby\b"
    r"|\bbaby (?:club|screening|cinema)|bring your baby|babes in arms|cinebabies|^newbies|^(?:big|electric) scream",
    Audience.TODDLERS: r"\btoddlers?\b|\bpre ?school",
    Audience.CHILDREN: r"unaccompanied adults|adults (?:without a child|must be accompanied)",
    Audience.MEMBERS: r"(?<!\d )\bmembers? (?:only|exclusive|preview|screening)|for members only|unlimited screening",
    Audience.SENIORS: r"\bseniors?\b(?! (?:curator|lecturer|programmer|ticket|price|discount))|^silver cinema"
    r"|\bover (?:55|60|65)s (?:only|screening|club)",
    Audience.DOGS: r"\bdog (?:friendly|owners)",
    Audience.SCHOOLS: r"\bschools? (?:screening|only|show)|^schools?$",
}
_OPEN_TO_ALL = re.compile(r"\b(?:every(?:one|body)|all)(?: is| are)? welcome|open to (?:all|everyone)")
_FOR_CHILDREN = re.compile(r"\b(?:kids?|toddlers?|juniors?|m4j|family (?:films?|club|screening|favourites))\b")
_SUBTITLES = re.compile(r"\bsubtitle[sd]\b|\bsub(?:bed|s)\b|^sub$|\b(?:omu|omeu|vost(?:fr)?)\b")
_FLASHING = re.compile(r"\b(?:flashing|strob(?:e|es|ing|oscopic)|photosensitiv\w+|flash warning)\b")
_AGE_RULE = re.compile(r"\bover (1[2-9]|21)s?\b|\b(1[2-9]|21)(?: ?\+(?! ?\w*\d)|s only| (?:and|&) over)")
_DENIED = re.compile(
    r"\b(?:no|not|non|without|isnt)(?: (?:be|have|has|contains?|any|english|open|currently|shown with))* "
    r"(?:wheelchair|subtitle|caption|audio descri|flashing|strob|dubbed)\w*(?:[\w ]* or [\w ]+)?"
    r"|\b(?:wheelchair|subtitle|caption|audio descri)[\w ]{0,25}(?:not |un)available"
)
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
    return bool(re.search(r"flashing (?:lights|images)|photosensitive", synopsis, re.I))


@lru_cache(maxsize=8192)
def _read_line(line: str) -> Conditions:
    text = _DENIED.sub("", re.sub("['’]", "", " ".join(re.split(r"[\s_-]+", line.lower().strip()))))
    spoken, age = _SPOKEN.search(re.sub(r"subtitle\w* in \w+", "", text)), _AGE_RULE.search(text)
    audiences = (audience for audience, pattern in _AUDIENCES.items() if re.search(pattern, text))
    found = Conditions(
        labels=frozenset(label for label, pattern in _LABELS.items() if re.search(pattern, text)),
        access=frozenset(access for access, pattern in _ACCESS.items() if re.search(pattern, text)),
        audience=None if _OPEN_TO_ALL.search(text) else next(audiences, None),
        language=spoken[1].title() if spoken else None,
        minimum_age=int(age[1] or age[2]) if age else 18 * ("adults only" in text),
        subtitles=bool(_SUBTITLES.search(text)),
        flashing=bool(_FLASHING.search(text)),
        baby_friendly="baby friendly" in text,
        for_children=bool(_FOR_CHILDREN.search(text)),
        sold_out=text.startswith("sold out"),
        cancelled=text.startswith(("cancelled", "canceled", "postponed")),
    )
    return NOTHING if found == NOTHING else found
