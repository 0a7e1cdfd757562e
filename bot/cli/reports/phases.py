"""Runs the first paper's experiments from files, and prints them."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import typer
from rich.console import Console
from rich.table import Table

from bot.services.operator_files import load_corpus, resolve_described
from bot.settings import load_settings
from engine.errors import MatineeError
from engine.evaluation.phases import Experiment, run_experiment
from engine.evaluation.phases_fingerprints import Agreement, measure_agreement, reviewed_only
from engine.evaluation.phases_measures import FOLDS, TOP, Estimate
from engine.fingerprint.library import Fingerprints
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from providers.ratings.files import read_ratings
from providers.ratings.film_files import read_films

CAVEAT = "The paper's precision of 0.92 is on private data, with no stated rule of relevance, and cannot be compared."


def report_phases(
    *,
    moods: Path | None = None,
    mood_films: Path | None = None,
    reviews: Path | None = None,
    review_films: Path | None = None,
    likes: Path | None = None,
    as_json: bool = False,
) -> None:
    """`moods` are ratings with a context:mood column. `likes` are ratings of the films that `reviews` are about."""
    if bool(reviews) != bool(likes) or not (moods or reviews):
        raise MatineeError("give ratings that have a context:mood column, or reviews and ratings of the same films")
    results: dict[str, Experiment | Agreement] = {}
    if moods:
        history = read_ratings(moods, read_films(mood_films) if mood_films else None)
        if not any(name == "mood" for name, _ in history.conditions):
            raise MatineeError(f"{moods.name} has no context:mood column; for ratings without moods, give reviews too")
        results["moods"] = run_experiment(history, Fingerprints())
    if reviews and likes:
        history = read_ratings(likes)
        typer.echo("Reading the reviews…", err=True)
        corpus, reviewed = load_corpus(load_settings().home, reviews, review_films)
        # The catalogue adds credits and vectors, as it does in the bot. Genres stay the file's, to be fair to them.
        catalogue = FilmIndex(load_catalogue())
        films = {
            film.id: replace(resolve_described(film, catalogue), id=film.id, genres=film.genres) for film in reviewed
        }
        history = reviewed_only(history, films)
        results["reviews"] = run_experiment(history, Fingerprints(corpus))
        results["neighbours"] = measure_agreement(history, corpus)

    if as_json:
        typer.echo(json.dumps({**{name: asdict(result) for name, result in results.items()}, "note": CAVEAT}))
        return
    console = Console(markup=False, highlight=False, emoji=False)
    for result in results.values():
        console.print(*(_experiment(result) if isinstance(result, Experiment) else _agreement(result)))
    console.print(CAVEAT)


def _experiment(result: Experiment) -> list[Table]:
    table = Table("Mood (lists)", "Method", "Precision", "Recall", "F1", title=f"The best {TOP}, in {FOLDS} folds")
    for mood, methods in result.accuracy.items():
        for at, (method, accuracy) in enumerate(methods.items()):
            figures = (f"{value:.4f}" for value in asdict(accuracy).values())
            table.add_row("" if at else f"{mood} ({result.lists[mood]})", method, *figures)
        table.add_section()
    return [
        table,
        _estimates("Recall, less that of collaborative filtering", result.gains),
        _estimates("Stars of held-out rating for a unit of a stage's score", result.stars),
    ]


def _agreement(result: Agreement) -> list[Table]:
    return [
        _estimates("Correlation of ratings between a film and its ten nearest", result.by_method),
        _estimates("Differences in that correlation", result.differences),
    ]


def _estimates(title: str, estimates: dict[str, Estimate]) -> Table:
    table = Table("", "Value", "95% interval", "Finding", title=title)
    for name, each in estimates.items():
        finding = ("above zero" if each.value > 0 else "below zero") if each.clear else "null result"
        table.add_row(name, f"{each.value:+.3f}", f"{each.low:+.3f} to {each.high:+.3f}", finding)
    return table
