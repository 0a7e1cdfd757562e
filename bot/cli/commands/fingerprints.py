"""`matinee fingerprints`: the groups of films that feel alike, and a film's nearest."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    reviews: Annotated[
        Path | None, typer.Argument(help="A CSV of reviews. Default: MATINEE_REVIEWS_FILE, or the films that ship.")
    ] = None,
    films: Annotated[Path | None, typer.Option(help="The films of its items. Default: films.csv beside it.")] = None,
    like: Annotated[str | None, typer.Option(help="Show the films nearest to this title, not the groups.")] = None,
    count: Annotated[int, typer.Option(min=1, help="How many films to show for a title or a group.")] = 5,
    picture: Annotated[Path | None, typer.Option(help="With --like: save a PNG of it and its nearest.")] = None,
    refit: Annotated[bool, typer.Option("--refit", help="Find the topics afresh, and read every film again.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Build emotional fingerprints from reviews, and show which films feel alike."""
    from bot.cli.reports.fingerprints import ReportedFilms, report_groups, report_nearest
    from engine.errors import MatineeError

    if picture and like is None:
        raise MatineeError("--picture needs --like TITLE")
    reported = ReportedFilms.load(reviews, films, refit=refit)
    if like is None:
        report_groups(reported, count, as_json=as_json)
    else:
        report_nearest(reported, like, count, picture, as_json=as_json)
