"""Whether a model is as sure as it should be."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.rating.history import groups
from engine.rating.prediction import Predictions

SPREAD_BANDS = 5
CHANCE_BANDS = 10


@dataclass(frozen=True, slots=True)
class Band:
    cases: int
    said: float
    found: float


@dataclass(frozen=True, slots=True)
class Calibration:
    spread: tuple[Band, ...]  # From the surest cases to the least: the spread that was given, and the RMSE.
    good: float  # The median rating, which counts as a good one.
    chance: tuple[Band, ...]  # The chance that was given of a good rating or better, and how often it came.


def calibration(truth: Floats, answers: Sequence[Predictions]) -> Calibration | None:
    """None unless the model predicts a distribution. `answers` follow each other as `truth` does."""
    good = float(np.quantile(truth, 0.5, method="higher"))
    variances, chances = [], []
    for answer in answers:
        if answer.levels is None or answer.chances is None:
            return None
        variances.append(np.maximum(answer.chances @ answer.levels**2 - answer.rating**2, 0))
        chances.append(answer.chances @ (answer.levels >= good))
    variance, chance = np.concatenate(variances), np.concatenate(chances)
    misses = (np.concatenate([answer.rating for answer in answers]) - truth) ** 2
    by_spread = [rows for rows in np.array_split(np.argsort(variance), SPREAD_BANDS) if len(rows)]
    by_chance = [rows for _, rows in groups(np.minimum(chance * CHANCE_BANDS, CHANCE_BANDS - 1).astype(int))]
    return Calibration(
        tuple(Band(len(r), float(variance[r].mean() ** 0.5), float(misses[r].mean() ** 0.5)) for r in by_spread),
        good,
        tuple(Band(len(r), float(chance[r].mean()), float(np.mean(truth[r] >= good))) for r in by_chance),
    )
