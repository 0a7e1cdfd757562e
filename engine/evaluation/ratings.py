"""Cross-validates rating models, beside the two baselines that need no model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from engine.domain.film import Floats
from engine.errors import MatineeError
from engine.evaluation.ratings_calibration import Calibration, calibration
from engine.rating.history import History
from engine.rating.prediction import Predictions


class Predictor(Protocol):
    def predict(self, known: History, asked: History) -> Predictions: ...


@dataclass(frozen=True, slots=True)
class Errors:
    mae: float
    rmse: float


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

    def predict(self, known: History, asked: History) -> Predictions:
        columns = []
        for marks in known.marks.T:
            given = ~np.isnan(marks)
            mean = marks[given].mean() if given.any() else known.rating.mean()
            counts, sums = (np.bincount(known.film[given], w, len(known.films)) for w in (None, marks[given]))
            columns.append(np.where(self.by_item & (counts > 0), sums / np.maximum(counts, 1), mean)[asked.film])
        return Predictions(columns[0], columns[0], dict(zip(known.criteria, columns[1:], strict=True)))


BASELINES = {"mean": Average(by_item=False), "item-mean": Average(by_item=True)}


def cross_validate(history: History, train: Callable[[History, int], Predictor], folds: int, seed: int) -> Result:
    """`train` is given a fold's training rows and its number. MAE is taken on the median, where a model has one."""
    fold = history.folds(folds, seed)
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


def _errors(truth: Floats, means: Floats, medians: Floats) -> Errors:
    return Errors(float(np.nanmean(np.abs(medians - truth))), float(np.sqrt(np.nanmean((means - truth) ** 2))))
