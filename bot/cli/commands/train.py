"""`matinee train`: learns a rating model from files, or from the bot's own store."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    ratings: Annotated[Path | None, typer.Option(help="Ratings to learn from. Default: the bot's own.")] = None,
    films: Annotated[Path | None, typer.Option(help="Facts about the films that --ratings names.")] = None,
    out: Annotated[Path | None, typer.Option(help="A folder for the model. Default: the bot puts it in use.")] = None,
    model: Annotated[str | None, typer.Option(help="matinee (the default), paper, ncf, ca-ncf or dmccf.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="The same seed gives the same model.")] = 0,
) -> None:
    """Train the rating model."""
    import asyncio
    from dataclasses import replace

    from bot.cli.training import make_folder, note, read_training_ratings, shown_progress, write_files
    from bot.settings import load_settings
    from engine.errors import MatineeError
    from engine.identity.catalogue import as_catalogued
    from engine.rating.model_file import MODEL_FILE, RATINGS_FILE, SavedModel, pack_model, pack_ratings
    from engine.rating.training.models import OWN, model_name, train

    settings, name = load_settings(), model_name(model) if model is not None else None
    if films and not ratings:
        raise MatineeError("--films needs --ratings")
    if out:
        make_folder(out)
    if ratings:
        history = read_training_ratings(ratings, films, encode=name in (None, OWN))
        if not out:
            history = replace(history, films=as_catalogued(history.films))
        with shown_progress() as progress:
            content = pack_model(SavedModel(train(name or OWN, history, seed, progress)))
        wanted, known = True, pack_ratings(history) if out else b""
    else:
        from bot.jobs.retrain import learn_from_store
        from engine.rating.training.tables import from_viewings

        with shown_progress() as progress:
            verdict = learn_from_store(settings, name, seed, progress)
        note(verdict.reason[0].upper() + verdict.reason[1:] + ".")
        # The users' ratings stay in the store, where /forget can reach them.
        content, wanted, known = verdict.content, verdict.publish, pack_ratings(from_viewings([]))

    if out:
        write_files(out, {MODEL_FILE: content, RATINGS_FILE: known})
        note(f"Wrote the model to {out}.")
    elif wanted:
        from bot.jobs.retrain import put_in_use
        from bot.store.sql.database import open_database

        with open_database(settings) as database:
            asyncio.run(database.transact(put_in_use, content))
        note("The new model is in use.")
    else:
        note("The model in use stays.")
