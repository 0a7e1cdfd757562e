"""`matinee train-messages`: rebuilds the weights of the tagger that reads messages."""

from pathlib import Path
from typing import Annotated

import typer

TITLES = 1500  # The best known stand in for those that the messages name.


def command(
    requests: Annotated[Path, typer.Argument(help="Real turns with a ticket bot: JSON lines with text and slots.")],
    out: Annotated[
        Path, typer.Option(help="Where to write the weights. The shipped ones are engine/language/data/tagger.npz.")
    ],
    mend: Annotated[bool, typer.Option("--mend", help="Train the shipped weights on for a few passes.")] = False,
) -> None:
    """Rebuild the reader of messages from real turns and our own labelled messages."""
    import torch

    from bot.cli.training import shown_progress
    from bot.services.models import build_encoder
    from bot.settings import load_settings
    from engine.errors import MatineeError
    from engine.fingerprint.themes import THEMES
    from engine.fingerprint.wishes.training import written_wishes
    from engine.identity.catalogue import load_catalogue
    from engine.language.tagger.examples import real_turns, written
    from engine.language.tagger.labels import Kind
    from engine.language.tagger.network import shipped_tagger
    from engine.language.tagger.training import train
    from engine.ports import WordEncoder
    from providers.files.tables import read_bytes

    real = real_turns(read_bytes(requests), requests.name)
    if out.is_dir() or not out.parent.is_dir():
        raise MatineeError("--out must name a file in a folder that exists.")
    if not isinstance(encoder := build_encoder(load_settings()), WordEncoder):
        raise MatineeError("Training the reader of messages needs the sentence encoder. Run `matinee doctor`.")
    phrases = {
        Kind.TITLE: [film.title for film in load_catalogue()][:TITLES],
        Kind.DESCRIPTION: [
            *(wish.text for wish in written_wishes()),
            *(words for theme in THEMES for words in theme.asked),
        ],
    }
    torch.set_flush_denormal(True)  # Closed gates give gradients so small that they slow the arithmetic.
    with shown_progress() as progress:
        train(written(), real, phrases, encoder, progress=progress, start=shipped_tagger() if mend else None).save(out)
    typer.echo(f"Wrote {out}.", err=True)
