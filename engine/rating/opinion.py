"""Folds one viewer in from their ratings alone, and gives the signals from which the network predicts theirs.

Their part is a Bayesian linear regression on the films' features and the context, so it has a closed form.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.rating.content import MAX_MAKERS, find
from engine.rating.contexts import Contexts
from engine.rating.history import Ints
from engine.rating.scale import USUAL_IMPORTANCE_WORTH, Scale, criteria_weights
from engine.rating.sheet import Sheet

# What the usual is worth, in ratings, beside a viewer's or a film's own.
VIEWER_HABIT_WORTH = 5
FILM_HABIT_WORTH = 20
PERSON_WORTH = 4
ESTIMATES = 3  # From the linear terms, from viewers in the same circles, and from the factors.
FIRST_GENRE = 2  # In a film's features, after a constant and its quality.


def film_fields(scale: Scale, traits: Mapping[str, Floats], described: Floats, counts: Ints) -> dict[str, Floats]:
    """The fields of a sheet that `Opinions` reads, but for `people` and `place`."""
    ratings = counts.sum(axis=1)
    # A little-rated film's quality is mostly the viewer's own rating of it, which must not explain itself.
    quality = traits["effects"][:, 0] * np.clip(2 * ratings / FILM_HABIT_WORTH - 1, 0, 1)
    return {
        **{name: traits[name] for name in ("effects", "appeal", "factors")},
        "features": np.column_stack([np.ones(len(ratings)), quality, described, traits["circles"]]),
        "habit": np.column_stack([scale.lift(counts, FILM_HABIT_WORTH), np.log1p(ratings), traits["company"]]),
    }


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6))


def factor_penalty(ratings: Floats) -> Floats:
    return 4 + 0.1 * ratings


@dataclass(frozen=True, slots=True)
class Opinion:
    """What one viewer's ratings say of them."""

    weights: Floats  # (features, channels)
    learnt: Floats  # (features, features): how far the ratings have reduced the doubt about the weights.
    people: Ints  # Sorted.
    leanings: Floats  # Towards each of those people, beyond what the weights explain.
    habit: Floats  # The lift of each level, then the log of the count of ratings, their mean and their scatter.
    importance: Floats  # Of each criterion.
    circle: Floats
    tastes: Floats  # Weights on the factors.


@dataclass(frozen=True, slots=True)
class Opinions:
    """What is needed to fold any viewer in."""

    scale: Scale
    contexts: Contexts
    spread: Floats  # Of viewers' weights on each feature of a film and each condition, in units of the noise.

    def fold_in(self, films: Sheet, marks: Floats, codes: Ints) -> Opinion:
        features = self.features(films, codes) * self.spread
        channels = self.scale.channels(marks)
        surprises = channels - films["effects"] - self.context_effect(films, codes)
        gain = _gain(features)
        blank = np.isnan(surprises)
        surprises[blank] = 0
        weights, detailed = gain @ surprises.astype(np.float32), ~blank[:, 1:].all(axis=1)
        if detailed.any() and not detailed.all():  # A row with no criteria is no evidence that they are as expected.
            weights[:, 1:] = _gain(features[detailed]) @ surprises[detailed, 1:]

        unexplained = surprises[:, 0] - features @ weights[:, 0]
        rows, columns = np.nonzero(films["people"])
        people, person = np.unique(films["people"][rows, columns], return_inverse=True)
        leanings = np.bincount(person, unexplained[rows]) / (np.bincount(person) + PERSON_WORTH)

        counts = np.bincount(self.scale.level_of(marks[:, 0]), minlength=len(self.scale.levels))
        worth = len(marks) + VIEWER_HABIT_WORTH
        scatter = np.log((unexplained @ unexplained + VIEWER_HABIT_WORTH / 2) / worth)
        summary = [np.log1p(len(marks)), channels[:, 0].sum() / worth, scatter]
        habit = np.concatenate([self.scale.lift(counts, VIEWER_HABIT_WORTH), summary])
        criteria = self.scale.standard_criteria(channels)
        importance = criteria_weights(channels[:, 0], criteria, self.scale.importance, USUAL_IMPORTANCE_WORTH)

        circle = unit(films["features"][:, -films["appeal"].shape[1] :].sum(axis=0))
        factors, centred = films["factors"], surprises[:, 0] - surprises[:, 0].sum() / worth
        penalty = factor_penalty(np.array(len(marks))) * np.eye(factors.shape[1])
        tastes = np.linalg.solve(factors.T @ factors + penalty, centred @ factors).astype(np.float32)
        spread = self.spread[:, None]
        learnt = spread * (gain @ features) * spread.T
        return Opinion(spread * weights, learnt, people, leanings, habit, importance, circle, tastes)

    def signals(self, opinion: Opinion, films: Sheet, codes: Ints) -> tuple[Floats, Floats]:
        """The network's input (rows, signals), and the channels that the linear terms expect.

        First come the ESTIMATES of the overall channel, then the viewer's and the film's lifts of each level.
        The criteria come last, so that a network which was trained without them can be widened.
        """
        features = self.features(films, codes)
        context, personal = self.context_effect(films, codes), features @ opinion.weights
        expected = films["effects"] + context + personal
        leanings = _leanings(opinion, films["people"].T)
        levels = len(self.scale.levels)
        parts = [
            expected[:, :1],
            films["appeal"] @ opinion.circle[:, None],
            films["factors"] @ opinion.tastes[:, None],
            opinion.habit[:levels],
            films["habit"],
            opinion.habit[levels:],
            films["effects"][:, :1],
            context[:, :1],
            features[:, :1] * opinion.weights[0, 0],
            leanings[:MAX_MAKERS].sum(axis=0)[:, None],
            leanings[MAX_MAKERS:].sum(axis=0)[:, None],
            # The criteria make the overall rating: by this viewer's own weights, and by the network's.
            self.scale.standard_criteria(expected) @ (opinion.importance - self.scale.importance)[:, None],
            expected[:, 1:],
            personal[:, 1:],
        ]
        signals = np.empty((len(films), sum(part.shape[-1] for part in parts)), dtype=np.float32, order="F")
        start = 0
        for part in parts:
            signals[:, start : start + part.shape[-1]] = part
            start += part.shape[-1]
        return signals, expected

    def doubt(self, opinion: Opinion, films: Sheet) -> Floats:
        """(films, films): the covariance of this viewer's own part in each film, in units of the noise."""
        width = films["features"].shape[1]
        covariance = (np.diag(self.spread**2) - opinion.learnt)[:width, :width]
        return np.asarray(films["features"] @ covariance @ films["features"].T)

    def features(self, films: Sheet, codes: Ints) -> Floats:
        if not self.contexts.conditions:
            return films["features"]
        return np.concatenate([films["features"], self.contexts.flags(codes)], axis=1)

    def context_effect(self, films: Sheet, codes: Ints) -> Floats:
        genres = films["features"][:, FIRST_GENRE : FIRST_GENRE + self.contexts.effects.shape[1] - 1]
        return self.contexts.effect(genres, films["place"], codes)


def _leanings(opinion: Opinion, people: Ints) -> Floats:
    """The viewer's leaning towards each person, which is 0 for one whose films they have not rated."""
    return np.asarray(np.append(opinion.leanings, 0)[find(opinion.people, people)], dtype=np.float32)


def _gain(features: Floats) -> Floats:
    """Ridge regression's map from targets to weights, solved on whichever side is smaller."""
    rows, width = features.shape
    if rows < width:
        return np.linalg.solve(features @ features.T + np.eye(rows, dtype=np.float32), features).T
    return np.linalg.inv(features.T @ features + np.eye(width, dtype=np.float32)) @ features.T
