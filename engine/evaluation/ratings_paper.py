"""The figures and claims of Vu and Le (2023), section 4.4, and whether the claims hold in a cross-validation."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.evaluation.ratings import Errors, Result
from engine.rating.paper.splitting import split_items
from engine.rating.table import RatingTable

# On their TripAdvisor data.
PUBLISHED = {
    "ncf": Errors(0.8215, 1.1327),
    "ca-ncf": Errors(0.8102, 1.1078),
    "dmccf": Errors(0.7995, 1.0988),
    "paper": Errors(0.7792, 1.0521),
}
PUBLISHED_CRITERIA = {"dmccf": Errors(0.8397, 1.0877), "paper": Errors(0.8179, 1.0636)}  # The mean of the seven.

# What is claimed, the model that should be better, and the one that it should beat. The last is ours.
CLAIMS = (
    ("Criteria help", "dmccf", "ncf"),
    ("Context helps", "ca-ncf", "ncf"),
    ("Context helps the criteria", "paper", "dmccf"),
    ("Criteria help in context", "paper", "ca-ncf"),
    ("It beats each item's mean (not in the paper)", "paper", "item-mean"),
)


@dataclass(frozen=True, slots=True)
class PaperClaim:
    text: str
    model: str
    rival: str
    gain: float  # In RMSE.
    verdict: str


@dataclass(frozen=True, slots=True)
class SplitItem:
    criterion: str
    item: str
    condition: str
    statistic: float
    p_value: float


def check_claims(results: Mapping[str, Result]) -> list[PaperClaim]:
    """A difference counts if it is more than twice its standard error over the folds."""
    claims = []
    for text, model, rival in CLAIMS:
        if model in results and rival in results:
            gains = np.subtract(results[rival].rmse_by_fold, results[model].rmse_by_fold)
            clear = abs(gains.mean()) > 2 * gains.std(ddof=1) / np.sqrt(len(gains))
            verdict = ("holds" if gains.mean() > 0 else "the reverse holds") if clear else "no clear difference"
            claims.append(PaperClaim(text, model, rival, float(gains.mean()), verdict))
    return claims


def splits_of(history: RatingTable) -> list[SplitItem]:
    """The paper's Table 2: the items that are split for each criterion, strongest first."""
    return [
        SplitItem(name, history.films[s.film].id, "=".join(history.conditions[s.condition]), s.statistic, s.p_value)
        for name, marks in zip(("overall", *history.criteria), history.marks.T, strict=True)
        for s in split_items(history, marks)
    ]
