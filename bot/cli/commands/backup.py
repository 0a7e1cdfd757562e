"""`matinee backup`."""

from pathlib import Path
from typing import Annotated

import typer


def command(file: Annotated[Path, typer.Argument(help="Where to save it. An older backup is replaced.")]) -> None:
    """Save the database to one file. The bot may be running."""
    from bot.settings import load_settings
    from bot.store.backups.copying import back_up
    from bot.store.sql.database import open_database
    from bot.store.sql.engines import database_url, sqlite_file
    from engine.errors import MatineeError

    settings = load_settings(strict=True)
    # Under the wrong account or folder, an empty backup would quietly replace a good one.
    if (store := sqlite_file(database_url(settings))) and not store.exists():
        raise MatineeError(f"there is no database at {store}: check MATINEE_HOME")
    with open_database(settings) as database:
        print(f"Saved {back_up(database.engine, file):,} rows to {file}.")
