"""A rating scale, and how the criteria relate to the overall rating."""

from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.rating.indexing import Ints
from engine.rating.table import RatingTable

MAX_LEVELS = 21
FEWEST_CRITERION_RATINGS = 30  # With fewer, a prediction of the criterion would be an invention.
IMPORTANCE_PRIOR_COUNT = 6.0  # In viewings: after this many, a viewer's own weights count as much as everyone's.


@dataclass(frozen=True, slots=True)
class Scale:
    """Inside the model, marks are channels: the standardised overall rating, then what each criterion adds to it."""

    levels: Floats  # The ratings that can be given, ascending.
    shares: Floats  # How often each is.
    criteria: tuple[str, ...]
    means: Floats  # Of the overall rating, then of each criterion.
    deviations: Floats
    overall_slopes: Floats  # How far each criterion simply follows the overall rating.
    importance: Floats  # The usual viewer's weights on the standardised criteria.
    lowest: Floats  # Of each criterion.
    highest: Floats

    def channels(self, marks: Floats) -> Floats:
        standard = (marks - self.means) / self.deviations
        standard[:, 1:] -= self.overall_slopes * standard[:, :1]
        return standard

    def standard_criteria(self, channels: Floats) -> Floats:
        return channels[:, 1:] + self.overall_slopes * channels[:, :1]

    def level_of(self, ratings: Floats) -> Ints:
        return np.searchsorted((self.levels[1:] + self.levels[:-1]) / 2, ratings)

    def marks_of(self, table: RatingTable) -> Floats:
        """A table's marks, with this scale's criteria in this scale's order."""
        blank = np.full(len(table), np.nan)
        given = dict(zip(table.criteria, table.marks.T[1:], strict=True))
        return np.column_stack([table.rating, *(given.get(name, blank) for name in self.criteria)])

    def lift(self, counts: Floats | Ints, prior_count: float) -> Floats:
        """The log of how much more often than usual each level was given. The usual shares are the prior."""
        return np.asarray(
            np.log((counts / self.shares + prior_count) / (counts.sum(axis=-1, keepdims=True) + prior_count))
        )


@dataclass(frozen=True, slots=True)
class StarScale:
    """Converts between the points of a model's own scale and the bot's five stars."""

    at_zero: float
    per_point: float

    @classmethod
    def for_ratings(cls, ratings: Floats) -> "StarScale":
        lowest, highest = float(ratings.min()), float(ratings.max())
        if lowest >= 0 and highest <= 10:
            return cls(0.0, 1.0 if highest <= 5 else 0.5)
        per_point = 4 / max(highest - lowest, 1e-9)
        return cls(1 - lowest * per_point, per_point)

    def of(self, points: Floats) -> Floats:
        return np.clip(self.at_zero + self.per_point * points, 0.5, 5)

    def to_points(self, stars: Floats) -> Floats:
        return (stars - self.at_zero) / self.per_point


def criteria_weights(overall: Floats, criteria: Floats, usual: Floats, prior_count: float) -> Floats:
    """Regress standardised overall ratings on their criteria, starting from the usual weights."""
    given = ~np.isnan(criteria)
    rows = given.any(axis=1)
    if not rows.any():
        return usual
    overall, given, criteria = overall[rows], given[rows], np.where(given, criteria, 0)[rows]
    filled = np.where(given, criteria, (criteria.sum(axis=1) / given.sum(axis=1))[:, None])
    # The last column takes up this viewer's generosity, which says nothing of what they care about.
    design = np.column_stack([filled, np.ones(len(filled))])
    precision = design.T @ design + prior_count * np.eye(len(usual) + 1)
    return usual + np.linalg.solve(precision, design.T @ (overall - filled @ usual))[:-1]


def learn_scale(table: RatingTable, start: Scale | None = None) -> Scale:
    """A scale that continues `start` keeps its levels and units, and takes on the table's criteria."""
    enough = np.sum(~np.isnan(table.marks), axis=0) >= FEWEST_CRITERION_RATINGS
    criteria = tuple(name for name, kept in zip(table.criteria, enough[1:], strict=True) if kept)
    marks = table.marks[:, [True, *enough[1:]]]
    means, deviations = np.nanmean(marks, axis=0), np.nanstd(marks, axis=0)
    deviations[deviations < 1e-9] = 1
    levels, shares = (start.levels, start.shares) if start else _levels(table.rating)
    if start:
        means[0], deviations[0] = start.means[0], start.deviations[0]
    standard = (marks - means) / deviations
    overall = np.where(np.isnan(standard[:, 1:]), np.nan, standard[:, :1])
    overall_slopes = np.nansum(standard[:, 1:] * overall, axis=0) / (np.nansum(overall**2, axis=0) + 1)
    even = np.ones(len(criteria)) / max(1, len(criteria))
    importance = criteria_weights(standard[:, 0], standard[:, 1:], even, IMPORTANCE_PRIOR_COUNT)
    lowest, highest = np.nanmin(marks, axis=0)[1:], np.nanmax(marks, axis=0)[1:]
    return Scale(levels, shares, criteria, means, deviations, overall_slopes, importance, lowest, highest)


def _levels(ratings: Floats) -> tuple[Floats, Floats]:
    """The distinct ratings and their shares. A finer scale is cut into bands, each standing for its mean."""
    levels, band = np.unique(ratings, return_inverse=True)
    if len(levels) > MAX_LEVELS:
        edges = np.unique(np.quantile(ratings, np.linspace(0, 1, MAX_LEVELS + 1)[1:-1]))
        band = np.unique(np.searchsorted(edges, ratings), return_inverse=True)[1]
        levels = np.bincount(band, ratings) / np.bincount(band)
    return levels, np.bincount(band) / len(band)
