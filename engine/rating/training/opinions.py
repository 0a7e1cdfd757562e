"""Fits the linear terms together, and gathers their signals on rows that they have not seen."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.rating.contexts import context_names
from engine.rating.history import Condition, Ints, groups
from engine.rating.layer import Trait
from engine.rating.opinion import VIEWER_HABIT_WORTH, Opinions, film_fields
from engine.rating.scale import Scale
from engine.rating.sheet import Sheet, sheet_of
from engine.rating.training.crowd import (
    CIRCLE_WORTH,
    FEWEST_RATINGS,
    learn_appeal,
    learn_circles,
    learn_company,
    learn_factors,
    matrix,
)
from engine.rating.training.design import Design
from engine.rating.training.effects import Effects, Rows, learn_effects
from engine.rating.training.spread import CONTEXT_GUESS, learn_personal_variances, sample_groups


@dataclass(frozen=True, slots=True)
class Ground:
    """What stays the same whichever rows are trained on. Each array has a row per film."""

    scale: Scale
    conditions: tuple[Condition, ...]
    design: Design
    described: Floats
    genres: int  # The first columns of `described`.
    people: Ints
    # What the model that training continues says: its effects, and any traits that are not to be learnt again.
    lower: Mapping[str, Floats]
    lower_counts: Ints
    guess: Floats  # At the personal variances.


@dataclass(frozen=True, slots=True)
class Fitted:
    traits: Mapping[str, Trait]  # With a known row for every film.
    counts: Ints
    shared_variances: Floats
    personal_variances: Floats
    opinions: Opinions
    sheet: Sheet


def fit_opinions(rows: Rows, ground: Ground, seed: int, like: Fitted | None = None) -> Fitted:
    """The variances are learnt, or taken from `like`."""
    scale, films = ground.scale, len(ground.people)
    effects = learn_effects(
        rows,
        scale.channels(rows.marks) - ground.lower["effects"][rows.film],
        ground.design,
        ground.described[:, : ground.genres],
        ground.conditions,
        like.shared_variances if like else None,
        ground.lower_counts.sum(axis=1),
    )
    traits = {"effects": effects.films}
    if "circles" not in ground.lower:
        traits |= _crowd(rows, effects, ground.design, seed)
    counts = np.zeros_like(ground.lower_counts)
    np.add.at(counts, (rows.film, scale.level_of(rows.marks[:, 0])), 1)
    values = {name: trait.known for name, trait in traits.items()} | dict(ground.lower)
    values["effects"] = ground.lower["effects"] + effects.films.known
    fields = film_fields(scale, values, ground.described, ground.lower_counts + counts)
    sheet = sheet_of(**fields, people=ground.people, place=np.arange(films))

    themes = ground.described.shape[1] - ground.genres - 1
    widths = [1, 1, ground.genres, 1, themes, values["circles"].shape[1]]
    # Each context is a kind of its own: a mood may matter to some viewers while the weather matters to none.
    names = context_names(ground.conditions)
    kinds = np.concatenate([np.repeat(np.arange(len(widths)), widths), len(widths) + names])
    guess = np.concatenate([ground.guess[: len(widths)], [CONTEXT_GUESS] * len(set(names)), ground.guess[-1:]])
    if like:
        personal = like.personal_variances
    else:
        sample = sample_groups(rows.user, seed)
        picked = rows[sample.ravel()]
        features = np.hstack([sheet["features"][picked.film], effects.contexts.flags(picked.codes)])
        features = features.reshape(*sample.shape, -1)
        personal = learn_personal_variances(features, kinds, effects.residuals[sample, 0], sample >= 0, guess)
    opinions = Opinions(scale, effects.contexts, np.sqrt(personal[kinds] / personal[-1]).astype(np.float32))
    return Fitted(traits, counts, effects.variances, personal, opinions, sheet)


def held_out_signals(fitted: Fitted, known: Rows, asked: Rows) -> Floats:
    """The signals for each asked row, with its viewer folded in from their known rows."""
    opinions, sheet = fitted.opinions, fitted.sheet
    known = known[np.flatnonzero(np.isin(known.user, asked.user))]
    rated = dict(groups(known.user))
    parts, order = [], []
    for user, rows in groups(np.where(np.isin(asked.user, known.user), asked.user, -1)):
        own = known[rated.get(user, rows[:0])]
        opinion = opinions.fold_in(sheet[own.film], own.marks, own.codes)
        parts.append(opinions.signals(opinion, sheet[asked.film[rows]], asked.codes[rows])[0])
        order.append(rows)
    return np.concatenate(parts)[np.argsort(np.concatenate(order))]


def _crowd(rows: Rows, effects: Effects, design: Design, seed: int) -> dict[str, Trait]:
    films, ratings, residuals = len(design.dense), np.bincount(rows.user), effects.residuals[:, 0]
    centred = residuals - (np.bincount(rows.user, residuals) / (ratings + VIEWER_HABIT_WORTH))[rows.user]
    kept = ratings[rows.user] >= FEWEST_RATINGS
    seen, left = (matrix(rows.user[kept], rows.film[kept], v[kept], films) for v in (np.ones(len(kept)), centred))
    trust = seen.sum(axis=0) / (seen.sum(axis=0) + CIRCLE_WORTH)
    circles = design.completed(learn_circles(seen, seed), trust, trust)
    others = {
        "appeal": learn_appeal(seen, left, circles.known),
        "factors": learn_factors(seen, left, seed),
        "company": learn_company(rows.user, rows.film, effects.films.known[:, 0]),
    }
    return {"circles": circles} | {name: Trait(known, known[:0], 0 * known[0]) for name, known in others.items()}
