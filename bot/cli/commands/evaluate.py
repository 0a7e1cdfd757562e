"""`matinee evaluate`: cross-validates the rating models, or the phases of the mood paper."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    ratings: Annotated[Path | None, typer.Option(help="A ratings file. Default: the bot's own ratings.")] = None,
    films: Annotated[Path | None, typer.Option(help="Facts about the films that --ratings names.")] = None,
    model: Annotated[
        list[str] | None,
        typer.Option(help="matinee, paper, ncf, ca-ncf, dmccf or all; may be repeated. Default: matinee."),
    ] = None,
    folds: Annotated[int, typer.Option(min=2, max=100)] = 5,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = 0,
    batch_size: Annotated[int, typer.Option(min=1, help="For the paper's models.")] = 32,
    learning_rate: Annotated[float, typer.Option(min=1e-6, max=1, help="For the paper's models.")] = 0.001,
    report: Annotated[Path | None, typer.Option(help="A folder for plots, and for every figure as JSON.")] = None,
    phases: Annotated[bool, typer.Option("--phases", help="Run the mood paper's experiment instead.")] = False,
    reviews: Annotated[Path | None, typer.Option(help="With --phases: dated reviews of the rated films.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Cross-validate the models, and print their errors beside the paper's."""
    from engine.errors import MatineeError

    if films and not ratings:
        raise MatineeError("--films needs --ratings")
    if phases or reviews:
        from bot.cli.reports.phases import report_phases

        if model or report:
            raise MatineeError("--model and --report are for the rating models, and cannot go with --phases")
        if reviews:
            report_phases(reviews=reviews, review_films=films, likes=ratings, as_json=as_json)
        else:
            report_phases(moods=ratings, mood_films=films, as_json=as_json)
        return

    from bot.cli.reports.ratings import evaluate, print_report
    from bot.cli.training import make_folder, note, read_training_ratings, shown_progress, stored_rating_table
    from engine.rating.paper.training import Hyperparameters
    from engine.rating.training.models import NAMES, OWN, model_name

    typed = [word for option in model or [OWN] for word in option.lower().split(",")]
    chosen = NAMES if "all" in typed else [model_name(word) for word in typed]
    if report:
        make_folder(report)
    history = read_training_ratings(ratings, films, encode=OWN in chosen) if ratings else stored_rating_table()
    with shown_progress() as progress:
        names = [name for name in NAMES if name in chosen]
        found = evaluate(history, names, folds, seed, Hyperparameters(batch_size, learning_rate), progress)
    if as_json:
        typer.echo(found.as_json())
    else:
        print_report(found)
    if report:
        from bot.cli.reports.ratings_plots import write_report

        write_report(found, report)
        note(f"Wrote the plots and report.json to {report}.")
