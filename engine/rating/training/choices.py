"""Learns who chooses which films, and weighs the evidence by ranking held-out films for their viewers."""

from dataclasses import replace

import numpy as np
import torch

from engine.domain.film import Floats
from engine.rating.choice import PERSONAL_SHARES, WARM_AT, WEIGHT, ChoiceModel, liking
from engine.rating.film_parameters import FilmEmbedding, FilmRecords, film_records
from engine.rating.indexing import Ints, groups
from engine.rating.table import RatingTable
from engine.rating.training.design import DesignMatrix
from engine.rating.training.factors import matrix, singular_vectors
from engine.rating.training.timing import learn_timing

AUDIENCE_RANKS = (
    32,
    128,
)  # The more films that viewers have each seen, the finer the audiences that can be told apart.
HALF_LIFE_YEARS = 7  # Older films say less about who will see a new one.
LEAST_RECENCY = 0.1
LAPSED_HALF_LIFE_YEARS = 3  # So do viewers who have seen nothing new for years.
DAMPING = -0.3
PRIOR_WEIGHTS = np.array([0.6, 4.0, 2.0, 0.9, 2.0])
PRIOR_PRECISION = np.array([20.0, 2.0, 2.0, 30.0, 10.0])
INTEREST_SHARE = 0.75  # Its weight is fitted alone, but the score also has the rating, which says some of the same.
HELD_OUT = 0.1
PROGRAMME = 200
MAX_VIEWERS = 2000


def learn_choice(
    table: RatingTable, standard: Floats, design: DesignMatrix, film_features: Floats, genres: int, seed: int
) -> tuple[ChoiceModel, dict[str, FilmEmbedding]]:
    """`standard` holds the standardised ratings."""
    random, likings = np.random.default_rng(seed), liking(standard)
    # A hold-out: the newest films are yet to come out, and the latest ratings of the others are yet to be given.
    years, rated = _years(table), np.unique(table.film)
    newest = rated[np.lexsort((random.random(len(rated)), -years[rated]))][: int(HELD_OUT * len(rated))]
    cold = np.isin(table.film, newest[: 2 * PROGRAMME])
    order = np.lexsort((random.random(len(table)), np.nan_to_num(table.at)))
    warm = ~cold & np.isin(np.arange(len(table)), order[len(order) - int(HELD_OUT * len(order)) :])
    known = ~(cold | warm)
    past = table.rows(known)

    choice, embeddings = _describe_audiences(past, likings[known], design, film_features, genres, seed)
    values = {name: embedding.known for name, embedding in embeddings.items()}
    fields = choice.fields(values, film_features, np.bincount(past.film, minlength=len(years)).astype(float))
    records = film_records(**fields, position=np.arange(len(years)))
    cold_weights, warm_weights = (
        _rank(choice, records, past, likings[known], table.rows(rows & (standard > 0)), is_warm, random)
        for rows, is_warm in ((cold, False), (warm, True))
    )
    cold_weights = np.append(cold_weights[:-1], INTEREST_SHARE * cold_weights[-1])
    choice, embeddings = _describe_audiences(table, likings, design, film_features, genres, seed)
    return replace(
        choice, cold=cold_weights, warm=warm_weights, weight=WEIGHT, personal_shares=PERSONAL_SHARES
    ), embeddings


def _describe_audiences(
    table: RatingTable, likings: Floats, design: DesignMatrix, film_features: Floats, genres: int, seed: int
) -> tuple[ChoiceModel, dict[str, FilmEmbedding]]:
    years, likes = _years(table), np.maximum(likings, 0)
    ratings = np.bincount(table.film, minlength=len(years))
    age = np.where(years > 0, np.maximum(years[ratings > 0].max() - years, 0), 0)
    recency = np.maximum(0.5 ** (age / HALF_LIFE_YEARS), LEAST_RECENCY)

    # Busy viewers and popular films are damped, or they would be all that the axes featurize.
    activity = np.sqrt(np.bincount(table.user, likes**2 * recency[table.film]) + 1)
    latest = np.zeros(len(activity))
    np.maximum.at(latest, table.user, np.where(years > 0, years, years.max())[table.film])
    damped = likes * (0.5 ** ((latest.max() - latest) / LAPSED_HALF_LIFE_YEARS) / activity)[table.user]
    fans = np.bincount(table.film, damped, len(years))
    usual_fans = fans[ratings > 0].mean() + 1e-6
    damping = (fans + usual_fans) ** DAMPING
    viewings = matrix(table.user, table.film, damped * damping[table.film], len(years))
    rank = int(np.clip(2 * len(table) / viewings.shape[0], *AUDIENCE_RANKS))
    axes, values = singular_vectors(viewings.multiply(np.sqrt(recency).astype(np.float32)).tocsr(), rank, seed)
    audience = viewings.T @ axes / np.maximum(values, 1e-9)

    viewing_weights = damping * recency
    usual = np.bincount(table.film, likings, len(years)) * viewing_weights @ audience
    usual /= np.abs(likings) @ recency[table.film] + 1e-6
    audience /= (unit := np.sqrt(max(usual @ audience[ratings > 0].mean(axis=0), 1e-9)))
    usual_description = np.bincount(table.film, likes, len(years)) @ film_features / (likes.sum() + 1e-6)
    choice = ChoiceModel(
        genres, usual_description.astype(np.float32), (usual / unit).astype(np.float32), PRIOR_WEIGHTS, PRIOR_WEIGHTS
    )
    none = np.zeros((0, 0))
    return choice, {
        "audience": design.completed(audience, recency * (ratings > 0), ratings / (ratings + WARM_AT)),
        "viewing_weights": FilmEmbedding(
            np.column_stack([viewing_weights, recency]), none, np.array([(2 * usual_fans) ** DAMPING, 1])
        ),
        **learn_timing(table, likes, years),
    }


def _rank(
    choice: ChoiceModel,
    records: FilmRecords,
    past: RatingTable,
    likings: Floats,
    liked: RatingTable,
    warm: bool,
    random: np.random.Generator,
) -> Floats:
    """The weights under which viewers' later likes are likeliest among the other films on offer.

    For warm films the true popularity is given, so that the weights measure only what is personal.
    """
    fans = np.bincount(liked.film, minlength=len(records))
    programme: Ints = np.argsort(-fans, kind="stable")[: min(np.count_nonzero(fans), PROGRAMME if warm else len(fans))]
    theirs = np.flatnonzero(np.isin(past.user, liked.user))
    offered, rated = records[programme], {user: theirs[rows] for user, rows in groups(past.user[theirs])}
    cases = [(rated[user], np.isin(programme, liked.film[rows])) for user, rows in groups(liked.user) if user in rated]
    cases = [(own, hits & ~np.isin(programme, past.film[own])) for own, hits in cases]
    cases = [cases[at] for at in random.permutation(len(cases)) if cases[at][1].any()][:MAX_VIEWERS]
    if not cases:
        return PRIOR_WEIGHTS
    interest = offered["interest"] * (not warm)
    signals = [np.c_[choice.similarities(records[past.film[own]], likings[own], offered), interest] for own, _ in cases]
    offsets = [warm * np.log(fans[programme]) - 30 * np.isin(programme, past.film[own]) for own, _ in cases]
    shares = [hits / hits.sum() for _, hits in cases]
    inputs, offset, truth, prior, prior_count = (
        torch.tensor(np.array(values), dtype=torch.float32)
        for values in (signals, offsets, shares, PRIOR_WEIGHTS, PRIOR_PRECISION)
    )
    weights = prior.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=30, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        misses = -(truth * torch.log_softmax(inputs @ weights + offset, dim=1)).sum()
        total = (misses + prior_count @ (weights - prior) ** 2 / 2) / len(truth)
        torch.autograd.backward(total)
        return total.detach()

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return weights.detach().clamp(min=0).numpy()


def _years(table: RatingTable) -> Ints:
    return np.array([film.year or 0 for film in table.films])
