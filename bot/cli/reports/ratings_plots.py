"""What `matinee evaluate --report` writes: the paper's figures redrawn, the calibration and all the numbers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bot.cli.reports.ratings import RatingsReport, label
from engine.evaluation.ratings import Calibration, Errors
from engine.evaluation.ratings_paper import PUBLISHED


def write_report(report: RatingsReport, folder: Path) -> None:
    (folder / "report.json").write_text(report.as_json(), encoding="utf-8")
    results = report.models
    overall = {
        "Here": {label(name): result.overall for name, result in results.items()},
        "Published, on TripAdvisor": {label(name): errors for name, errors in PUBLISHED.items() if name in results},
    }
    _errors_figure("Overall rating", overall).savefig(folder / "overall.png")
    if criteria := {label(name): result.criteria for name, result in results.items() if result.criteria}:
        _errors_figure("Criteria", criteria).savefig(folder / "criteria.png")
    for result in results.values():
        if result.calibration:
            _calibration_figure(result.calibration).savefig(folder / "calibration.png")


def _errors_figure(title: str, series: Mapping[str, Mapping[str, Errors]]) -> Figure:
    """Dots and not bars, because the differences are too small to see on an axis that starts at zero."""
    rows = list(dict.fromkeys(row for errors in series.values() for row in errors))
    figure = Figure((10, 2 + 0.4 * len(rows)), layout="constrained")
    figure.suptitle(f"{title}: lower is better")
    for axes, measure in zip(figure.subplots(1, 2, sharey=True), ("mae", "rmse"), strict=True):
        for (name, errors), marker in zip(series.items(), "osD^vP*", strict=False):
            if errors:
                values = [getattr(found, measure) for found in errors.values()]
                axes.plot(values, [rows.index(row) for row in errors], marker, label=name, alpha=0.8)
        axes.set_yticks(range(len(rows)), rows, parse_math=False)
        axes.set(xlabel=measure.upper(), ylim=(len(rows) - 0.5, -0.5))
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=len(series))
    return figure


def _calibration_figure(found: Calibration) -> Figure:
    figure = Figure((10, 4.8), layout="constrained")
    figure.suptitle("Calibration: on the line, the model is as sure as it should be")
    left, right = figure.subplots(1, 2)
    _against_the_diagonal(left, [(band.said, band.found) for band in found.spread])
    left.set(xlabel="Spread given", ylabel="RMSE found")
    _against_the_diagonal(right, [(band.said, band.found) for band in found.chance])
    right.set(xlabel=f"Chance given of {found.good:g} or more", ylabel="Share found")
    return figure


def _against_the_diagonal(axes: Axes, points: Sequence[tuple[float, float]]) -> None:
    axes.axline(points[0][:1] * 2, slope=1, color="grey", linewidth=1)
    axes.plot(*np.transpose(points), "o-")
    axes.grid(alpha=0.3)
