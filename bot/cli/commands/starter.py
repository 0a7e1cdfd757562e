"""`matinee starter`: rebuilds the starter model and the catalogue that ship with Matinee."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    out: Annotated[Path, typer.Option(help="A folder for both. The shipped ones are in engine/rating/data.")],
    ratings: Annotated[Path | None, typer.Option(help="A copy of MovieTweetings' ratings.dat.")] = None,
    films: Annotated[Path | None, typer.Option(help="A copy of MovieTweetings' movies.dat.")] = None,
    articles: Annotated[Path | None, typer.Option(help="A copy of Wikipedia's films, as JSON or CSV.")] = None,
    mirror: Annotated[str | None, typer.Option(help="An address to use in place of GitHub's.")] = None,
    any_snapshot: Annotated[bool, typer.Option("--any-edition", help="Skip the checksums.")] = False,
) -> None:
    """Rebuild the starter model and the catalogue. What is not given as a file is downloaded."""
    import asyncio
    from dataclasses import replace

    from bot.cli.training import encoded, make_folder, note, shown_progress, write_files
    from bot.settings import load_settings
    from engine.errors import MatineeError
    from providers.files.tables import read_bytes
    from providers.net.http import Http
    from providers.ratings.starter import ARTICLES, DOWNLOADS, FILMS, OFFICIAL, RATINGS, StarterSource, starter_ratings

    if load_settings().offline and not mirror and not (ratings and films and articles):
        raise MatineeError("MATINEE_OFFLINE is set: give --ratings, --films and --articles, or a --mirror")
    make_folder(out)

    async def fetch(source: StarterSource) -> bytes:
        note(f"Downloading {source.name}")
        async with Http() as http:
            return (await http.request(DOWNLOADS, f"{(mirror or OFFICIAL).rstrip('/')}/{source.path}")).body

    sources = {RATINGS: ratings, FILMS: films, ARTICLES: articles}
    contents = [read_bytes(copy) if copy else asyncio.run(fetch(source)) for source, copy in sources.items()]
    history = starter_ratings(*contents, verify=not any_snapshot)

    from engine.identity.catalogue import CATALOGUE_FILE, pack_films, unpack_films
    from engine.rating.model_file import MODEL_FILE, SavedModel, pack_model
    from engine.rating.training.fit import fit_hybrid

    catalogue = pack_films(encoded(history.films))
    with shown_progress() as progress:
        # From the films as they ship, with no text, since that is how the bot will meet them.
        network = fit_hybrid(replace(history, films=unpack_films(catalogue, CATALOGUE_FILE)), progress=progress)
    write_files(out, {CATALOGUE_FILE: catalogue, MODEL_FILE: pack_model(SavedModel(network))})
    note(f"Wrote {len(history.films):,} films and a model of {len(history):,} ratings to {out}.")
