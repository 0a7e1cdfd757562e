"""Cross-validates rating models, beside the two baselines that need no model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
import pandas as pd

from engine.domain.film import Floats
from engine.errors import MatineeError
from engine.rating.table import Predictions, RatingTable
from engine.rating.training.tables import fold_numbers

SPREAD_BANDS = 5
CHANCE_BANDS = 10


class Predictor(Protocol):
    def predict(self, known: RatingTable, asked: RatingTable) -> Predictions: ...


@dataclass(frozen=True, slots=True)
class Errors:
    mae: float
    rmse: float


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


@dataclass(frozen=True, slots=True)
class Result:
    overall: Errors
    rmse_by_fold: tuple[float, ...]
    criteria: Mapping[str, Errors]
    calibration: Calibration | None


@dataclass(frozen=True, slots=True)
class Average:
    """Predicts the mean of all ratings, or of the item's."""

    by_item: bool

    def predict(self, known: RatingTable, asked: RatingTable) -> Predictions:
        marks = pd.DataFrame(known.marks)
        means = marks.groupby(known.film).mean().reindex(asked.film if self.by_item else [-1] * len(asked))
        rating, *criteria = means.fillna(marks.mean()).fillna(known.rating.mean()).to_numpy().T
        return Predictions(rating, rating, dict(zip(known.criteria, criteria, strict=True)))


BASELINES = {"mean": Average(by_item=False), "item-mean": Average(by_item=True)}


def cross_validate(
    history: RatingTable, train: Callable[[RatingTable, int], Predictor], folds: int, seed: int
) -> Result:
    """`train` is given a fold's training rows and its number. MAE is taken on the median, where a model has one."""
    fold = fold_numbers(history, folds, seed)
    if fold.max() + 1 < folds:
        raise MatineeError(f"{folds} folds need at least {folds} ratings of different users or items")
    truths, answers = [], []
    for one in range(folds):
        known, asked = history.rows(fold != one), history.rows(fold == one)
        truths.append(asked.marks)
        answers.append(train(known, one).predict(known, replace(asked, marks=np.nan * asked.marks)))
    truth = np.concatenate(truths)
    criteria = {}
    for column, name in enumerate(history.criteria, start=1):
        if all(name in answer.criteria for answer in answers):
            marks = np.concatenate([answer.criteria[name] for answer in answers])
            criteria[name] = _errors(truth[:, column], marks, marks)
    means, medians = np.concatenate([a.rating for a in answers]), np.concatenate([a.median for a in answers])
    by_fold = tuple(_errors(marks[:, 0], a.rating, a.median).rmse for marks, a in zip(truths, answers, strict=True))
    return Result(_errors(truth[:, 0], means, medians), by_fold, criteria, calibration(truth[:, 0], answers))


def calibration(truth: Floats, answers: Sequence[Predictions]) -> Calibration | None:
    """None unless the model predicts a distribution. `answers` follow each other as `truth` does."""
    good, parts = float(np.quantile(truth, 0.5, method="higher")), []
    for answer in answers:
        if answer.levels is None or answer.chances is None:
            return None
        variance = np.maximum(answer.chances @ answer.levels**2 - answer.rating**2, 0)
        chance = answer.chances @ (answer.levels >= good)
        parts.append(pd.DataFrame({"rating": answer.rating, "variance": variance, "chance": chance}))
    cases = pd.concat(parts, ignore_index=True)
    cases = cases.assign(squared_error=(cases["rating"] - truth) ** 2, good=truth >= good)
    by_spread = cases.groupby((cases["variance"].rank(method="first") - 1) * SPREAD_BANDS // len(cases))
    by_chance = cases.groupby((cases["chance"] * CHANCE_BANDS).astype(int).clip(upper=CHANCE_BANDS - 1))
    return Calibration(
        tuple(Band(len(band), *band[["variance", "squared_error"]].mean() ** 0.5) for _, band in by_spread),
        good,
        tuple(Band(len(band), *band[["chance", "good"]].mean()) for _, band in by_chance),
    )


def _errors(truth: Floats, means: Floats, medians: Floats) -> Errors:
    return Errors(float(np.nanmean(np.abs(medians - truth))), float(np.sqrt(np.nanmean((means - truth) ** 2))))
