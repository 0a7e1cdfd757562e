"""Fits the linear terms together, and gathers their signals on rows that they have not seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.rating.contexts import context_names
from engine.rating.film_parameters import FilmEmbedding, FilmRecords, film_records
from engine.rating.head import Inputs
from engine.rating.indexing import Ints, groups
from engine.rating.scale import Scale
from engine.rating.table import Condition
from engine.rating.training.design import DesignMatrix
from engine.rating.training.effects import Effects, Rows, learn_effects
from engine.rating.training.factors import (
    FEWEST_RATINGS,
    FILM_PRIOR_COUNT,
    learn_factors,
    learn_implicit_factors,
    learn_implicit_slopes,
    learn_rater_statistics,
    matrix,
)
from engine.rating.training.variances import CONTEXT_PRIOR, learn_personal_variances, sample_groups
from engine.rating.viewer import VIEWER_PRIOR_COUNT, ViewerModel, film_fields


@dataclass(frozen=True, slots=True)
class TrainingInputs:
    """What stays the same whichever rows are trained on. Each array has a row per film."""

    scale: Scale
    conditions: tuple[Condition, ...]
    design: DesignMatrix
    film_features: Floats
    widths: tuple[int, ...]  # Of each kind of feature. The genres come first.
    people: Ints
    # What the model that training continues says: its effects, and any embeddings that are not to be learnt again.
    base: Mapping[str, Floats]
    base_counts: Ints
    grades: Floats
    expected: Floats
    prior: Floats  # Of the personal variances.


@dataclass(frozen=True, slots=True)
class LinearTerms:
    embeddings: Mapping[str, FilmEmbedding]  # With a known row for every film.
    counts: Ints
    shared_variances: Floats
    personal_variances: Floats
    viewer_model: ViewerModel
    records: FilmRecords


def fit_linear_terms(rows: Rows, inputs: TrainingInputs, seed: int, like: LinearTerms | None = None) -> LinearTerms:
    """The variances are learnt, or taken from `like`."""
    scale, films = inputs.scale, len(inputs.people)
    effects = learn_effects(
        rows,
        scale.channels(rows.marks) - inputs.base["effects"][rows.film],
        inputs.design,
        inputs.film_features[:, : inputs.widths[0]],
        inputs.conditions,
        like.shared_variances if like else None,
        inputs.base_counts.sum(axis=1),
        inputs.grades,
        inputs.expected,
    )
    own = effects.films.known[:, :1] * np.isin(np.arange(films), rows.film)[:, None]
    embeddings = {"effects": effects.films, "own_effects": FilmEmbedding(own, own[:0], np.zeros(1))}
    if "implicit_factors" not in inputs.base:
        embeddings |= _factors(rows, effects, inputs.design, seed)
    counts = np.zeros_like(inputs.base_counts)
    np.add.at(counts, (rows.film, scale.level_of(rows.marks[:, 0])), 1)
    values = dict(inputs.base) | {name: embedding.known for name, embedding in embeddings.items()}
    values["effects"] = inputs.base["effects"] + effects.films.known
    fields = film_fields(scale, values, inputs.film_features, inputs.base_counts + counts)
    records = film_records(**fields, people=inputs.people, position=np.arange(films))

    widths = [1, 1, *inputs.widths, values["implicit_factors"].shape[1]]
    # Each context is a kind of its own: a mood may matter to some viewers while the weather matters to none.
    names = context_names(inputs.conditions)
    kinds = np.concatenate([np.repeat(np.arange(len(widths)), widths), len(widths) + names])
    prior = np.concatenate([inputs.prior[: len(widths)], [CONTEXT_PRIOR] * len(set(names)), inputs.prior[-1:]])
    if like:
        personal = like.personal_variances
    else:
        sample = sample_groups(rows.user, seed)
        picked = rows[sample.ravel()]
        features = np.hstack([records["features"][picked.film], effects.contexts.flags(picked.codes)])
        features = features.reshape(*sample.shape, -1)
        personal = learn_personal_variances(features, kinds, effects.residuals[sample, 0], sample >= 0, prior)
    viewer_model = ViewerModel(
        scale, effects.contexts, np.sqrt(personal[kinds] / personal[-1]).astype(np.float32), attends=True
    )
    return LinearTerms(embeddings, counts, effects.variances, personal, viewer_model, records)


def held_out_inputs(fitted: LinearTerms, known: Rows, asked: Rows) -> Inputs:
    """The inputs for each asked row, with its viewer folded in from their known rows."""
    viewer_model, records = fitted.viewer_model, fitted.records
    known = known[np.flatnonzero(np.isin(known.user, asked.user))]
    rated = dict(groups(known.user))
    parts, order = [], []
    for user, rows in groups(np.where(np.isin(asked.user, known.user), asked.user, -1)):
        own = known[rated.get(user, rows[:0])]
        posterior = viewer_model.fold_in(records[own.film], own.marks, own.codes)
        parts.append(viewer_model.inputs(posterior, records[asked.film[rows]], asked.codes[rows]))
        order.append(rows)
    return joined(parts, np.argsort(np.concatenate(order)))


def joined(parts: Sequence[Inputs], order: Ints | slice) -> Inputs:
    columns = zip(*((part.signals, part.features, part.channels) for part in parts), strict=True)
    return Inputs(*(np.concatenate(column, dtype=np.float32)[order] for column in columns))


def _factors(rows: Rows, effects: Effects, design: DesignMatrix, seed: int) -> dict[str, FilmEmbedding]:
    films, ratings, residuals = len(design.dense), np.bincount(rows.user), effects.residuals[:, 0]
    centred = residuals - (np.bincount(rows.user, residuals) / (ratings + VIEWER_PRIOR_COUNT))[rows.user]
    kept = ratings[rows.user] >= FEWEST_RATINGS
    seen, left = (matrix(rows.user[kept], rows.film[kept], v[kept], films) for v in (np.ones(len(kept)), centred))
    trust = seen.sum(axis=0) / (seen.sum(axis=0) + FILM_PRIOR_COUNT)
    implicit_factors = design.completed(learn_implicit_factors(seen, seed), trust, trust)
    others = {
        "implicit_slopes": learn_implicit_slopes(seen, left, implicit_factors.known),
        "factors": learn_factors(seen, left, seed),
        "rater_statistics": learn_rater_statistics(rows.user, rows.film, effects.films.known[:, 0]),
    }
    return {"implicit_factors": implicit_factors} | {
        name: FilmEmbedding(known, known[:0], 0 * known[0]) for name, known in others.items()
    }
