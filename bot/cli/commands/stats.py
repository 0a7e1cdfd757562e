"""`matinee stats`."""

from typing import Annotated

import typer


def command(
    days: Annotated[int, typer.Option(min=1, max=366, help="How many days to cover, today included.")] = 30,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show use, cost, and how often picks are taken and liked."""
    import json
    from dataclasses import asdict
    from datetime import timedelta

    from bot.clock import Clock
    from bot.ops.stats import gather_stats
    from bot.settings import load_settings
    from bot.store.sql.database import open_database
    from bot.store.sql.engines import read_transaction

    settings = load_settings()
    since = Clock(settings.now)().date() - timedelta(days=days - 1)
    with open_database(settings) as database, read_transaction(database.engine) as connection:
        stats = gather_stats(connection, since)
    print(json.dumps(asdict(stats), default=str) if as_json else stats)
