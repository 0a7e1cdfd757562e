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

    from bot.messages.event import LOCAL_USER
    from bot.settings import load_settings
    from bot.store.installation.films import all_films
    from bot.store.people.imports import Imported, plan_merge, save_merge
    from bot.store.sql.database import Database, open_database
    from bot.views.taste.importing import lines
    from engine.errors import MatineeError
    from engine.identity.catalogue import load_catalogue
    from engine.identity.index import FilmIndex
    from providers.exports import MAX_BYTES, UnclearExportError, read_export

    with file.open("rb") as opened:
        content = opened.read(MAX_BYTES + 1)
    try:
        export = read_export(content, file.name, meaning)
    except UnclearExportError as error:
        raise MatineeError(f"{error}; add --as watched or --as watchlist") from None

    async def add(database: Database) -> Imported:
        # No listings are fetched: a film that only they know is matched once they are.
        known = FilmIndex(load_catalogue()).extended(await database.read(all_films))
        merge = await database.read(plan_merge, LOCAL_USER, export, known)
        await database.transact(save_merge, LOCAL_USER, merge)
        return merge.summary

    with open_database(load_settings()) as database:
        summary = asyncio.run(add(database))
    print(json.dumps(asdict(summary)) if as_json else "\n".join(lines(summary)))
