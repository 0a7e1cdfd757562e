"""A listed title, with the annotations that are never part of a film's name taken off."""

import html
import re
from dataclasses import dataclass
from functools import lru_cache

from engine.identity.titles import instalment_in, title_key
from engine.listings.admission import has_entry_condition, plain_line
from engine.text.languages import ANY_LANGUAGE

LONGEST_LISTED_TITLE = 300
MOST_PARTS = 8

_FORMAT = r"(?:[23]d|4k|4dx|imax|screenx|d-?box|dolby(?: cinema| atmos)?|(?:16|35|70) ?mm|dcp|hfr|vhs)"
_ANNIVERSARY = r"(\d{1,3})(?:st|nd|rd|th)? ann(?:iv(?:ersary)?)?\b\.?"
_REISSUE = r"(?:restoration|restored|remaster(?:ed)?|re ?-?(?:issue|release))"
_SING_ALONG = r"(?:sing|quote)[- ]?a[- ]?long(?:[- ]a)?"
# A fragment is an annotation if it has one of these and, besides, only filler: "The Final Cut", "Japanese version".
_ANNOTATION = re.compile(
    rf"\b(?:{_FORMAT}|{_ANNIVERSARY}|{_REISSUE}|{_SING_ALONG}|{ANY_LANGUAGE}|anniversary|digital|extended|uncut|redux"
    r"|(?:directors|final|theatrical|ultimate|assembly) cut|editions?|version|encore|sub(?:bed|s|titled|titles)?"
    r"|dub(?:bed)?|ov|omu|omeu|vo|vf|vost(?:fr)?|hoh|sdh|oc|ad|cc|caption(?:s|ed)|hard of hearing|audio descri\w+"
    r"|relaxed|(?:autism|sensory|dementia|baby|dog) friendly|q and a|intro(?:duction)?|live (?:score|music|organ)"
    r"|sold out|cancell?ed|postponed|over \d\ds|black and white|b and w"
    r"|movie party|early access|fan event|last chance)\b"
)
_FILLER = re.compile(
    r"\b(?:the|a|an|and|in|on|with|of|new|special|original|open|closed|print|presentation|experience|release|language"
    r"|audio|eng?|live|party|film|laser|only|definitive|collectors|celebration|screening|showing|(?:19|20)\d\d)\b"
)
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_STARRED = re.compile(r"(?<!\S)\*+([^*]+)\*+(?!\S)")
_QUOTED = re.compile(r"""["“]([^"“”]+)["”]|['‘](.+)['’]""")
_AFTER_A_TITLE = re.compile(r"\s*(?:$|[-–—:|•+/&(\[]|and )")
_GUEST = re.compile(r"(?:\w+ )?(?:q and a|intro|introduction) (?:with|by|from) .*")
_CERTIFICATE = re.compile(r"(?:cert\.? )?(U|G|PG|PG-13|R|12A?|15A?|16|18|TBC)\*?", re.I)
_YEAR = re.compile(r"\b(?:189\d|19\d\d|20[0-3]\d)\b")
_EXTRA = re.compile(
    r"q ?(?:&|and|\+) ?a\b|\b(?:intro\w*|discussion|panel|screen ?talk|talk|conversation|performance|live|shorts?|quiz"
    r"|tasting|workshop|party|guests?|dj|music|drinks?|dinner|brunch|reception|director|lecture|signing|bonus|extras?"
    r"|masterclass|activit\w+|crafts?|karaoke|social|featurette|interview|poetry|reading|commentary|attendance)\b",
    re.I,
)
_TAIL = re.compile(
    r"\s+(?:(?:presented|introduced|hosted|followed) by .*|(?:[-–] )?(?:with|w/|plus|featuring|and|&) (?:(?!with ).)*"
    r"(?:q ?& ?a|on stage|in person|in attendance|introduction|\bintro\b"
    r"|live (?:score|music|organ|orchestra|piano|\w+ accompaniment)).*"
    rf"|x .*\b(?:workshop|tasting|club)|(?:(?:in|on) )?{_FORMAT}(?: experience)?|{_REISSUE}|{_SING_ALONG}(?: version)?"
    rf"|{_ANNIVERSARY}(?: edition| screening)?|(?:live )?uk tour|(?:(?:uk|world|london|european|special) )?"
    r"(?:premiere|preview)|(?:unlimited|members['’]?|special|relaxed|preview|advance|subtitled|gala) screening"
    r"|encore|early access|sneak peek"
    r"|(?:the )?director['’]?s cut|extended (?:cut|edition|version)|subtitled|dubbed|ov|omu|q ?& ?a"
    r"|double[- ](?:bill|feature))$",
    re.I,
)
_HEAD = re.compile(
    rf"^(?:.+? present(?:s\b[:.…]*|:|(?= ['‘\"“]))\s+|(?:[\w'’-]+ ){{1,3}}(?:screening|showing) of\s+"
    rf"|{_SING_ALONG}:?\s+"
    r"|(?:[23]d|imax|4dx|subtitled|(?:relaxed|autism friendly|subtitled) screening(?: of)?)\s+(?=\w))",
    re.I,
)
_SEPARATOR = re.compile(r"(\s*:\s+|(?<!\d)\s*:|\s*[-–—]\s+|\s+[•|]\s+|\s+[–—])")


@dataclass(frozen=True, slots=True)
class ListedTitle:
    parts: tuple[str, ...]  # Between colons and dashes. Some may still be the name of a strand.
    separators: tuple[str, ...]
    annotations: tuple[str, ...] = ()
    other_title: str = ""
    year: int | None = None
    reissue: bool = False
    anniversary: int | None = None
    certificate: str = ""

    def text(self, start: int = 0, stop: int | None = None) -> str:
        parts = self.parts[start:stop]
        return parts[0] + "".join(map(str.__add__, self.separators[start:], parts[1:]))


def tidy(listed: str) -> str:
    return " ".join(html.unescape(listed[:LONGEST_LISTED_TITLE]).split())


def is_annotation(fragment: str) -> bool:
    if has_entry_condition(plain_line(fragment)):
        return True
    rest, found = _ANNOTATION.subn("", title_key(fragment))
    return bool(found) and (not _FILLER.sub("", rest).strip() or bool(_GUEST.fullmatch(title_key(fragment))))


def read_listed_title(listed: str) -> ListedTitle:
    text, annotations = _without_extras(_STARRED.sub(r"(\1)", tidy(listed)))
    if (head := _HEAD.match(text)) and text[head.end() :]:
        annotations.append(head[0])
        text = _unquoted(text[head.end() :])
    other_title, certificate, year = "", "", None
    for found in reversed(list(_BRACKETS.finditer(text))):
        before, inside, after = text[: found.start()], found[1].strip(), text[found.end() :]
        if not (rest := f"{before} {after}".strip()):
            break
        if dated := _YEAR.search(inside):
            year = int(dated[0])
            if before and not _AFTER_A_TITLE.match(after) and not instalment_in(after):  # A year ends a title.
                rest = before
                annotations.append(after.strip())
        elif before and instalment_in(inside) and not _CERTIFICATE.fullmatch(inside):
            text = tidy(f"{before} - {inside} {after}")
            continue
        elif graded := _CERTIFICATE.fullmatch(inside):
            certificate = graded[1]
        elif not is_annotation(inside) and not _is_remark(inside):
            if (
                (after.strip() and not _SEPARATOR.match(after))
                or other_title
                or not found[0][0].isspace()
                or rest.endswith(" or")
            ):
                continue  # "(500) Days of Summer", "Some Girl(s)"
            other_title = inside
        if inside != other_title:
            annotations.append(inside)
        text = tidy(rest)

    pieces = _SEPARATOR.split(text, maxsplit=MOST_PARTS - 1)
    named = [(gap, part.strip()) for gap, part in zip(["", *pieces[1::2]], pieces[::2], strict=True) if part.strip()]
    while len(named) > 1 and (
        is_annotation(named[-1][1]) or (":" not in named[-1][0] and _YEAR.fullmatch(named[-1][1]))
    ):
        annotations.append(named.pop()[1])
        if dated := _YEAR.search(annotations[-1]):
            year = int(dated[0])
    while len(named) > 1 and is_annotation(named[0][1]):
        annotations.append(named.pop(0)[1])
    anniversary = re.search(_ANNIVERSARY, listed[:LONGEST_LISTED_TITLE], re.I)
    return ListedTitle(
        parts=tuple(_unquoted(part) for _, part in named) or (text,),
        separators=tuple(": " if ":" in gap else " - " for gap, _ in named[1:]),
        annotations=tuple(annotations),
        other_title="" if instalment_in(text) and not instalment_in(other_title) else other_title,  # The whole work's.
        year=year,
        reissue=bool(re.search(rf"{_REISSUE}|\(re:", listed[:LONGEST_LISTED_TITLE], re.I)),
        anniversary=int(anniversary[1]) if anniversary else None,
        certificate=certificate,
    )


@lru_cache(maxsize=8192)
def without_tail(title: str) -> tuple[str, tuple[str, ...]]:
    """Take off what follows a title with no mark between them: "Jaws 4K Re-Issue"."""
    taken = []
    while (tail := _TAIL.search(title)) and title_key(title[: tail.start()]) not in {"", "the", "a"}:
        taken.append(tail[0].strip())
        title = title[: tail.start()].rstrip(" ,-–")
    return title, tuple(taken)


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return ((quoted[1] or quoted[2]).strip() or text) if quoted else text


def _without_extras(text: str) -> tuple[str, list[str]]:
    """Cut at the first "+" that adds a talk or the like. "Romeo + Juliet" and a double bill keep theirs."""
    first, *added = re.split(r"(?:\s+\+\s*|\+\s+)(?![^(]*\))", text)
    for at, part in enumerate(added):
        if _EXTRA.search(part) or is_annotation(part):
            return " + ".join([first, *added[:at]]), added[at:]
    return text, []


def _is_remark(inside: str) -> bool:
    remark = r"\b(?:screening|showing|premiere|preview|festival|season|ages?|members|bab(?:y|ies)|club|film|animated)\b"
    return bool(_EXTRA.search(inside) or re.search(rf"{remark}|^\W*$|^\d\d\+$|\d(?:st|nd|rd|th) ", inside, re.I))
