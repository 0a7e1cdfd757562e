"""Runs `matinee evaluate` on a ratings file, and prints its tables."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from operator import attrgetter

import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table

from engine.evaluation.ratings import BASELINES, Errors, Predictor, Result, cross_validate
from engine.evaluation.ratings_paper import (
    PUBLISHED,
    PUBLISHED_CRITERIA,
    PaperClaim,
    SplitItem,
    check_claims,
    splits_of,
)
from engine.rating.paper.model import VARIANTS
from engine.rating.paper.training import Hyperparameters
from engine.rating.table import RatingTable
from engine.rating.training.models import train

LABELS = {"ncf": "NCF", "ca-ncf": "CA-NCF", "dmccf": "DMCCF", "paper": "CA-MCRS (paper)", "matinee": "Matinee"}


@dataclass(frozen=True, slots=True)
class RatingsReport:
    ratings: int
    items: int
    folds: int
    models: Mapping[str, Result]
    claims: Sequence[PaperClaim]
    splits: Sequence[SplitItem]

    def as_json(self) -> str:
        published = {"published": PUBLISHED, "published_criteria": PUBLISHED_CRITERIA}
        return json.dumps(asdict(self) | published, default=asdict)


def evaluate(
    history: RatingTable,
    names: Sequence[str],
    folds: int,
    seed: int,
    hyperparameters: Hyperparameters,
    progress: Callable[[str, float], None],
) -> RatingsReport:
    def trained(name: str, known: RatingTable, fold: int) -> Predictor:
        if name in BASELINES:
            return BASELINES[name]
        step, before = f"{label(name)}, fold {fold + 1} of {folds}", names.index(name) * folds + fold
        return train(
            name,
            known,
            seed,
            lambda _, done: progress(step, (before + done) / folds / len(names)),
            hyperparameters=hyperparameters,
        )

    results = {name: cross_validate(history, partial(trained, name), folds, seed) for name in (*BASELINES, *names)}
    splitting = any(VARIANTS[name].context for name in names if name in VARIANTS)
    items = len(set(history.film.tolist()))
    return RatingsReport(
        len(history), items, folds, results, check_claims(results), splits_of(history) if splitting else []
    )


def label(name: str) -> str:
    return LABELS.get(name, name.replace("-", " ").capitalize())


def print_report(report: RatingsReport) -> None:
    console = Console(markup=False, highlight=False, emoji=False)

    def show(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        table = Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False)
        for row in rows:
            table.add_row(*row)
        if table.row_count:
            console.print(title, table, sep="\n")

    results = report.models
    show(
        f"Overall rating: {report.ratings:,} ratings in {report.folds} folds. Those published are on TripAdvisor.",
        ("Model", "MAE", "RMSE", "Published MAE", "Published RMSE"),
        ((label(name), *_cells(r.overall), *_cells(PUBLISHED.get(name))) for name, r in results.items()),
    )
    detailed = {name: result.criteria for name, result in results.items() if result.criteria}
    for measure in ("mae", "rmse") if detailed else ():
        errors = pd.DataFrame(detailed).map(attrgetter(measure), na_action="ignore")
        published = pd.Series(PUBLISHED_CRITERIA).map(attrgetter(measure))
        errors.loc["Their mean"], errors.loc["Published mean"] = errors.mean(), published
        rows = errors.map("{:.4f}".format, na_action="ignore").fillna("").itertuples()
        show(f"Criteria: {measure.upper()}", ("Criterion", *map(label, detailed)), rows)
    show(
        "The paper's claims, on these ratings",
        ("Claim", "Compared", "RMSE gained", "Verdict"),
        ((c.text, f"{label(c.model)} with {label(c.rival)}", f"{c.gain:+.4f}", c.verdict) for c in report.claims),
    )
    counts = Counter(split.criterion for split in report.splits)
    strongest = {split.criterion: split for split in reversed(report.splits)}
    show(
        f"Items split at p < 0.05, of {report.items:,}, and the strongest split",
        ("Criterion", "Split", "Item", "Condition", "t", "p"),
        (
            (name, f"{counts[name]:,}", s.item, s.condition, f"{s.statistic:.2f}", f"{s.p_value:.1g}")
            for name, s in reversed(strongest.items())
        ),
    )
    for name, result in results.items():
        if found := result.calibration:
            for title, headings, bands in (
                ("how sure it was", ("Spread given", "RMSE found"), found.spread),
                (f"the chance of {found.good:g} or more", ("Chance given", "Share found"), found.chance),
            ):
                cells = ((f"{band.cases:,}", f"{band.said:.2f}", f"{band.found:.2f}") for band in bands)
                show(f"Calibration of {label(name)}: {title}", ("Cases", *headings), cells)


def _cells(errors: Errors | None) -> tuple[str, str]:
    return (f"{errors.mae:.4f}", f"{errors.rmse:.4f}") if errors else ("", "")
