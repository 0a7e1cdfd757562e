"""`matinee train-themes`: rebuilds the fingerprint weights that ship."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    articles: Annotated[Path, typer.Argument(help="Wikipedia's films: a CSV of title, year, genres, cast, overview.")],
    out: Annotated[Path, typer.Option(help="Where to write. The package reads engine/fingerprint/starter.npz.")],
) -> None:
    """Learn how sentence vectors, directors and actors bear on a fingerprint's themes."""
    from bot.services.models import build_encoder
    from bot.settings import load_settings
    from engine.errors import MatineeError
    from engine.fingerprint.starter_fit import fit_starter
    from providers.ratings.well_known import read_articles

    films = read_articles(articles)
    encoder = build_encoder(load_settings())
    if encoder is None:
        raise MatineeError("the sentence encoder is needed; `matinee doctor` says why it is missing")
    starter = fit_starter(films, encoder)
    starter.save(out)
    typer.echo(f"Wrote {out}, from {len(films):,} films and {len(starter.people):,} people.")
