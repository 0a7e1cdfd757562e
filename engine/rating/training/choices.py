"""Learns who chooses which films, and weighs the evidence by ranking held-out films for their viewers."""

from dataclasses import replace

import numpy as np
import torch

from engine.domain.film import Floats
from engine.rating.choice import WARM_AT, Choice, liking
from engine.rating.history import History, Ints, groups
from engine.rating.layer import Trait
from engine.rating.sheet import Sheet, sheet_of
from engine.rating.training.crowd import main_axes, matrix
from engine.rating.training.design import Design
from engine.rating.training.timing import learn_timing

AUDIENCE_RANKS = (
    32,
    128,
)  # The more films that viewers have each seen, the finer the audiences that can be told apart.
HALF_LIFE_YEARS = 7  # Older films say less about who will see a new one.
LEAST_RECENCY = 0.1
LAPSED_HALF_LIFE_YEARS = 3  # So do viewers who have seen nothing new for years.
EVENING = -0.3
GUESS = np.array([0.6, 4.0, 2.0, 0.9, 2.0])
GUESS_WORTH = np.array([20.0, 2.0, 2.0, 30.0, 10.0])
HELD_OUT = 0.1
PROGRAMME = 200
MAX_VIEWERS = 2000


def learn_choice(
    history: History, standard: Floats, design: Design, described: Floats, genres: int, seed: int
) -> tuple[Choice, dict[str, Trait]]:
    """`standard` holds the standardised ratings."""
    random, likings = np.random.default_rng(seed), liking(standard)
    # A rehearsal: the newest films are yet to come out, and the latest ratings of the others are yet to be given.
    years, rated = _years(history), np.unique(history.film)
    newest = rated[np.lexsort((random.random(len(rated)), -years[rated]))][: int(HELD_OUT * len(rated))]
    cold = np.isin(history.film, newest[: 2 * PROGRAMME])
    order = np.lexsort((random.random(len(history)), np.nan_to_num(history.at)))
    warm = ~cold & np.isin(np.arange(len(history)), order[len(order) - int(HELD_OUT * len(order)) :])
    known = ~(cold | warm)
    past = history.rows(known)

    choice, traits = _describe_audiences(past, likings[known], design, described, genres, seed)
    values = {name: trait.known for name, trait in traits.items()}
    fields = choice.fields(values, described, np.bincount(past.film, minlength=len(years)).astype(float))
    sheet = sheet_of(**fields, place=np.arange(len(years)))
    cold_weights, warm_weights = (
        _rank(choice, sheet, past, likings[known], history.rows(rows & (standard > 0)), is_warm, random)
        for rows, is_warm in ((cold, False), (warm, True))
    )
    choice, traits = _describe_audiences(history, likings, design, described, genres, seed)
    return replace(choice, cold=cold_weights, warm=warm_weights), traits


def _describe_audiences(
    history: History, likings: Floats, design: Design, described: Floats, genres: int, seed: int
) -> tuple[Choice, dict[str, Trait]]:
    years, likes = _years(history), np.maximum(likings, 0)
    ratings = np.bincount(history.film, minlength=len(years))
    age = np.where(years > 0, np.maximum(years[ratings > 0].max() - years, 0), 0)
    recency = np.maximum(0.5 ** (age / HALF_LIFE_YEARS), LEAST_RECENCY)

    # Busy viewers and popular films are evened out, or they would be all that the axes describe.
    busyness = np.sqrt(np.bincount(history.user, likes**2 * recency[history.film]) + 1)
    latest = np.zeros(len(busyness))
    np.maximum.at(latest, history.user, np.where(years > 0, years, years.max())[history.film])
    evened = likes * (0.5 ** ((latest.max() - latest) / LAPSED_HALF_LIFE_YEARS) / busyness)[history.user]
    fans = np.bincount(history.film, evened, len(years))
    usual_fans = fans[ratings > 0].mean() + 1e-6
    evening = (fans + usual_fans) ** EVENING
    viewings = matrix(history.user, history.film, evened * evening[history.film], len(years))
    rank = int(np.clip(2 * len(history) / viewings.shape[0], *AUDIENCE_RANKS))
    axes, values = main_axes(viewings.multiply(np.sqrt(recency).astype(np.float32)).tocsr(), rank, seed)
    audience = viewings.T @ axes / np.maximum(values, 1e-9)

    reach = evening * recency
    usual = np.bincount(history.film, likings, len(years)) * reach @ audience
    usual /= np.abs(likings) @ recency[history.film] + 1e-6
    audience /= (unit := np.sqrt(max(usual @ audience[ratings > 0].mean(axis=0), 1e-9)))
    usual_description = np.bincount(history.film, likes, len(years)) @ described / (likes.sum() + 1e-6)
    choice = Choice(genres, usual_description.astype(np.float32), (usual / unit).astype(np.float32), GUESS, GUESS)
    none = np.zeros((0, 0))
    return choice, {
        "audience": design.completed(audience, recency * (ratings > 0), ratings / (ratings + WARM_AT)),
        "reach": Trait(np.column_stack([reach, recency]), none, np.array([(2 * usual_fans) ** EVENING, 1])),
        **learn_timing(history, likes, years),
    }


def _rank(
    choice: Choice,
    sheet: Sheet,
    past: History,
    likings: Floats,
    liked: History,
    warm: bool,
    random: np.random.Generator,
) -> Floats:
    """The weights under which viewers' later likes are likeliest among the other films on offer.

    For warm films the true popularity is given, so that the weights measure only what is personal.
    """
    fans = np.bincount(liked.film, minlength=len(sheet))
    programme: Ints = np.argsort(-fans, kind="stable")[: min(np.count_nonzero(fans), PROGRAMME if warm else len(fans))]
    theirs = np.flatnonzero(np.isin(past.user, liked.user))
    offered, rated = sheet[programme], {user: theirs[rows] for user, rows in groups(past.user[theirs])}
    cases = [(rated[user], np.isin(programme, liked.film[rows])) for user, rows in groups(liked.user) if user in rated]
    cases = [(own, hits & ~np.isin(programme, past.film[own])) for own, hits in cases]
    cases = [cases[at] for at in random.permutation(len(cases)) if cases[at][1].any()][:MAX_VIEWERS]
    if not cases:
        return GUESS
    interest = offered["interest"] * (not warm)
    signals = [np.c_[choice.likenesses(sheet[past.film[own]], likings[own], offered), interest] for own, _ in cases]
    offsets = [warm * np.log(fans[programme]) - 30 * np.isin(programme, past.film[own]) for own, _ in cases]
    shares = [hits / hits.sum() for _, hits in cases]
    inputs, offset, truth, guess, worth = (
        torch.tensor(np.array(values), dtype=torch.float32) for values in (signals, offsets, shares, GUESS, GUESS_WORTH)
    )
    weights = guess.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=30, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        misses = -(truth * torch.log_softmax(inputs @ weights + offset, dim=1)).sum()
        total = (misses + worth @ (weights - guess) ** 2 / 2) / len(truth)
        torch.autograd.backward(total)
        return total.detach()

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return weights.detach().clamp(min=0).numpy()


def _years(history: History) -> Ints:
    return np.array([film.year or 0 for film in history.films])
