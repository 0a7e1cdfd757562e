"""One film's fingerprint, from all the evidence that there is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from engine.domain.film import GENRES, Film, Floats
from engine.fingerprint.advice import ALWAYS_ADVISED, advised_strengths
from engine.fingerprint.evidence import MOST_CHARACTERS, Evidence, evidence_of
from engine.fingerprint.labelled import credits_of
from engine.fingerprint.merits import merits_of
from engine.fingerprint.premise import kind_in_words, premise_in, shortened
from engine.fingerprint.reviews import summary
from engine.fingerprint.reviews.counts import ReviewCounts
from engine.fingerprint.reviews.sax import Words
from engine.fingerprint.shipped import ShippedThemes
from engine.fingerprint.themes import CLEAR, COLUMN, GENRE_COLUMN, IS_SPOILER, THEMES, Facet, of_facet
from engine.fingerprint.vectors import either
from engine.fingerprint.words import singulars

# Estimates make up the rest: they order equal labels, and cover one that was missed. No label loses more than a little.
LABEL_SHARE, LEAST_OF_A_LABEL = 0.55, 0.85
LABEL_CONFIDENCE, STATED_CONFIDENCE = 0.9, 1.0
UNADVISED_SHARE = 0.3
GUESSABLE = 0.2  # A subject that the public evidence suggests less than this may be a surprise, and is not named.
NO_CHILDRENS_FILM_FROM_AGE = 13
SURELY_FOR_CHILDREN = 0.6

_IS_SUBJECT = of_facet(Facet.SUBJECT, Facet.SETTING, Facet.KIND)
_NOTHING = np.zeros(len(THEMES), dtype=np.float32)


class Basis(StrEnum):
    """The best evidence that a fingerprint rests on. It always includes what there is of the later kinds."""

    TIMELINE = "reviews over time"
    REVIEWS = "a few reviews"
    LABELS = "our labels"
    TEXT = "its description"
    TAGS = "genres and credits"
    NOTHING = "nothing"


@dataclass(frozen=True, slots=True)
class Fingerprint:
    basis: Basis
    strengths: Floats  # (themes,) from 0 to 1: the expected degree of each.
    confidence: Floats  # (themes,) 1 where a source states it; for an estimate, how well such estimates have done.
    tellable: Floats  # The strengths, without whatever could give a plot away.
    premise: str  # One line with no spoiler; empty if nothing is known.
    genres: list[int]  # Places in GENRES.
    directors: frozenset[str]
    vectors: tuple[Floats, ...]  # Of its descriptions, for matching by meaning.
    terms: str  # The words of its title, descriptions and categories, for matching by word.
    plot_terms: str
    merits: Mapping[str, float]  # From 0 to 1: acclaim, awards and what critics praised.
    trust: float = 0.0  # In the reviews, from 0 to 1.
    sentiment: Floats | None = None  # (polarities, topics)
    words: Words | None = None

    def strength(self, key: str) -> float:
        return float(self.strengths[COLUMN[key]])


def fingerprint(film: Film, shipped: ShippedThemes, counts: ReviewCounts | None, usual: Floats) -> Fingerprint:
    labelled, row = shipped.labelled, shipped.labelled.row_of(film)
    described = film if row is None or film.overview else replace(film, overview=labelled.premises[row])
    evidence = evidence_of(described, labelled.habits(film, without=row))
    basis, strengths, confidence = _estimate(film, evidence, shipped)
    may_spoil = film.plot or film.reception or film.categories
    public = _estimate(film, evidence.without_spoilers(), shipped)[1] if may_spoil else strengths
    descriptions = dict.fromkeys(text[:MOST_CHARACTERS] for text in (film.overview, film.lead))
    vectors, texts = [film.vector], [film.title, *descriptions, *film.categories]
    premise = premise_in(film) if row is None else shortened(labelled.premises[row])
    if row is not None:
        basis, confidence = Basis.LABELS, np.full_like(confidence, LABEL_CONFIDENCE)
        labels, estimate = labelled.strengths[row], (strengths + labelled.implied(row)) / 2
        strengths = np.maximum(LEAST_OF_A_LABEL * labels, LABEL_SHARE * labels + (1 - LABEL_SHARE) * estimate)
        vectors.append(labelled.vectors[row])
        texts += [labelled.premises[row], labelled.keywords[row]]
    strengths, confidence = _with_what_is_stated(film, strengths, confidence)

    trust, sentiment, words = 0.0, None, None
    if counts is not None:
        trust, sentiment, words = (
            summary.trust(counts),
            summary.sentiment(counts, usual),
            summary.sax_words(counts, usual),
        )
        strengths = either(strengths * (1 - trust / 4), summary.theme_strengths(counts, usual))
        basis, confidence = Basis.REVIEWS if words is None else Basis.TIMELINE, np.maximum(confidence, trust * CLEAR)
    # Plots, labels and reviewers all give endings away. That a film turns out to be about ghosts or revenge is told
    # only if its genres or its synopsis already suggest so.
    tellable = np.where((~_IS_SUBJECT | (public >= GUESSABLE)) & ~IS_SPOILER, strengths, 0)
    return Fingerprint(
        basis,
        strengths,
        confidence,
        tellable,
        premise or kind_in_words(tellable),
        [GENRES.index(genre) for genre in film.genres if genre in GENRES],
        frozenset(credits_of(replace(film, cast=()))),
        tuple(vector for vector in vectors if vector is not None),
        f" {' '.join(singulars(' '.join(texts)))} ",
        f" {' '.join(singulars(film.plot[:MOST_CHARACTERS]))} ",
        merits_of(film),
        trust,
        sentiment,
        words,
    )


def _estimate(film: Film, evidence: Evidence, shipped: ShippedThemes) -> tuple[Basis, Floats, Floats]:
    if evidence.is_empty:
        return Basis.NOTHING, _NOTHING, _NOTHING
    strengths = shipped.network.strengths(evidence)
    if film.overview or film.plot or film.reception or film.categories or film.vector is not None:
        return Basis.TEXT, strengths, shipped.confidence_from_text
    return Basis.TAGS, strengths, shipped.confidence_from_tags


def _with_what_is_stated(film: Film, strengths: Floats, confidence: Floats) -> tuple[Floats, Floats]:
    """A listed genre, the certificate and its advice outrank any estimate."""
    strengths, stated = strengths.copy(), np.zeros(len(THEMES), dtype=bool)
    listed = [GENRE_COLUMN[genre] for genre in film.genres if genre in GENRE_COLUMN]
    strengths[listed], stated[listed] = np.maximum(strengths[listed], 0.3 + 0.7 * strengths[listed]), True
    if film.certificate and film.certificate.minimum_age >= NO_CHILDRENS_FILM_FROM_AGE:
        strengths[COLUMN["for-children"]] = 0
    if (advised := advised_strengths(film.advice)).any():
        strengths = np.where(advised > 0, advised, strengths * np.where(ALWAYS_ADVISED, UNADVISED_SHARE, 1))
        stated |= advised > 0
    return strengths.astype(np.float32), np.where(stated, np.float32(STATED_CONFIDENCE), confidence)
