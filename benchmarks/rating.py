"""Folding a viewer in and ranking films, beside LightFM and implicit."""

import statistics
import timeit
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
import scipy.sparse as sp
from threadpoolctl import threadpool_limits

from benchmarks.figure import Figure
from bot.wiring.rating import load_rating_model
from engine.domain.film import Film
from engine.domain.people import Viewer, Viewing
from engine.ports import Rater
from engine.rating.catalogue import load_catalogue

PROGRAMME = 700
FILMS = 10_000
RATED = 10
PEER_USERS = 2000
PEER_FACTORS = 64  # The scoreboard's default for LightFM.


def run() -> list[Figure]:
    catalogue, model = load_catalogue(), load_rating_model()
    films = [
        *catalogue,
        *(replace(f, id=f"new{at}") for at, f in enumerate(islice(cycle(catalogue), FILMS - len(catalogue)))),
    ]
    tonight, demand = films[-PROGRAMME:], np.arange(PROGRAMME, dtype=float)
    rater = model.prepare(tonight, demand)
    # A model of its own each time, so that the viewer's films are not remembered.
    newcomer = statistics.median(
        timeit.timeit(_ranking(load_rating_model().prepare(tonight, demand), catalogue[:RATED]), number=1)
        for _ in range(9)
    )
    figures = [
        Figure("Load the catalogue", f"{_milliseconds(load_catalogue.__wrapped__, 5):.0f} ms"),
        Figure(
            f"Prepare {PROGRAMME} unrated films", f"{_milliseconds(lambda: model.prepare(tonight, demand), 5):.0f} ms"
        ),
        Figure(
            f"Fold a new user in and rank {PROGRAMME} films", f"{1000 * newcomer:.1f} ms", "", "20 ms", newcomer < 0.02
        ),
        Figure("The same for a user with 500 ratings", f"{_milliseconds(_ranking(rater, catalogue[:500])):.1f} ms"),
    ]
    ours = _milliseconds(_ranking(model.prepare(films), catalogue[:RATED]))
    work = f"Fold a new user in and rank {FILMS:,} films"
    for peer, build, times in (("LightFM", _lightfm, 2), ("implicit", _implicit, None)):
        target = f"{times} times as fast" if times else ""
        try:
            theirs = _milliseconds(build(films))
        except ImportError:
            figures.append(Figure(work, f"{ours:.1f} ms", f"{peer} is not installed", target))
        else:
            met = ours * times <= theirs if times else None
            figures.append(Figure(work, f"{ours:.1f} ms", f"{peer}: {theirs:.1f} ms", target, met))
    return figures


def _milliseconds(work: Callable[[], object], repeat: int = 41) -> float:
    work()
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=repeat))


def _ranking(rater: Rater, rated: Sequence[Film]) -> Callable[[], object]:
    viewer = Viewer("new", tuple(Viewing(film, 5 - at % 4) for at, film in enumerate(rated)))
    return lambda: np.argsort(-sum(rater.rate(viewer, {"mood": "joy"}).terms.values()))


def _likes() -> tuple[sp.csr_matrix, sp.csr_matrix]:
    """Made-up likes to train a peer on, and those of a new user, who has the last row. Only the shapes matter."""
    known = sp.random(PEER_USERS, FILMS, 0.004, "lil", np.float32, rng=0).astype(bool).astype(np.float32)
    new = sp.lil_matrix(known.shape, dtype=np.float32)
    known[-1], new[-1, :RATED] = 0, 1
    return known.tocsr(), new.tocsr()


def _lightfm(films: Sequence[Film]) -> Callable[[], object]:
    """It is given each film's id, genres and people, so that it too can score an unrated film."""
    from lightfm import LightFM
    from sklearn.feature_extraction import DictVectorizer

    tags = (dict.fromkeys((film.id, *film.genres, *film.directors, *film.cast), 1) for film in films)
    facts = sp.csr_matrix(DictVectorizer(dtype=np.float32).fit_transform(tags))
    facts.indices, facts.indptr = facts.indices.astype(np.int32), facts.indptr.astype(np.int32)
    known, new = _likes()
    model = LightFM(PEER_FACTORS, loss="warp", random_state=0).fit(known, item_features=facts)
    items, likes = np.arange(FILMS, dtype=np.int32), new.tocoo()

    def rank() -> object:
        model.fit_partial(likes, item_features=facts)
        return np.argsort(-model.predict(PEER_USERS - 1, items, item_features=facts))

    return rank


def _implicit(_: Sequence[Film]) -> Callable[[], object]:
    from implicit.cpu.als import AlternatingLeastSquares

    known, new = _likes()
    with threadpool_limits(1, "blas"):  # As it asks.
        model = AlternatingLeastSquares(PEER_FACTORS, iterations=2, random_state=0)
        model.fit(known, show_progress=False)
    likes = new[-1]
    return lambda: np.argsort(-(model.item_factors @ model.recalculate_user(0, likes)))
