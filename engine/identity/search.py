"""Titles as people type them: misspelt, cut short, perhaps with a year."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.domain.film import Film
from engine.identity.titles import loose_key, numbers_in, title_key

LONGEST_TITLE = 200
LETTERS_PER_TYPO = 5
MOST_TYPOS = 3
SHORTEST_FRAGMENT = 4

_WITH_YEAR = re.compile(r"(.+?)[\s,(\[-]+(?:from )?((?:18|19|20)\d\d)[)\]\s.!?]*")
_SUBTITLE = re.compile(r": | [-–] |, | \(| (?=and the )|(?<=\.) (?=the )")
_FILLERS = frozenset({"the", "a", "an", "and", "of", "in", "to", "part"})


class TitleSearch:
    def __init__(self, films: Sequence[Film], by_title: Mapping[str, Sequence[Film]]) -> None:
        self._films = films
        self._by_title = by_title
        self._rank = {film.id: rank for rank, film in enumerate(films)}

    def find(self, text: str) -> list[Film]:
        text = " ".join(text.split())
        if not text or len(text) > LONGEST_TITLE:
            return []
        whole = self._by_title.get(loose_key(text), ())  # "Blade Runner 2049" has no year in it.
        if not whole and (dated := _WITH_YEAR.fullmatch(text)):
            return self._of_year(dated[1], int(dated[2]))
        for match in (self._exact, self._part, self._misspelt, self._fragment):
            if found := match(text):
                return self._best_known_first(found)
        return []

    def _of_year(self, title: str, year: int) -> list[Film]:
        for match in (self._exact, self._part, self._misspelt, self._fragment):
            found = match(title)
            for years in ({year}, {year - 1, year + 1}, {None}):
                if dated := [film for film in found if film.year in years]:
                    return self._best_known_first(dated)
        # The number may be part of a misspelt title; a film of another year is not what was asked for.
        return self._best_known_first(self._misspelt(f"{title} {year}"))

    def _exact(self, text: str) -> list[Film]:
        found = list(self._by_title.get(loose_key(text), ()))
        typed = title_key(text)
        # "The Room" means just that; so does "Arrival", unless "The Arrival" is the better known.
        as_typed = [film for film in found if title_key(film.title) == typed]
        if as_typed and not typed.startswith(("the ", "a ", "an ")) and as_typed[0] is not found[0]:
            return found
        return as_typed or found

    def _part(self, text: str) -> list[Film]:
        return self._by_part.get(loose_key(text), [])

    def _misspelt(self, text: str) -> list[Film]:
        key = loose_key(text)
        allowed = min(MOST_TYPOS, (len(key) + 1) // LETTERS_PER_TYPO)
        near = process.extract(key, self._keys, scorer=OSA.distance, score_cutoff=allowed, limit=20)
        near = [hit for hit in near if numbers_in(hit[0]) == numbers_in(key)]  # "Moana 2" is no typo for "Moana".
        return [
            film
            for found, typos, _ in near
            if typos == near[0][1]
            for film in self._by_title.get(found) or self._by_part[found]
        ]

    def _fragment(self, text: str) -> list[Film]:
        """Titles that hold every word typed: "eternal sunshine", "shawshank", "harry potter azkaban"."""
        words = [word for word in title_key(text).split() if word not in _FILLERS]
        if len("".join(words)) < SHORTEST_FRAGMENT:
            return []
        holders = [self._holding(word) for word in words]
        return [self._films[rank] for rank in set.intersection(*holders)]

    def _holding(self, word: str) -> set[int]:
        if word in self._by_word or len(word) <= LETTERS_PER_TYPO:
            return self._by_word.get(word, set())
        near = process.extract(word, list(self._by_word), scorer=OSA.distance, score_cutoff=1)
        return {rank for found, _, _ in near for rank in self._by_word[found]}

    def _best_known_first(self, films: Sequence[Film]) -> list[Film]:
        return [self._films[rank] for rank in sorted({self._rank[film.id] for film in films})]

    @cached_property
    def _by_part(self) -> dict[str, list[Film]]:
        """Films by their main title alone, and by their subtitle alone."""
        table: dict[str, list[Film]] = {}
        for film in self._films:
            if cut := _SUBTITLE.search(film.title):
                for part in (film.title[: cut.start()], film.title[cut.end() :].removeprefix("and ")):
                    table.setdefault(loose_key(part), []).append(film)
        return table

    @cached_property
    def _keys(self) -> list[str]:
        return list({**self._by_title, **self._by_part})

    @cached_property
    def _by_word(self) -> dict[str, set[int]]:
        table: dict[str, set[int]] = {}
        for rank, film in enumerate(self._films):
            for word in title_key(film.title).split():
                table.setdefault(word, set()).add(rank)
        return table
