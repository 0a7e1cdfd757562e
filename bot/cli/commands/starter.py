"""`matinee starter`: rebuilds the starter model and the catalogue that ship with Matinee."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

import typer


def command(
    out: Annotated[Path, typer.Option(help="A folder for films.npz and model.npz.")],
    ratings: Annotated[Path | None, typer.Option(help="MovieTweetings' ratings.dat, of any size.")] = None,
    films: Annotated[Path | None, typer.Option(help="Its movies.dat, or a fuller list with IMDb ids.")] = None,
    articles: Annotated[list[Path] | None, typer.Option(help="Wikipedia's films, as JSON or CSV. Repeatable.")] = None,
    awards: Annotated[Path | None, typer.Option(help="Oscar nominations: item, title, category, won.")] = None,
    complete_until: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Later ratings are a sample, and teach no choices.")
    ] = None,
    mirror: Annotated[str | None, typer.Option(help="An address to use in place of GitHub's.")] = None,
    any_snapshot: Annotated[bool, typer.Option("--any-edition", help="Skip the downloads' checksums.")] = False,
) -> None:
    """Rebuild the starter model, and add to the catalogue. What is needed and not given as a file is downloaded."""
    import asyncio
    from dataclasses import replace

    import numpy as np

    from bot.cli.training import encoded, make_folder, note, shown_progress, write_files
    from bot.settings import load_settings
    from engine.domain.film import Film
    from engine.errors import MatineeError
    from engine.fingerprint.labelled import read_labels
    from engine.identity.catalogue import CATALOGUE_FILE, load_catalogue, pack_films, unpack_films
    from providers.files.tables import read_bytes
    from providers.net.http import Http
    from providers.ratings import starter

    copies = {starter.RATINGS: ratings, starter.FILMS: films, starter.ARTICLES: articles}
    missing = [source for source, copy in copies.items() if not copy]
    if load_settings().offline and not mirror and missing:
        raise MatineeError("MATINEE_OFFLINE is set: give --ratings, --films and --articles, or a --mirror")
    make_folder(out)

    async def fetch(source: starter.StarterSource) -> bytes:
        note(f"Downloading {source.name}")
        async with Http() as http:
            address = f"{(mirror or starter.OFFICIAL).rstrip('/')}/{source.path}"
            return (await http.request(starter.DOWNLOADS, address)).body

    files = starter.StarterFiles(
        read_bytes(ratings) if ratings else asyncio.run(fetch(starter.RATINGS)),
        read_bytes(films) if films else asyncio.run(fetch(starter.FILMS)),
        [read_bytes(path) for path in articles] if articles else [asyncio.run(fetch(starter.ARTICLES))],
        read_bytes(awards) if awards else None,
    )
    labelled = [Film("", label.title, label.year, overview=label.premise) for label in read_labels()]
    table = starter.starter_ratings(files, labelled, load_catalogue(), verify=() if any_snapshot else missing)

    from engine.rating.model_file import MODEL_FILE, SavedModel, pack_model
    from engine.rating.training.fit import SideInformation, fit_hybrid

    catalogue = unpack_films(pack_films(encoded(starter.with_few_vectors(table.films))), CATALOGUE_FILE)
    sampled_from = (complete_until.replace(tzinfo=UTC) + timedelta(days=1)).timestamp() if complete_until else np.inf
    side = SideInformation(~(table.at >= sampled_from), starter.grades_of(table.films), for_strangers=True)
    if not side.unbiased.any():
        raise MatineeError("no rating is as early as --complete-until")
    # The films are as they ship, with no text. The times go, as what was in demand then says nothing of tonight.
    table = replace(table, films=catalogue, at=np.nan * table.at)
    with shown_progress() as progress:
        model = fit_hybrid(table, progress=progress, side=side)
    ranked = starter.with_standings(catalogue, model, side.grades)
    write_files(out, {CATALOGUE_FILE: pack_films(ranked), MODEL_FILE: pack_model(SavedModel(model))})
    note(f"Wrote {len(table.films):,} films and a model of {len(table):,} ratings to {out}.")
