"""Telling a cinema's strand ("Kids Club: Up") from part of a film's name ("Mufasa: The Lion King")."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from engine.identity.evidence import ENOUGH_SUPPORT, MOST_DESCRIPTIONS, same_runtime, share_a_person, support
from engine.identity.index import FilmIndex
from engine.identity.titles import OTHER_TITLE, loose_key, title_key
from engine.listings.claims import Claim
from engine.listings.conditions import read_conditions
from engine.listings.listed_titles import is_annotation, tidy, without_tail

# Both are matched on a `title_key`. No film's name has a part like the first; a few have one like the second.
_SURELY = re.compile(
    r"\b(?:screenings?|showings?|presents|previews?|premiere|matinees?|throwback|flashback|retrospective|double bill"
    r"|double feature|(?:film|movie|cinema|animation) (?:festival|fest|club|programme|season|series|week|night)"
    r"|(?:kids?|childrens|family|toddlers?|baby|babies|seniors?|juniors?) (?:club|time|cinema|films?|favourites)"
    r"|(?:parents?|carers?|mums?) and (?:baby|babies|toddlers?)|(?:autism|dog|dementia|sensory|baby|family) friendly"
    r"|members? (?:exclusive|only|picks?)|(?:opening|closing) (?:night|gala|film)|silver (?:screen|cinema)"
    r"|(?:with|for) (?:baby|babies|juniors)|exhibition on screen|(?:toast|tribute) to|in memory of)\b"
)
_LIKELY = re.compile(
    r"\b(?:club|season|festival|fest|classics?|cinema|cine\w+|screen|series|gala|lates|rewind|revisited|spotlight"
    r"|celebrating|remembering|special|funday|(?:mon|tues|wednes|thurs|fri|satur|sun)days|valentines|\w{1,4}ff)\b"
    r"|^(?:film|family|kids|members?|seniors?|schools?|cult|docs?)$|^[a-z]{2,5} 20\d\d$"
)
_INSTALMENT = re.compile(r"\b(?:part|episode|chapter|vol|volume|book)\b|^(?:\d+|ii|iii|iv)$")
_CAPITALISED_WORDS = re.compile(r"[A-Z]{2,}(?: [A-Z]{3,})+")
_SUBTITLE = re.compile(r"(?:a|an|the|or) ")

FEWEST_FILMS_IN_A_STRAND = 3  # Films under one prefix, where no credits are given to compare.
MOST_COMPARED = 8

Span = tuple[int, int]


def strip_strands(claims: Sequence[Claim], known: FilmIndex) -> list[Claim]:
    """The same claims, each titled with its film's name alone."""
    return _Stripper(claims, known).run()


class _Stripper:
    def __init__(self, claims: Sequence[Claim], known: FilmIndex) -> None:
        self._known = known
        self._spans = {claim: _without_sure_strands(claim) for claim in claims}
        self._by_title: dict[str, list[Claim]] = defaultdict(list)
        self._by_prefix: dict[tuple[str, str], list[Claim]] = defaultdict(list)
        for claim, (start, stop) in self._spans.items():
            if len(namesakes := self._by_title[loose_key(_text(claim, (start, stop)))]) < MOST_DESCRIPTIONS:
                namesakes.append(claim)
            if stop - start > 1:
                self._by_prefix[_prefix(claim, start)].append(claim)

    def run(self) -> list[Claim]:
        confirmed = {claim: self._confirmed_span(claim, span) for claim, span in self._spans.items()}
        # A prefix that was seen in front of one film is a strand in front of the cinema's other films too.
        seen = {
            _prefix(claim, at) for claim, span in confirmed.items() for at in range((span or self._spans[claim])[0])
        }
        return [self._retitled(claim, span or self._likely_span(claim, seen)) for claim, span in confirmed.items()]

    def _confirmed_span(self, claim: Claim, span: Span) -> Span | None:
        """The longest run of parts that is a film's name elsewhere, with facts that agree."""
        start, stop = span
        if stop - start == 1 or self._known.titled(_text(claim, span)):
            return span
        for length in range(stop - start - 1, 0, -1):
            for at in range(stop - length, start - 1, -1):
                if self._is_named(claim, (at, at + length), claim.wording.parts[at + length : stop]):
                    return at, at + length
        return None

    def _is_named(self, claim: Claim, span: Span, tail: tuple[str, ...]) -> bool:
        title, tail_words = _text(claim, span), title_key(" ".join(tail))
        others = [*self._known.titled(title), *(other.film for other in self._by_title.get(loose_key(title), ()))]
        others = [other for other in others if (support(claim.film, other) or 0) >= ENOUGH_SUPPORT]
        if not tail or _LIKELY.search(tail_words):
            return bool(others)
        # A sequel shares its director and cast, so only its length or its year tells "Dune: Part Two" from "Dune".
        return not _INSTALMENT.search(tail_words) and any(
            same_runtime(claim.film, other) or (other.year and other.year == claim.film.year) for other in others
        )

    def _likely_span(self, claim: Claim, seen: set[tuple[str, str]]) -> Span:
        start, stop = self._spans[claim]
        # Sources do not share their strands, so a title that two of them give whole is a film's.
        if len({other.source for other in self._by_title[loose_key(_text(claim, (start, stop)))]}) > 1:
            return start, stop
        last = title_key(claim.wording.parts[stop - 1])
        after_a_dash = stop - start > 1 and claim.wording.separators[stop - 2] == " - "
        if after_a_dash and _LIKELY.search(last) and not _LIKELY.search(title_key(claim.wording.parts[start])):
            stop -= 1
        while stop - start > 1 and self._is_strand(claim, start, seen):
            start += 1
        return start, stop

    def _is_strand(self, claim: Claim, at: int, seen: set[tuple[str, str]]) -> bool:
        part = claim.wording.parts[at]
        key = title_key(part)
        if re.search(rf"^{re.escape(part)}:|\bby .*\b{re.escape(part)}\b", claim.notes, re.I | re.M):
            return True
        if self._known.has_series(part) or _INSTALMENT.match(title_key(claim.wording.parts[at + 1])):
            return False
        surnames = [title_key(name).rpartition(" ")[2] for name in claim.film.directors]
        about_the_director = any(f" {word} " in f" {key} " for word in ("with", "by")) and key.endswith((*surnames,))
        return (
            _prefix(claim, at) in seen
            or bool(_LIKELY.search(key))
            or about_the_director
            or bool((said := read_conditions(part)).audience or said.for_children)
            or self._is_followed_by_a_title(claim, at)
            or (bool(_CAPITALISED_WORDS.fullmatch(part)) and not claim.wording.text(at).isupper())
            or _are_unrelated(self._by_prefix.get(_prefix(claim, at), []))
        )

    def _is_followed_by_a_title(self, claim: Claim, at: int) -> bool:
        """With no facts to compare, the rest must be on elsewhere, or be a known film after more than one word."""
        rest = _text(claim, (at + 1, self._spans[claim][1]))
        films = [other.film for other in self._by_title.get(loose_key(rest), ())]
        films += self._known.titled(rest) if " " in claim.wording.parts[at] else []
        return any(support(claim.film, film) is not None for film in films)

    def _retitled(self, claim: Claim, span: Span) -> Claim:
        listed = tidy(claim.listing.title)
        if title_key(listed) != title_key(_text(claim, span)) and any(
            support(claim.film, film) and title_key(film.title) == title_key(listed)
            for film in self._known.titled(listed)
        ):
            return replace(claim.titled(listed), annotations=())  # "Jackass 3D"
        parts = claim.wording.parts
        tail = title_key(" ".join(parts[span[1] : self._spans[claim][1]]))
        if _SUBTITLE.match(tail) and not _LIKELY.search(tail):  # Known by a shorter name, but listed by its full one.
            short = OTHER_TITLE + _text(claim, span)
            claim = replace(claim, film=replace(claim.film, aliases=(*claim.film.aliases, short)))
            span = span[0], span[1] + 1
        title, tails = without_tail(claim.wording.text(*span))
        name, _, last = title.rpartition(" ")
        if (
            last.isdecimal()
            and not self._known.titled(title)
            and any(str(film.year) == last for film in self._known.titled(name))
        ):
            claim, title = replace(claim, film=replace(claim.film, year=int(last))), name  # "Dune 1984"
        return claim.titled(title, *parts[: span[0]], *parts[span[1] :], *tails)


def _without_sure_strands(claim: Claim) -> Span:
    parts = claim.wording.parts
    if len(parts) == 1:
        return 0, 1
    # "Jaws Special Screening" is a film with a tail, not a strand, although a strand would end in the same word.
    sure = [bool(_SURELY.search(title_key(part))) or is_annotation(part) for part in parts]
    if sure[-1] and (bare := without_tail(parts[-1])[0]) != parts[-1]:
        sure[-1] = not any(sure[:-1]) and (len(bare.split()) == 1 or bool(_SURELY.search(title_key(bare))))
    stop = len(parts)
    while stop > 1 and sure[stop - 1] and not all(sure[:stop]):
        stop -= 1
    return max((at + 1 for at in range(stop - 1) if sure[at]), default=0), stop


def _are_unrelated(claims: Sequence[Claim]) -> bool:
    """Films of a series share actors or a director. Those of a strand share neither."""
    films = list({claim.film.title: claim.film for claim in claims[:MOST_COMPARED]}.values())
    pairs = list(combinations(films, 2))
    if len(films) < (2 if all(film.directors for film in films) else FEWEST_FILMS_IN_A_STRAND):
        return False
    return not any(share_a_person(one.cast, other.cast) for one, other in pairs) and not all(
        share_a_person(one.directors, other.directors) for one, other in pairs
    )


def _prefix(claim: Claim, at: int) -> tuple[str, str]:
    return claim.source, title_key(claim.wording.parts[at])


def _text(claim: Claim, span: Span) -> str:
    return without_tail(claim.wording.text(*span))[0]
