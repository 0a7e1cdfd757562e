"""`matinee train-critics`: rebuilds the weights that read what critics praised and faulted."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    articles: Annotated[list[Path], typer.Argument(help="CSVs of Wikipedia's text: lead or overview, reception.")],
    out: Annotated[
        Path, typer.Option(help="Where to write the weights. The shipped ones are engine/reception/data/reader.npz.")
    ],
) -> None:
    """Rebuild the reader of critics' verdicts from Wikipedia and our own sentences."""
    from engine.errors import MatineeError
    from engine.reception.training import train
    from providers.files.tables import read_bytes, read_table

    if out.is_dir() or not out.parent.is_dir():
        raise MatineeError("--out must name a file in a folder that exists.")
    tables = [read_table(read_bytes(path), path.name, {"lead": ("overview",)}, {"reception": ()}) for path in articles]
    texts = (text for table in tables for column in ("lead", "reception") for text in table[column])
    out.write_bytes(train(texts).to_bytes())
    typer.echo(f"Wrote {out}.", err=True)
