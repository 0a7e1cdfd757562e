"""What the theme network learns from: each labelled film, as it might reach us from a cinema or an encyclopedia."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.domain.film import Certificate, Film, Floats
from engine.fingerprint.evidence import Evidence, evidence_of
from engine.fingerprint.labelled import Label, LabelledFilms, credits_of
from engine.fingerprint.themes import CLEAR, COLUMN, DEFINING, GENRE_COLUMN, SLIGHT
from engine.identity.titles import OTHER_TITLE, loose_key, titles_of
from engine.ports import Encoder

OPENING_OF_PLOT = re.compile(r".{200,450}[.!?](?=\s)", re.DOTALL)  # Reads much as a cinema's synopsis does.
_LOOSELY_USED = ("action", "adventure", "comedy", "crime", "drama", "family", "mystery", "romance", "thriller")


@dataclass(frozen=True, slots=True)
class ThemeExample:
    row: int  # Of the labelled film.
    source: str  # Of the overview: "premise", "lead" or "plot".
    film: Film
    evidence: Evidence


def described(labels: Sequence[Label], sources: Sequence[Film]) -> list[Film]:
    """Each labelled film with the first of each fact that the sources have, matched by title and year."""
    by_title: dict[tuple[str, int | None], list[Film]] = {}
    for source in sources:
        for key in {loose_key(title) for title in titles_of(source)}:
            by_title.setdefault((key, source.year), []).append(source)
    films = []
    for label in labels:
        found = [film for slip in (0, 1, -1) for film in by_title.get((loose_key(label.title), label.year + slip), ())]
        names = ("genres", "directors", "cast", "overview", "plot", "reception", "categories")
        facts = {name: getattr(film, name) for film in reversed(found) for name in names if getattr(film, name)}
        films.append(Film("", label.title, label.year, _aliases(label, found), **facts))
    return films


def _aliases(label: Label, found: Sequence[Film]) -> tuple[str, ...]:
    """The id and the other titles of the one film of that title and year that has an id. None if several have."""
    with_id = [film for film in found if film.year == label.year and any(a.startswith("imdb:") for a in film.aliases)]
    ids = {alias for film in with_id for alias in film.aliases if alias.startswith("imdb:")}
    titles = {title for film in with_id for title in titles_of(film) if loose_key(title) != loose_key(label.title)}
    return (*ids, *sorted(OTHER_TITLE + title for title in titles)) if len(ids) == 1 else ()


def labelled_films(labels: Sequence[Label], films: Sequence[Film], encoder: Encoder) -> LabelledFilms:
    return LabelledFilms(
        [label.title for label in labels],
        [film.aliases for film in films],
        [label.year for label in labels],
        [label.premise for label in labels],
        [label.keywords for label in labels],
        [",".join(credits_of(film)) for film in films],
        np.array([label.strengths for label in labels]),
        encoder.encode([f"{label.premise} {label.keywords}." for label in labels]),
    )


def examples_of(labelled: LabelledFilms, films: Sequence[Film], encoder: Encoder, seed: int) -> list[ThemeExample]:
    random = np.random.default_rng(seed)
    versions = [(row, *each) for row, film in enumerate(films) for each in _versions(labelled, row, film, random)]
    vectors = encoder.encode([film.overview for _, _, film in versions])
    examples = []
    for (row, source, film), vector in zip(versions, vectors, strict=True):
        film = replace(film, vector=vector)
        examples.append(ThemeExample(row, source, film, evidence_of(film, labelled.habits(film, without=row))))
    return examples


def _versions(labelled: LabelledFilms, row: int, film: Film, random: np.random.Generator) -> Iterator[tuple[str, Film]]:
    strengths, opening = labelled.strengths[row], OPENING_OF_PLOT.match(film.plot)
    texts = {"premise": labelled.premises[row], "lead": film.overview, "plot": opening[0] if opening else ""}
    for source, text in texts.items():
        if text:
            genres = film.genres if film.genres and random.random() < 0.7 else _likely_genres(strengths, random, 3)
            categories = film.categories or (labelled.keywords[row],)
            certificate = _likely_certificate(strengths, random)
            claimed = (
                *_likely_genres(strengths, random, 4),
                *random.choice(_LOOSELY_USED, random.integers(3)).tolist(),
            )
            disputed = tuple(genre for genre in claimed if genre not in genres)
            listed = replace(film, genres=genres, disputed_genres=disputed if random.random() < 0.4 else ())
            yield source, replace(listed, overview=text, categories=categories, certificate=certificate)


def _likely_genres(strengths: Floats, random: np.random.Generator, most: int) -> tuple[str, ...]:
    """A cinema lists only some of a film's genres."""
    blurred = {genre: strengths[at] * random.uniform(0.5, 1) for genre, at in GENRE_COLUMN.items() if strengths[at]}
    return tuple(sorted(blurred, key=lambda genre: -blurred[genre])[: random.integers(1, most + 1)])


def _likely_certificate(strengths: Floats, random: np.random.Generator) -> Certificate:
    """No open source has certificates, so one is drawn from the film's warnings, a band out in a third of cases."""

    def strongest(keys: str) -> float:
        return float(max(strengths[COLUMN[key]] for key in keys.split()))

    bands = (
        True,
        strongest("violence fright") >= CLEAR or strongest("for-children gentle") < CLEAR,
        strongest("for-children") < CLEAR and strongest("violence fright swearing sex drugs gore suicide") >= SLIGHT,
        strongest("swearing sex gore drugs sexual-violence") >= CLEAR or strongest("violence fright") >= DEFINING,
        strongest("gore sex sexual-violence") >= DEFINING,
    )
    band = max(number for number, reached in enumerate(bands) if reached) + random.choice([-1, 0, 0, 0, 0, 1])
    age = (0, 5, 12, 15, 18)[int(np.clip(band, 0, len(bands) - 1))]
    return Certificate(f"{age}+", age)
