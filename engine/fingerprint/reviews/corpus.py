"""A body of reviews once it has been read: its topics, and a tally for each film. It holds no review's text."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.reviews.counts import TONES, Review, ReviewCounter, ReviewCounts
from engine.fingerprint.reviews.topics import Topics, find_topics, named_topics
from engine.fingerprint.themes import THEMES

ASSUMED_RATE = 0.01  # Mentions of a topic in one tone per hundred words, where there are no reviews to count.
ASSUMED_FILMS = 3
REFIT_AT_GROWTH = 2


@dataclass(frozen=True)
class Corpus:
    """The default has read nothing, and knows only the named themes."""

    topics: Topics = field(default_factory=named_topics)
    usual: Floats = field(default_factory=lambda: np.full((len(TONES), len(THEMES)), ASSUMED_RATE, dtype=np.float32))
    fitted_films: int = 0  # How many films the topics and the usual rates were learnt from.
    tallies: Mapping[str, ReviewCounts] = field(default_factory=dict)
    digests: Mapping[str, str] = field(default_factory=dict)  # Of each film's reviews, to tell which have changed.

    @cached_property
    def counter(self) -> ReviewCounter:
        return ReviewCounter(self.topics)

    def updated(self, reviews: Iterable[Review]) -> "Corpus":
        """The corpus of exactly these reviews.

        Only new and changed films are read, so the others' fingerprints stay as they were. Topics are found afresh
        when the number of films has doubled since they were last found.
        """
        films = by_film(reviews)
        digests = {film: _digest(its) for film, its in films.items()}
        if films and len(films) >= REFIT_AT_GROWTH * self.fitted_films:
            return replace(_fit(films), digests=digests)
        tallies = {
            film: self.tallies[film] if self.digests.get(film) == digests[film] else self.counter.tally(its)
            for film, its in films.items()
        }
        return replace(self, tallies=tallies, digests=digests)

    def fields(self) -> dict[str, Any]:
        """Arrays and plain values, of a corpus with at least one film."""
        tallies = list(self.tallies.values())
        return {
            **asdict(self.topics),
            "usual": self.usual,
            "fitted_films": self.fitted_films,
            "digests": [(film, self.digests[film]) for film in self.tallies],
            "ends": np.cumsum([len(tally.segments) for tally in tallies]),
            **{name: np.concatenate([getattr(tally, name) for tally in tallies]) for name in ReviewCounts.__slots__},
        }

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "Corpus":
        topics = Topics(tuple(fields["names"]), tuple(fields["words"]), fields["columns"], fields["weights"])
        digests = dict(fields["digests"])
        parts = [np.split(fields[name], fields["ends"][:-1]) for name in ReviewCounts.__slots__]
        tallies = {film: ReviewCounts(*values) for film, *values in zip(digests, *parts, strict=True)}
        return cls(topics, fields["usual"], fields["fitted_films"], tallies, digests)


def by_film(reviews: Iterable[Review]) -> dict[str, list[Review]]:
    films = defaultdict(list)
    for review in reviews:
        films[review.film_id].append(review)
    return dict(films)


def _fit(films: Mapping[str, Sequence[Review]]) -> Corpus:
    topics = find_topics([[review.text for review in reviews] for reviews in films.values()])
    counter = ReviewCounter(topics)
    tallies = {film: counter.tally(reviews) for film, reviews in films.items()}
    rates = np.sum([tally.mentions.sum(axis=0) / tally.length.sum() for tally in tallies.values()], axis=0)
    return Corpus(topics, (rates + ASSUMED_FILMS * ASSUMED_RATE) / (len(films) + ASSUMED_FILMS), len(films), tallies)


def _digest(reviews: Sequence[Review]) -> str:
    lines = sorted(f"{review.at and review.at.date()} {review.text}" for review in reviews)
    return hashlib.sha256("\0".join(lines).encode(errors="replace")).hexdigest()
