"""Folds one viewer in from their ratings alone, and gives the signals from which the network predicts theirs.

Their part is a Bayesian linear regression on the films' features and the context, so it has a closed form.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.vectors import unit
from engine.rating.attention import LATEST_RATINGS, Keys, attend
from engine.rating.content import MAX_MAKERS
from engine.rating.contexts import ContextEffects
from engine.rating.film_parameters import FilmRecords
from engine.rating.head import Inputs
from engine.rating.indexing import Ints, find
from engine.rating.scale import IMPORTANCE_PRIOR_COUNT, Scale, criteria_weights

# What the usual is worth, in ratings, beside a viewer's or a film's own.
VIEWER_PRIOR_COUNT = 5
FILM_PRIOR_COUNT = 20
PERSON_PRIOR_COUNT = 4
ESTIMATES = 3  # From the linear terms, from the implicit factors, and from the rating factors.
FIRST_GENRE = 2  # In a film's features, after a constant and its quality.


def film_fields(
    scale: Scale, embeddings: Mapping[str, Floats], film_features: Floats, counts: Ints
) -> dict[str, Floats]:
    """The fields of the films' records that `ViewerModel` reads, but for `people` and `position`."""
    ratings = counts.sum(axis=1)
    # What these same viewers taught of a little-rated film is mostly one's own rating, which must not explain itself.
    own = embeddings.get("own_effects", embeddings["effects"])[:, 0]
    quality = embeddings["effects"][:, 0] - own * np.clip(2 - 2 * ratings / FILM_PRIOR_COUNT, 0, 1)
    return {
        **{name: embeddings[name] for name in ("effects", "implicit_slopes", "factors")},
        "features": np.column_stack([np.ones(len(ratings)), quality, film_features, embeddings["implicit_factors"]]),
        "ratings": ratings.astype(float),
        "statistics": np.column_stack(
            [scale.lift(counts, FILM_PRIOR_COUNT), np.log1p(ratings), embeddings["rater_statistics"]]
        ),
    }


def factor_penalty(ratings: Floats) -> Floats:
    return 4 + 0.1 * ratings


@dataclass(frozen=True, slots=True)
class ViewerPosterior:
    """What one viewer's ratings say of them."""

    weights: Floats  # (features, channels)
    covariance_drop: Floats  # (features, features): how far the ratings have reduced the covariance of the weights.
    people: Ints  # Sorted.
    person_effects: Floats  # Of each of those people, beyond what the weights explain.
    statistics: Floats  # The lift of each level, then the log of the count of ratings, their mean and their scatter.
    importance: Floats  # Of each criterion.
    implicit_profile: Floats
    selection: Floats  # Of the films that they chose: how good they are, how much rated, and how alike.
    factor_weights: Floats  # On the rating factors.
    keys: Keys  # Of their latest ratings.
    residuals: Floats  # Of the same ratings, without the viewer's generosity.


@dataclass(frozen=True, slots=True)
class ViewerModel:
    """What is needed to fold any viewer in."""

    scale: Scale
    contexts: ContextEffects
    prior_scale: Floats  # Of viewers' weights on each feature of a film and each condition, in units of the noise.
    attends: bool = False  # Whether the signals include attention and selection, which older files lack.

    def fold_in(self, films: FilmRecords, marks: Floats, codes: Ints) -> ViewerPosterior:
        features = self.features(films, codes) * self.prior_scale
        channels = self.scale.channels(marks)
        residuals = channels - films["effects"] - self.context_effect(films, codes)
        gain = _gain(features)
        blank = np.isnan(residuals)
        residuals[blank] = 0
        weights, detailed = gain @ residuals.astype(np.float32), ~blank[:, 1:].all(axis=1)
        if detailed.any() and not detailed.all():  # A row with no criteria is no evidence that they are as expected.
            weights[:, 1:] = _gain(features[detailed]) @ residuals[detailed, 1:]

        unexplained = residuals[:, 0] - features @ weights[:, 0]
        rows, columns = np.nonzero(films["people"])
        people, person = np.unique(films["people"][rows, columns], return_inverse=True)
        person_effects = np.bincount(person, unexplained[rows]) / (np.bincount(person) + PERSON_PRIOR_COUNT)

        counts = np.bincount(self.scale.level_of(marks[:, 0]), minlength=len(self.scale.levels))
        prior_count = len(marks) + VIEWER_PRIOR_COUNT
        scatter = np.log((unexplained @ unexplained + VIEWER_PRIOR_COUNT / 2) / prior_count)
        summary = [np.log1p(len(marks)), channels[:, 0].sum() / prior_count, scatter]
        statistics = np.concatenate([self.scale.lift(counts, VIEWER_PRIOR_COUNT), summary])
        criteria = self.scale.standard_criteria(channels)
        importance = criteria_weights(channels[:, 0], criteria, self.scale.importance, IMPORTANCE_PRIOR_COUNT)

        implicit = _implicit_factors(films).sum(axis=0)
        selection = [
            films["effects"][:, 0].sum() / prior_count,
            np.log1p(films["ratings"]).sum() / max(len(marks), 1),
            np.linalg.norm(implicit) / prior_count,
        ]
        factors, centred = films["factors"], residuals[:, 0] - residuals[:, 0].sum() / prior_count
        penalty = factor_penalty(np.array(len(marks))) * np.eye(factors.shape[1])
        factor_weights = np.linalg.solve(factors.T @ factors + penalty, centred @ factors).astype(np.float32)
        prior_scale = self.prior_scale[:, None]
        covariance_drop = prior_scale * (gain @ features) * prior_scale.T
        return ViewerPosterior(
            prior_scale * weights,
            covariance_drop,
            people,
            person_effects,
            statistics,
            importance,
            unit(implicit),
            np.array(selection),
            factor_weights,
            _keys(films, codes).latest(),
            centred[-LATEST_RATINGS:].astype(np.float32),
        )

    def inputs(self, posterior: ViewerPosterior, films: FilmRecords, codes: Ints) -> Inputs:
        """The head's inputs for each row.

        First come the ESTIMATES of the overall channel, then the viewer's and the film's lifts of each level.
        The criteria come last, so that a network which was trained without them can be widened.
        """
        features = self.features(films, codes)
        context, personal = self.context_effect(films, codes), features @ posterior.weights
        expected = films["effects"] + context + personal
        person_effects = _person_effects(posterior, films["people"].T)
        levels = len(self.scale.levels)
        parts = [
            expected[:, :1],
            films["implicit_slopes"] @ posterior.implicit_profile[:, None],
            films["factors"] @ posterior.factor_weights[:, None],
            posterior.statistics[:levels],
            films["statistics"],
            posterior.statistics[levels:],
            films["effects"][:, :1],
            context[:, :1],
            features[:, :1] * posterior.weights[0, 0],
            person_effects[:MAX_MAKERS].sum(axis=0)[:, None],
            person_effects[MAX_MAKERS:].sum(axis=0)[:, None],
            # The criteria make the overall rating: by this viewer's own weights, and by the network's.
            self.scale.standard_criteria(expected) @ (posterior.importance - self.scale.importance)[:, None],
            *(_from_history(posterior, films, codes) if self.attends else []),
            expected[:, 1:],
            personal[:, 1:],
        ]
        signals = np.empty((len(films), sum(part.shape[-1] for part in parts)), dtype=np.float32, order="F")
        start = 0
        for part in parts:
            signals[:, start : start + part.shape[-1]] = part
            start += part.shape[-1]
        return Inputs(signals, features[:, FIRST_GENRE:], expected)

    def covariance(self, posterior: ViewerPosterior, films: FilmRecords) -> Floats:
        """(films, films): the covariance of this viewer's own part in each film, in units of the noise."""
        width = films["features"].shape[1]
        covariance = (np.diag(self.prior_scale**2) - posterior.covariance_drop)[:width, :width]
        return np.asarray(films["features"] @ covariance @ films["features"].T)

    def features(self, films: FilmRecords, codes: Ints) -> Floats:
        if not self.contexts.conditions:
            return films["features"]
        return np.concatenate([films["features"], self.contexts.flags(codes)], axis=1)

    def context_effect(self, films: FilmRecords, codes: Ints) -> Floats:
        genres = films["features"][:, FIRST_GENRE : FIRST_GENRE + self.contexts.effects.shape[1] - 1]
        return self.contexts.effect(genres, films["position"], codes)


def _from_history(posterior: ViewerPosterior, films: FilmRecords, codes: Ints) -> list[Floats]:
    """Attention, then how well each film fits among those that the viewer chose, and what those are like."""
    fit = _implicit_factors(films) @ posterior.implicit_profile[:, None]
    return [attend(_keys(films, codes), posterior.keys, posterior.residuals), fit, posterior.selection]


def _implicit_factors(films: FilmRecords) -> Floats:
    return films["features"][:, -films["implicit_slopes"].shape[1] :]


def _keys(films: FilmRecords, codes: Ints) -> Keys:
    implicit = _implicit_factors(films)
    content = films["features"][:, FIRST_GENRE : -implicit.shape[1]]
    return Keys(
        tuple(map(unit, (implicit, films["factors"], content, films["effects"]))), films["effects"][:, 0], codes
    )


def _person_effects(posterior: ViewerPosterior, people: Ints) -> Floats:
    """The viewer's effect for each person, which is 0 for one whose films they have not rated."""
    return np.asarray(np.append(posterior.person_effects, 0)[find(posterior.people, people)], dtype=np.float32)


def _gain(features: Floats) -> Floats:
    """Ridge regression's map from targets to weights, solved on whichever side is smaller."""
    rows, width = features.shape
    if rows < width:
        return np.linalg.solve(features @ features.T + np.eye(rows, dtype=np.float32), features).T
    return np.linalg.inv(features.T @ features + np.eye(width, dtype=np.float32)) @ features.T
