"""Runs `matinee evaluate` on a ratings file, and prints its tables."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from statistics import fmean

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
from engine.rating.history import History
from engine.rating.paper.model import VARIANTS
from engine.rating.paper.training import Recipe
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
    history: History,
    names: Sequence[str],
    folds: int,
    seed: int,
    recipe: Recipe,
    progress: Callable[[str, float], None],
) -> RatingsReport:
    def trained(name: str, known: History, fold: int) -> Predictor:
        if name in BASELINES:
            return BASELINES[name]
        step, before = f"{label(name)}, fold {fold + 1} of {folds}", names.index(name) * folds + fold
        return train(
            name, known, seed, lambda _, done: progress(step, (before + done) / folds / len(names)), recipe=recipe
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
    criteria = list(dict.fromkeys(criterion for errors in detailed.values() for criterion in errors))
    means = {
        name: Errors(fmean(e.mae for e in errors.values()), fmean(e.rmse for e in errors.values()))
        for name, errors in detailed.items()
    }
    rows = {criterion: {name: errors.get(criterion) for name, errors in detailed.items()} for criterion in criteria}
    lines: list[tuple[str, Mapping[str, Errors | None]]] = (
        [*rows.items(), ("Their mean", means), ("Published mean", PUBLISHED_CRITERIA)] if criteria else []
    )
    for at, measure in enumerate(("MAE", "RMSE")):
        cells = ((title, *(_cells(errors.get(name))[at] for name in detailed)) for title, errors in lines)
        show(f"Criteria: {measure}", ("Criterion", *map(label, detailed)), cells)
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
