"""One film's fingerprint, from the best evidence that it has."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Film, Floats
from engine.fingerprint.reviews import summary
from engine.fingerprint.reviews.counts import ReviewCounts
from engine.fingerprint.reviews.sax import Words
from engine.fingerprint.starter import Starter, person_key
from engine.fingerprint.strengths import either, from_genres, from_people, from_text, from_vector, genre_rows
from engine.fingerprint.themes import IS_SPOILER, IS_TONE

SURE_INFERENCE = 0.5  # A subject that genres and the vector suggest more faintly is too often wrong to be named.


class Basis(StrEnum):
    """The best evidence that a fingerprint rests on. It always includes what there is of the later kinds."""

    TIMELINE = "reviews over time"
    REVIEWS = "a few reviews"
    TEXT = "its description"
    TAGS = "genres and credits"
    NOTHING = "nothing"


@dataclass(frozen=True, slots=True)
class Fingerprint:
    basis: Basis
    strengths: Floats  # (themes,) from 0 to 1.
    tellable: Floats  # The same, without whatever could give a plot away.
    genres: list[int]  # Places in GENRES.
    directors: frozenset[str]
    trust: float = 0.0  # In the reviews, from 0 to 1.
    sentiment: Floats | None = None  # (polarities, topics)
    words: Words | None = None


def fingerprint(film: Film, starter: Starter, tally: ReviewCounts | None, usual: Floats) -> Fingerprint:
    # The vector is made from the overview, so the two are one piece of evidence.
    said, inferred = from_text(film.overview, film), from_vector(film, starter)
    tagged, habits = from_genres(film), from_people(film, starter)
    has_text = bool(film.overview or film.plot or film.reception) or film.vector is not None
    untold = either(0.7 * from_text(film.plot, film), from_text(film.reception, film))
    strengths = either(tagged, np.maximum(said, inferred), habits * (0.5 if has_text else 1), untold)
    public = (said > 0) | (either(tagged, inferred) >= SURE_INFERENCE)
    basis = Basis.TEXT if has_text else Basis.TAGS if strengths.any() else Basis.NOTHING
    genres, directors = genre_rows(film.genres), frozenset(person_key("director", name) for name in film.directors)
    if tally is None:
        return Fingerprint(basis, strengths, _tellable(strengths, public), genres, directors)

    trust, words = summary.trust(tally), summary.sax_words(tally, usual)
    strengths = either(strengths * (1 - trust / 2), summary.theme_strengths(tally, usual))
    basis = Basis.REVIEWS if words is None else Basis.TIMELINE
    sentiment = summary.sentiment(tally, usual)
    return Fingerprint(basis, strengths, _tellable(strengths, public), genres, directors, trust, sentiment, words)


def _tellable(strengths: Floats, public: NDArray[np.bool_]) -> Floats:
    """Plots, critics and reviewers all give endings away, so they may name a tone, but never a subject.

    That a film turns out to be about ghosts or revenge is told only if its genres or its synopsis already say so.
    """
    return np.where((IS_TONE | public) & ~IS_SPOILER, strengths, 0)
