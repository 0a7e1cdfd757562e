"""Folding a viewer in and ranking films."""

import statistics
import timeit
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.figure import Figure
from bot.services.models import load_rating_model
from engine.domain.film import Film
from engine.domain.people import Viewer, Viewing
from engine.identity.catalogue import load_catalogue
from engine.ports import Rater

PROGRAMME = 700
RATED = 10


def run() -> list[Figure]:
    catalogue, model = load_catalogue(), load_rating_model()
    tonight = [replace(film, id=f"new{at}") for at, film in enumerate(catalogue[:PROGRAMME])]
    demand = np.arange(PROGRAMME, dtype=float)
    rater = model.prepare(tonight, demand)
    # A model of its own each time, so that the viewer's films are not remembered.
    newcomer = statistics.median(
        timeit.timeit(_ranking(load_rating_model().prepare(tonight, demand), catalogue[:RATED]), number=1)
        for _ in range(9)
    )
    return [
        Figure("Load the catalogue", f"{_milliseconds(load_catalogue.__wrapped__, 5):.0f} ms"),
        Figure(
            f"Prepare {PROGRAMME} unrated films", f"{_milliseconds(lambda: model.prepare(tonight, demand), 5):.0f} ms"
        ),
        Figure(
            f"Fold a new user in and rank {PROGRAMME} films", f"{1000 * newcomer:.1f} ms", "", "20 ms", newcomer < 0.02
        ),
        Figure("The same for a user with 500 ratings", f"{_milliseconds(_ranking(rater, catalogue[:500])):.1f} ms"),
    ]


def _milliseconds(work: Callable[[], object], repeat: int = 41) -> float:
    work()
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=repeat))


def _ranking(rater: Rater, rated: Sequence[Film]) -> Callable[[], object]:
    viewer = Viewer("new", tuple(Viewing(film, 5 - at % 4) for at, film in enumerate(rated)))
    return lambda: np.argsort(-sum(rater.rate(viewer, {"mood": "joy"}).terms.values()))
