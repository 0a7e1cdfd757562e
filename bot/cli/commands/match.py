"""`matinee match`: which films answer a wish."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    text: Annotated[str, typer.Argument(help="A wish or a refusal, or - to read each line of standard input.")] = "-",
    films: Annotated[Path | None, typer.Option(help="A CSV of films to rank. Default: those that are on.")] = None,
    count: Annotated[int, typer.Option(min=1, help="How many films to print. JSON has them all.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each text.")] = False,
) -> None:
    """Rank films by how well they answer a wish, with no travel, demand or taste."""
    import json
    import sys

    from bot.cli.matching import Matching

    matching = Matching.of_file(films) if films else Matching.of_programme()
    for line in (line.decode(errors="replace") for line in sys.stdin.buffer) if text == "-" else [text]:
        scores = matching.scores(line.strip())
        typer.echo(json.dumps({"scores": scores}) if as_json else matching.in_words(scores, count))
