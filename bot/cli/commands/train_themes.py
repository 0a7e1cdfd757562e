"""`matinee train-themes`: rebuilds the fingerprint weights that ship."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    sources: Annotated[
        list[Path], typer.Argument(help="CSVs of Wikipedia's and Wikidata's facts, laid out as MATINEE_FILMS_FILE is.")
    ],
    out: Annotated[Path, typer.Option(help="Where to write. The package reads engine/fingerprint/data/themes.npz.")],
) -> None:
    """Learn to read a film's themes from its description, and a wish's themes from its words."""
    from dataclasses import replace

    from bot.services.models import build_encoder
    from bot.settings import load_settings
    from engine.errors import MatineeError
    from engine.fingerprint.build import build_themes
    from engine.fingerprint.labelled import read_labels
    from engine.fingerprint.wishes.training import written_wishes
    from engine.rating.content import directors_of
    from providers.files.film_facts import read_film_facts

    films = [replace(film, directors=directors_of(film)) for path in sources for film in read_film_facts(path, "US")]
    # The open data's `item` is an IMDb id.
    films = [
        replace(film, aliases=(*film.aliases, f"imdb:tt{film.id}")) if len(film.id) >= 7 else film for film in films
    ]
    encoder = build_encoder(load_settings())
    if encoder is None:
        raise MatineeError("the sentence encoder is needed; `matinee doctor` says why it is missing")
    built = build_themes(list(read_labels()), list(written_wishes()), films, encoder)
    out.write_bytes(built.shipped.packed())
    typer.echo(f"Wrote {out}, from {len(built.shipped.labelled.titles):,} labelled films. AUC on a held-out fifth:\n")
    typer.echo(built.held_out_auc.round(3).to_string())
