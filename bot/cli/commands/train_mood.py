"""`matinee train-mood`: rebuilds the weights of the mood reader."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    goemotions: Annotated[Path, typer.Argument(help="GoEmotions' training split: a CSV with text and labels.")],
    out: Annotated[
        Path, typer.Option(help="Where to write the weights. The shipped ones are engine/mood/data/reader.npz.")
    ],
) -> None:
    """Rebuild the mood reader from GoEmotions and our own sentences."""
    from bot.services.models import build_encoder
    from bot.settings import load_settings
    from engine.errors import MatineeError
    from engine.mood.examples import from_goemotions
    from providers.files.tables import read_bytes, read_table

    table = read_table(read_bytes(goemotions), goemotions.name, {"text": (), "labels": ()})
    comments = from_goemotions(zip(table["text"], table["labels"], strict=True))
    if not comments:
        raise MatineeError(f"{goemotions.name} has no rows.")
    if out.is_dir() or not out.parent.is_dir():
        raise MatineeError("--out must name a file in a folder that exists.")
    if (encoder := build_encoder(load_settings())) is None:
        raise MatineeError("Training the mood reader needs the sentence encoder. Run `matinee doctor`.")

    from engine.mood.training import train

    typer.echo(f"Learning from {len(comments):,} comments and our own sentences. This takes a few minutes.", err=True)
    train(comments, encoder).save(out)
    typer.echo(f"Wrote {out}.", err=True)
