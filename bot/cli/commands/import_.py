"""`matinee import`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

Meaning = Literal["watched", "watchlist"]


def command(
    file: Annotated[Path, typer.Argument(help="An IMDb, Letterboxd or Trakt export, zipped or not.")],
    meaning: Annotated[Meaning | None, typer.Option("--as", help="For a list that does not say which it is.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
) -> None:
    """Add ratings, watched films and a watchlist to the person in `matinee chat`."""
    import asyncio
    import json
    from dataclasses import asdict

    from bot.cli.local import local_turn
    from bot.features.importing import take_in
    from bot.views.importing import Imported, lines
    from engine.errors import MatineeError
    from providers.exports import MAX_BYTES, UnclearExportError, read_export

    with file.open("rb") as opened:
        content = opened.read(MAX_BYTES + 1)
    try:
        export = read_export(content, file.name, meaning)
    except UnclearExportError as error:
        raise MatineeError(f"{error} Add --as watched or --as watchlist.") from None

    async def add() -> Imported:
        async with local_turn(needs_listings=False) as turn:
            summary = await take_in(turn, export)
            await turn.services.database.write(*turn.changes())
            return summary

    summary = asyncio.run(add())
    print(json.dumps(asdict(summary)) if as_json else "\n".join(lines(summary)))
