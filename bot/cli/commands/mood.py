"""`matinee mood`: what the bot would read in a text."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

LINES_AT_ONCE = 512


def command(
    text: Annotated[str, typer.Argument(help="The text, or - to read each line of standard input.")] = "-",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each text.")] = False,
) -> None:
    """Read the mood of a text."""
    from bot.services.models import build_encoder, build_mood_reader
    from bot.settings import load_settings
    from engine.mood.words import describe, mood_json

    reader = build_mood_reader(build_encoder(load_settings()))
    for texts in _input_lines() if text == "-" else [[text]]:
        moods = reader.read(texts)
        typer.echo("\n".join(json.dumps(mood_json(mood)) if as_json else describe(mood) for mood in moods))


def _input_lines() -> Iterator[list[str]]:
    """In batches, or one by one for someone who is typing. Only a line feed ends a line."""
    lines = (line.decode(errors="replace") for line in sys.stdin.buffer)
    while batch := list(islice(lines, 1 if sys.stdin.isatty() else LINES_AT_ONCE)):
        yield batch
