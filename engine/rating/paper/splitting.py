"""Item splitting (section 3.1): an item that is rated differently in some context becomes two items."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ttest_ind_from_stats

from engine.domain.film import Floats
from engine.rating.table import RatingTable

SIGNIFICANCE = 0.05


@dataclass(frozen=True, slots=True)
class Split:
    film: int  # Positions in the table's films and conditions.
    condition: int
    statistic: float
    p_value: float


def split_items(table: RatingTable, marks: Floats) -> list[Split]:
    """Test each item's marks in each condition against its others, and split it on the most telling one."""
    given = ~np.isnan(marks)
    row, column = np.nonzero((table.context >= 0) & given[:, None])
    if not len(row):
        return []
    width = len(table.conditions)
    pairs, pair = np.unique(table.film[row].astype(np.int64) * width + table.context[row, column], return_inverse=True)
    film, condition = np.divmod(pairs, width)
    inside: NDArray[Any] = np.array([np.bincount(pair, marks[row] ** power) for power in range(3)], dtype=float)
    outside = np.array([np.bincount(table.film[given], marks[given] ** power)[film] for power in range(3)]) - inside

    with np.errstate(divide="ignore", invalid="ignore"):
        test: Any = ttest_ind_from_stats(*_summary(inside), *_summary(outside), equal_var=False)
    strength, p_value = np.abs(test.statistic), test.pvalue
    significant = np.flatnonzero(
        (np.minimum(inside[0], outside[0]) > 1) & np.isfinite(strength) & (p_value < SIGNIFICANCE)
    )
    best: dict[int, Split] = {}
    for at in significant[np.argsort(-strength[significant], kind="stable")]:
        best.setdefault(film[at], Split(int(film[at]), int(condition[at]), float(strength[at]), float(p_value[at])))
    return list(best.values())


def _summary(moments: NDArray[Any]) -> tuple[Any, Any, Any]:
    count, total, squares = moments
    return total / count, np.sqrt(np.maximum(squares - total**2 / count, 0) / (count - 1)), count
