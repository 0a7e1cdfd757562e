"""Trains Matinee's own model, from the linear terms to the network on top of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from engine.domain.film import Floats
from engine.rating.content import people
from engine.rating.contexts import codes_of
from engine.rating.film_parameters import FilmEmbedding, FilmParameters, look_up
from engine.rating.head import Inputs
from engine.rating.indexing import Ints
from engine.rating.model import HybridModel
from engine.rating.scale import Scale, learn_scale
from engine.rating.table import Condition, RatingTable
from engine.rating.training.choices import learn_choice
from engine.rating.training.design import design_matrix, learn_featurizer, learn_token_featurizer
from engine.rating.training.effects import Rows
from engine.rating.training.linear_terms import LinearTerms, TrainingInputs, fit_linear_terms, held_out_inputs, joined
from engine.rating.training.loop import DECAY, DECAY_FOR_STRANGERS, fit_head
from engine.rating.training.starter_effects import starter_effects
from engine.rating.training.tables import fold_numbers
from engine.rating.training.variances import PERSONAL_PRIOR

Progress = Callable[[str, float], None]
"""Is told what is being done, and the share of the work that is finished."""

FOLDS = 8
ENOUGH_HELD_OUT = 40_000  # More rows teach the small network nothing, so the cost of big data is linear.
DROPPED_FILMS = 0.15
MAX_CONDITIONS = 128


@dataclass(frozen=True, slots=True)
class SideInformation:
    """What is known beside the ratings."""

    # The rows from which choices are learnt. A sample of the busiest viewers and the best-known films would mislead.
    unbiased: NDArray[np.bool]
    grades: Floats  # Of each film: how good somebody judged it, on any scale, or NaN.
    for_strangers: bool = False  # Whether the model will serve only people who gave none of these ratings.


def fit_hybrid(
    table: RatingTable,
    seed: int = 0,
    progress: Progress = lambda *_: None,
    start: HybridModel | None = None,
    side: SideInformation | None = None,
) -> HybridModel:
    """With `start`, the table is learnt on top of that model.

    Who sees and likes what is then learnt again only if the table has more ratings than `start` was trained on.
    """
    side = side or SideInformation(np.ones(len(table), dtype=bool), np.full(len(table.films), np.nan))
    with threadpool_limits(1, "blas"):  # The matrices are many and small, so a second thread costs more than it saves.
        return _fit(table, seed, progress, start, side)


def _fit(
    table: RatingTable, seed: int, progress: Progress, start: HybridModel | None, side: SideInformation
) -> HybridModel:
    progress("Describing the films", 0.0)
    scale = learn_scale(table, start.viewer_model.scale if start else None)
    featurizer = start.featurizer if start else learn_featurizer(table.films)
    token_featurizer = learn_token_featurizer(table.films)
    film_features = featurizer.featurize(table.films)
    themes = featurizer.labelled_themes(table.films, film_features)
    base, base_counts = _base(table, themes, scale, start)
    expected = np.full(len(table.films), np.nan) if start or side.for_strangers else starter_effects(table)
    inputs = TrainingInputs(
        scale,
        _conditions(table),
        design_matrix(table.films, token_featurizer, themes),
        film_features,
        featurizer.widths,
        people(table.films),
        base,
        base_counts,
        side.grades,
        expected,
        start.personal_variances if start else PERSONAL_PRIOR,
    )
    rows = Rows(table.user, table.film, scale.marks_of(table), codes_of(table, inputs.conditions))
    progress("Learning films, contexts and viewers", 0.1)
    fitted = fit_linear_terms(rows, inputs, seed)
    held_out, marks = _cross_fit(rows, _folds(table, film_features, seed), inputs, fitted, seed, progress)
    progress("Training the network", 0.7)
    decay = DECAY_FOR_STRANGERS if side.for_strangers else DECAY
    head = fit_head(held_out, marks, scale, seed, start.head if start else None, decay)
    progress("Learning who chooses what", 0.85)
    if start and "audience" in base:
        choice, embeddings = start.choice, dict(fitted.embeddings)
    else:
        standard = scale.channels(rows.marks)[side.unbiased, 0]
        features = film_features[:, : sum(featurizer.widths[:3])]  # Genres, age and text.
        choice, embeddings = learn_choice(
            table.rows(side.unbiased), standard, inputs.design, features, len(featurizer.genres), seed
        )
        embeddings |= fitted.embeddings
    if side.for_strangers:
        embeddings["own_effects"] = replace(embeddings["own_effects"], known=np.zeros((len(table.films), 1)))

    rated = np.flatnonzero(fitted.counts.any(axis=1) | ~np.isnan(side.grades) | ~np.isnan(expected))
    counts = fitted.counts[rated].astype(np.min_scalar_type(-fitted.counts.max() - 1))
    parameters = FilmParameters(
        tuple(table.films[at].id for at in rated), counts, token_featurizer, _compact(embeddings, rated)
    )
    contexts = fitted.viewer_model.contexts
    film, condition = np.divmod(contexts.pairs, max(1, len(inputs.conditions)))
    contexts = replace(contexts, pairs=np.searchsorted(rated, film) * len(inputs.conditions) + condition)
    film_parameters = (*start.film_parameters, parameters) if start else (parameters,)
    progress("Trained", 1.0)
    return HybridModel(
        featurizer,
        film_parameters,
        replace(fitted.viewer_model, contexts=contexts),
        head,
        choice,
        fitted.personal_variances,
    )


def _folds(table: RatingTable, film_features: Floats, seed: int) -> Ints:
    """Some films that have facts are held out whole, so that the network learns what to make of new ones."""
    random, films = np.random.default_rng(seed), len(film_features)
    share = DROPPED_FILMS if len(table) > ENOUGH_HELD_OUT else 0  # A small table has no rows to spare.
    dropped = (random.random(films) < share) & film_features.any(axis=1)
    fold = np.where(
        dropped[table.film], random.integers(FOLDS, size=films)[table.film], fold_numbers(table, FOLDS, seed)
    )
    return np.unique(fold, return_inverse=True)[1]


def _cross_fit(
    rows: Rows, fold: Ints, inputs: TrainingInputs, like: LinearTerms, seed: int, progress: Progress
) -> tuple[Inputs, Floats]:
    """Inputs from fits that never saw the row, and the rows' marks: so the network learns how far to trust them."""
    folds = min(FOLDS, -(-ENOUGH_HELD_OUT * FOLDS // len(fold)), fold.max() + 1)
    if not fold.any():  # One viewer and one film: nothing can be held out.
        return held_out_inputs(like, rows[fold[:0]], rows), rows.marks
    parts, marks = [], []
    for one in range(folds):
        progress("Predicting held-out ratings", 0.2 + 0.5 * one / folds)
        known, held_out = rows[np.flatnonzero(fold != one)], np.flatnonzero(fold == one)
        # Whole viewers are taken, since folding each one in is what costs.
        shuffled = np.random.default_rng(seed).permutation(rows.user.max() + 1)[rows.user[held_out]]
        asked = rows[held_out[np.argsort(shuffled, kind="stable")[:ENOUGH_HELD_OUT]]]
        parts.append(held_out_inputs(fit_linear_terms(known, inputs, seed, like), known, asked))
        marks.append(asked.marks)
    return joined(parts, slice(None)), np.concatenate(marks)


def _base(
    table: RatingTable, themes: Floats, scale: Scale, start: HybridModel | None
) -> tuple[dict[str, Floats], Ints]:
    effects = np.zeros((len(table.films), len(scale.means)))
    if start is None:
        return {"effects": effects}, np.zeros((len(effects), len(scale.levels)), dtype=int)
    embeddings, counts = look_up(start.film_parameters, table.films, themes)
    effects[:, 0] = embeddings["effects"][:, 0]
    outgrown = len(table) > sum(parameters.counts.sum() for parameters in start.film_parameters)
    return ({} if outgrown else embeddings) | {"effects": effects}, counts.astype(int)


def _conditions(table: RatingTable) -> tuple[Condition, ...]:
    """The commonest, in a fixed order. One that was met once can tell nothing."""
    counts = np.bincount(table.context[table.context >= 0], minlength=len(table.conditions))
    commonest = np.argsort(-counts, kind="stable")[:MAX_CONDITIONS]
    return tuple(sorted(table.conditions[at] for at in commonest if counts[at] > 1))


def _compact(embeddings: Mapping[str, FilmEmbedding], rated: Ints) -> dict[str, FilmEmbedding]:
    """Half precision loses nothing that matters, and halves the file."""
    return {
        name: FilmEmbedding(
            embedding.known[rated].astype(np.float16), embedding.weights.astype(np.float16), embedding.centre
        )
        for name, embedding in embeddings.items()
    }
