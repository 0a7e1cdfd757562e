"""Trains Matinee's own model, from the linear terms to the network on top of them."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from engine.domain.film import Floats
from engine.rating.content import people
from engine.rating.contexts import codes_of
from engine.rating.history import Condition, History, Ints
from engine.rating.layer import Layer, Trait, look_up
from engine.rating.model import Network
from engine.rating.scale import Scale, learn_scale
from engine.rating.training import spread
from engine.rating.training.choices import learn_choice
from engine.rating.training.design import design_of, learn_palette, learn_vocabulary
from engine.rating.training.effects import Rows
from engine.rating.training.loop import fit_head
from engine.rating.training.opinions import Fitted, Ground, fit_opinions, held_out_signals

Progress = Callable[[str, float], None]
"""Is told what is being done, and the share of the work that is finished."""

FOLDS = 8
ENOUGH_HELD_OUT = 40_000  # More rows teach the small network nothing, so the cost of big data is linear.
MAX_CONDITIONS = 128


def fit_network(
    history: History, seed: int = 0, progress: Progress = lambda *_: None, start: Network | None = None
) -> Network:
    """With `start`, the history is learnt on top of that model.

    Who sees and likes what is then learnt again only if the history has more ratings than `start` was trained on.
    """
    with threadpool_limits(1, "blas"):  # The matrices are many and small, so a second thread costs more than it saves.
        return _fit(history, seed, progress, start)


def _fit(history: History, seed: int, progress: Progress, start: Network | None) -> Network:
    progress("Describing the films", 0.0)
    scale = learn_scale(history, start.opinions.scale if start else None)
    palette = start.palette if start else learn_palette(history.films)
    vocabulary = learn_vocabulary(history.films)
    lower, lower_counts = _lower(history, scale, start)
    ground = Ground(
        scale,
        _conditions(history),
        design_of(history.films, vocabulary),
        palette.describe(history.films),
        len(palette.genres),
        people(history.films),
        lower,
        lower_counts,
        start.personal_variances if start else spread.GUESS,
    )
    rows = Rows(history.user, history.film, scale.marks_of(history), codes_of(history, ground.conditions))
    progress("Learning films, contexts and viewers", 0.1)
    fitted = fit_opinions(rows, ground, seed)
    signals, ratings = _cross_fit(rows, history.folds(FOLDS, seed), ground, fitted, seed, progress)
    progress("Training the network", 0.7)
    head = fit_head(signals, scale.level_of(ratings), scale, seed, start.head if start else None)
    progress("Learning who chooses what", 0.85)
    if start and "audience" in lower:
        choice, traits = start.choice, dict(fitted.traits)
    else:
        standard = scale.channels(rows.marks)[:, 0]
        choice, traits = learn_choice(history, standard, ground.design, ground.described, ground.genres, seed)
        traits |= fitted.traits

    rated = np.flatnonzero(fitted.counts.any(axis=1))
    counts = fitted.counts[rated].astype(np.min_scalar_type(-fitted.counts.max() - 1))
    layer = Layer(tuple(history.films[at].id for at in rated), counts, vocabulary, _compact(traits, rated))
    contexts = fitted.opinions.contexts
    film, condition = np.divmod(contexts.pairs, max(1, len(ground.conditions)))
    contexts = replace(contexts, pairs=np.searchsorted(rated, film) * len(ground.conditions) + condition)
    layers = (*start.layers, layer) if start else (layer,)
    progress("Trained", 1.0)
    return Network(
        palette, layers, replace(fitted.opinions, contexts=contexts), head, choice, fitted.personal_variances
    )


def _cross_fit(
    rows: Rows, fold: Ints, ground: Ground, like: Fitted, seed: int, progress: Progress
) -> tuple[Floats, Floats]:
    """Signals from fits that never saw the row, and the rows' ratings: so the network learns how far to trust them."""
    folds = min(FOLDS, -(-ENOUGH_HELD_OUT * FOLDS // len(fold)), fold.max() + 1)
    if not fold.any():  # One viewer and one film: nothing can be held out.
        return held_out_signals(like, rows[fold[:0]], rows), rows.marks[:, 0]
    signals, ratings = [], []
    for one in range(folds):
        progress("Predicting held-out ratings", 0.2 + 0.5 * one / folds)
        known, held_out = rows[np.flatnonzero(fold != one)], np.flatnonzero(fold == one)
        # Whole viewers are taken, since folding each one in is what costs.
        shuffled = np.random.default_rng(seed).permutation(rows.user.max() + 1)[rows.user[held_out]]
        asked = rows[held_out[np.argsort(shuffled, kind="stable")[:ENOUGH_HELD_OUT]]]
        signals.append(held_out_signals(fit_opinions(known, ground, seed, like), known, asked))
        ratings.append(asked.marks[:, 0])
    return np.concatenate(signals), np.concatenate(ratings)


def _lower(history: History, scale: Scale, start: Network | None) -> tuple[dict[str, Floats], Ints]:
    effects = np.zeros((len(history.films), len(scale.means)))
    if start is None:
        return {"effects": effects}, np.zeros((len(effects), len(scale.levels)), dtype=int)
    traits, counts = look_up(start.layers, history.films)
    effects[:, 0] = traits["effects"][:, 0]
    outgrown = len(history) > sum(layer.counts.sum() for layer in start.layers)
    return ({} if outgrown else traits) | {"effects": effects}, counts.astype(int)


def _conditions(history: History) -> tuple[Condition, ...]:
    """The commonest, in a fixed order. One that was met once can tell nothing."""
    counts = np.bincount(history.context[history.context >= 0], minlength=len(history.conditions))
    commonest = np.argsort(-counts, kind="stable")[:MAX_CONDITIONS]
    return tuple(sorted(history.conditions[at] for at in commonest if counts[at] > 1))


def _compact(traits: Mapping[str, Trait], rated: Ints) -> dict[str, Trait]:
    """Half precision loses nothing that matters, and halves the file."""
    return {
        name: Trait(trait.known[rated].astype(np.float16), trait.weights.astype(np.float16), trait.centre)
        for name, trait in traits.items()
    }
