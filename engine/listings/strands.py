"""Telling a cinema's strand ("Kids Club: Up") from part of a film's name ("Mufasa: The Lion King")."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from engine.identity.evidence import ENOUGH_SUPPORT, MOST_DESCRIPTIONS, same_runtime, share_a_person, support
from engine.identity.index import FilmIndex
from engine.identity.titles import OTHER_TITLE, instalment_in, loose_key, title_key
from engine.listings.claims import Claim
from engine.listings.conditions import read_conditions
from engine.listings.known_titles import is_part_of_a_name, is_the_movie, known_span, without_words_around
from engine.listings.listed_titles import is_annotation, tidy, without_tail
from engine.listings.releases import plays_a_full_run
from engine.listings.strand_words import LIKELY_A_STRAND, SURELY_A_STRAND

_CAPITALISED_WORDS = re.compile(r"[A-Z]{2,}(?: [A-Z]{3,})+")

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
        self._before: dict[tuple[str, str], set[str]] = defaultdict(set)  # What stands before each part after a dash.
        for claim, (start, stop) in self._spans.items():
            if len(namesakes := self._by_title[loose_key(_text(claim, (start, stop)))]) < MOST_DESCRIPTIONS:
                namesakes.append(claim)
            if stop - start > 1:
                self._by_prefix[_prefix(claim, start)].append(claim)
            for at in range(start + 1, stop):
                if claim.wording.separators[at - 1] == " - ":
                    self._before[_prefix(claim, at)].add(loose_key(claim.wording.parts[at - 1]))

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
        if stop - start == 1 or self._known.established(_text(claim, span)):
            return span
        for length in range(stop - start - 1, 0, -1):
            for at in range(stop - length, start - 1, -1):
                if self._is_named(claim, (at, at + length), claim.wording.parts[at + length : stop]):
                    return at, at + length
        if self._is_given_whole(claim):
            return None
        namesakes = self._by_title[loose_key(_text(claim, span))]
        # A title seldom has two strands, so what follows one is likelier whole.
        follows_a_strand = any(
            self._spans[one][0] or SURELY_A_STRAND.search(title_key(" ".join(one.annotations))) for one in namesakes
        )
        return known_span(claim, span, self._known, likely_whole=follows_a_strand or plays_a_full_run(namesakes))

    def _is_given_whole(self, claim: Claim) -> bool:
        """Sources do not share their strands, so a title that two of them give whole is a film's."""
        return len({other.source for other in self._by_title[loose_key(_text(claim, self._spans[claim]))]}) > 1

    def _is_named(self, claim: Claim, span: Span, tail: tuple[str, ...]) -> bool:
        title, tail_words = _text(claim, span), title_key(" ".join(tail))
        others = [*self._known.titled(title), *(other.film for other in self._by_title.get(loose_key(title), ()))]
        others = [other for other in others if (support(claim.film, other) or 0) >= ENOUGH_SUPPORT]
        if not tail or LIKELY_A_STRAND.search(tail_words):
            return bool(others)
        # A sequel shares its director and cast, so only its length or its year tells "Dune: Part Two" from "Dune".
        return not any(map(instalment_in, tail)) and any(
            same_runtime(claim.film, other) or (other.year and other.year == claim.film.year) for other in others
        )

    def _likely_span(self, claim: Claim, seen: set[tuple[str, str]]) -> Span:
        start, stop = self._spans[claim]
        if self._is_given_whole(claim):
            return start, stop
        # What follows a dash in the titles of several films is a strand.
        shared = (at for at in range(start + 1, stop) if len(self._before.get(_prefix(claim, at), ())) > 1)
        stop = next((at for at in shared if not is_part_of_a_name(claim.wording.parts[at])), stop)
        last = title_key(claim.wording.parts[stop - 1])
        after_a_dash = stop - start > 1 and claim.wording.separators[stop - 2] == " - "
        if (
            after_a_dash
            and LIKELY_A_STRAND.search(last)
            and not LIKELY_A_STRAND.search(title_key(claim.wording.parts[start]))
        ):
            stop -= 1
        while stop - start > 1 and self._is_strand(claim, start, seen):
            start += 1
        return start, stop

    def _is_strand(self, claim: Claim, at: int, seen: set[tuple[str, str]]) -> bool:
        part = claim.wording.parts[at]
        key = title_key(part)
        if re.search(rf"^{re.escape(part)}:|\bby .*\b{re.escape(part)}\b", claim.notes, re.I | re.M):
            return True
        following = claim.wording.parts[at + 1]
        if self._known.has_series(part) or instalment_in(following) or is_the_movie(following):
            return False
        surnames = [title_key(name).rpartition(" ")[2] for name in claim.film.directors]
        about_the_director = any(f" {word} " in f" {key} " for word in ("with", "by")) and key.endswith((*surnames,))
        return (
            _prefix(claim, at) in seen
            or bool(LIKELY_A_STRAND.search(key))
            or about_the_director
            or bool((said := read_conditions(part)).audience or said.for_children)
            or self._is_followed_by_a_title(claim, at)
            or (bool(_CAPITALISED_WORDS.fullmatch(part)) and not claim.wording.text(at).isupper())
            or _are_unrelated(self._by_prefix.get(_prefix(claim, at), []))
        )

    def _is_followed_by_a_title(self, claim: Claim, at: int) -> bool:
        """With no facts to compare, the rest must be on elsewhere."""
        rest = _text(claim, (at + 1, self._spans[claim][1]))
        films = [other.film for other in self._by_title.get(loose_key(rest), ())]
        return any(support(claim.film, film) is not None for film in films)

    def _retitled(self, claim: Claim, span: Span) -> Claim:
        listed = tidy(claim.listing.title)
        if title_key(listed) != title_key(_text(claim, span)) and any(
            support(claim.film, film) is not None and title_key(film.title) == title_key(listed)
            for film in self._known.established(listed)
        ):
            return replace(claim.titled(listed), annotations=())  # "Jackass 3D"
        parts, given_whole = claim.wording.parts, self._is_given_whole(claim)
        tail = " ".join(parts[span[1] : self._spans[claim][1]])
        if is_part_of_a_name(tail):  # Known by a shorter name, but listed by its full one.
            short = OTHER_TITLE + _text(claim, span)
            claim = replace(claim, film=replace(claim.film, aliases=(*claim.film.aliases, short)))
            span = span[0], span[1] + 1
        title, tails = without_tail(claim.wording.text(*span))
        if not given_whole:
            title, around = without_words_around(replace(claim.film, title=title), self._known)
            tails += around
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
    sure = [bool(SURELY_A_STRAND.search(title_key(part))) or is_annotation(part) for part in parts]
    if sure[-1] and (bare := without_tail(parts[-1])[0]) != parts[-1]:
        sure[-1] = not any(sure[:-1]) and (len(bare.split()) == 1 or bool(SURELY_A_STRAND.search(title_key(bare))))
    # After a title and a dash, nothing that follows a format or a version is the film's: "Up - Dubbed - Half Term".
    dashed = (at for at in range(1, len(parts)) if claim.wording.separators[at - 1] == " - " and not sure[at - 1])
    stop = next((at for at in dashed if is_annotation(parts[at])), len(parts))
    while stop > 1 and sure[stop - 1] and not all(sure[:stop]):
        stop -= 1
    return max((at + 1 for at in range(stop - 1) if sure[at]), default=0), stop


def _are_unrelated(claims: Sequence[Claim]) -> bool:
    """Films of a series share actors or a director. Those of a strand share neither."""
    films = list({loose_key(claim.film.title): claim.film for claim in claims[:MOST_COMPARED]}.values())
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
