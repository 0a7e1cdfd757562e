"""`matinee restore`."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(help="A file that `matinee backup` saved, from either database.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Replace all that the database holds with a backup. Stop the bot first."""
    from bot.settings import load_settings
    from bot.store.backups.copying import restore
    from bot.store.sql.database import open_database
    from bot.store.sql.exclusive import exclusive_lock

    settings = load_settings(strict=True)
    if sys.stdin.isatty() and not yes:
        typer.confirm(f"Replace everything in the database with {file}?", abort=True)
    with exclusive_lock(settings, "stop it, then restore"), open_database(settings) as database:
        restored = restore(database.engine, file, settings.home)
    print(f"Restored {restored.rows:,} rows from {file}.")
    if restored.left_out:
        print(f"Left out {restored.left_out} who asked to be forgotten after it was made.")
