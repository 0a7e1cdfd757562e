"""Older films whose themes are known. They are model-labelled, and serve revivals, training and matching by meaning."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from engine.domain.film import Film, Floats
from engine.fingerprint.themes import CLEAR, DEFINING, SLIGHT, THEMES, by_column
from engine.fingerprint.vectors import as_bytes, unit
from engine.fingerprint.words import singulars
from engine.identity.titles import OTHER_TITLE, loose_key, title_key, titles_of
from engine.identity.years import has_guessed_year

LABELS_FILE = Path(__file__).parent / "data" / "labelled_films.txt"
BILLED_CAST = 4
SAME_STORY = 0.4  # The cosine of a synopsis and a premise from which they are of one film, if the titles agree too.
RIDGE = 30
LEVELS = 100  # Strengths are stored as whole percentages.

_PLAIN_FIELDS = ("titles", "aliases", "years", "premises", "keywords", "credits")
_DEGREES = {"?": SLIGHT, "!": DEFINING}
_TITLE_AND_YEAR = re.compile(r"(.+) \((\d{4})\)")


@dataclass(frozen=True, slots=True)
class Label:
    title: str
    year: int
    premise: str
    strengths: Floats
    keywords: str


def read_labels(path: Path = LABELS_FILE) -> Iterator[Label]:
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            name, premise, *facets, keywords = line.split("|")
            title, year = _TITLE_AND_YEAR.findall(name)[0]
            yield Label(title, int(year), premise, strengths_of(" ".join(facets).split()), keywords)


def strengths_of(labels: Iterable[str]) -> Floats:
    return by_column({label.rstrip("?!"): _DEGREES.get(label[-1], CLEAR) for label in labels})


def credits_of(film: Film) -> list[str]:
    return [*(f"by {title_key(name)}" for name in film.directors), *map(title_key, film.cast[:BILLED_CAST])]


@dataclass(frozen=True)
class LabelledFilms:
    """Each field has a row for each film."""

    titles: Sequence[str]
    aliases: Sequence[Sequence[str]]  # As a film has them: its IMDb id and its other titles.
    years: Sequence[int]
    premises: Sequence[str]  # Spoiler-free.
    keywords: Sequence[str]
    credits: Sequence[str]  # From `credits_of`, separated by commas.
    strengths: Floats  # (films, themes)
    vectors: Floats  # Of the premise and the keywords.

    def row_of(self, film: Film) -> int | None:
        """By id, or by title and year. With no year, the director or the story must agree, as remakes share titles."""
        if same_id := [
            row for alias in film.aliases if alias.startswith("imdb:") for row in self._by_name.get(alias, ())
        ]:
            return same_id[0]
        rows = [row for title in titles_of(film) for row in self._by_name.get(loose_key(title), ())]
        directors = {f"by {title_key(name)}" for name in film.directors}
        if same_director := [row for row in rows if directors.intersection(self.credits[row].split(","))]:
            rows = same_director
        if film.year and not (same_director and has_guessed_year(film)):
            rows = [row for row in rows if abs(self.years[row] - film.year) <= (0 if film.year >= 2024 else 1)]
            return min(rows, key=lambda row: abs(self.years[row] - (film.year or 0)), default=None)
        if not same_director:
            rows = [row for row in rows if self._tells_the_same_story(row, film)]
        return rows[0] if len(set(rows)) == 1 else None

    def habits(self, film: Film, *, without: int | None = None) -> Floats:
        """(2, themes): how much more than usual each theme is in the directors' other films, and in the leads'."""
        habits = np.zeros((2, len(THEMES)), dtype=np.float32)
        for role, is_director in enumerate((True, False)):
            people = [person for person in credits_of(film) if person.startswith("by ") is is_director]
            if rows := [row for person in people for row in self._by_person.get(person, ()) if row != without]:
                habits[role] = (self.strengths[rows] - self.usual).sum(axis=0) / (len(rows) + 1)
        return habits

    def implied(self, row: int) -> Floats:
        """Each theme as the film's other labels suggest it: a silly comedy is funny, labelled so or not."""
        implied: Floats = np.clip((self.strengths[row] - self.usual) @ self._from_other_themes + self.usual, 0, 1)
        return implied

    def has_word(self, word: str) -> bool:
        return f" {word}" in self._all_words

    def share_with(self, word: str) -> float:
        """Roughly the share of films whose premise or keywords have a word. Never 0."""
        return (self._all_words.count(f" {word}") + 1) / len(self.titles)

    @cached_property
    def all_keywords(self) -> frozenset[tuple[str, ...]]:
        # They are joined by a word, so that one pass folds them all.
        folded = " ".join(singulars(", ".join(self.keywords).replace(",", " 0 ")))
        return frozenset(tuple(keyword.split()) for keyword in set(folded.split(" 0 ")))

    @cached_property
    def _all_words(self) -> str:
        return " ".join([*self.premises, *self.keywords]).lower()

    @cached_property
    def usual(self) -> Floats:
        mean: Floats = self.strengths.mean(axis=0)
        return mean

    def fields(self) -> dict[str, Any]:
        cells = np.flatnonzero(self.strengths).astype(np.uint32)
        levels = np.round(self.strengths.ravel()[cells] * LEVELS).astype(np.uint8)
        plain = {name: list(getattr(self, name)) for name in _PLAIN_FIELDS}
        return plain | {"cells": cells, "levels": levels, "vectors": as_bytes(self.vectors)}

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "LabelledFilms":
        strengths = np.zeros((len(fields["titles"]), len(THEMES)), dtype=np.float32)
        strengths.put(fields["cells"], fields["levels"] / LEVELS)
        return cls(
            **{name: fields[name] for name in _PLAIN_FIELDS}, strengths=strengths, vectors=unit(fields["vectors"])
        )

    def _tells_the_same_story(self, row: int, film: Film) -> bool:
        other_director = bool(film.directors) and "by " in self.credits[row]
        return not other_director and film.vector is not None and self.vectors[row] @ film.vector >= SAME_STORY

    @cached_property
    def correlations(self) -> Floats:
        """(themes, themes)"""
        centred = unit((self.strengths - self.usual).T)
        return centred @ centred.T

    @cached_property
    def _from_other_themes(self) -> Floats:
        """(themes, themes): the ridge regression of each theme on all the others, in closed form (Steck, 2019)."""
        centred = self.strengths - self.usual
        precision = np.linalg.inv(centred.T @ centred + RIDGE * np.eye(len(THEMES)))
        weights: Floats = (np.eye(len(THEMES)) - precision / np.diag(precision)).astype(np.float32)
        return weights

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, (title, aliases) in enumerate(zip(self.titles, self.aliases, strict=True)):
            rows[loose_key(title)].append(row)
            for alias in aliases:
                rows[loose_key(alias.removeprefix(OTHER_TITLE)) if alias.startswith(OTHER_TITLE) else alias].append(row)
        return rows

    @cached_property
    def _by_person(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, people in enumerate(self.credits):
            for person in filter(None, people.split(",")):
                rows[person].append(row)
        return rows
