"""What `train`, `predict`, `evaluate` and `starter` share: their inputs, their progress and their folders."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from bot.settings import load_settings
from engine.domain.film import Film
from engine.errors import MatineeError
from engine.fingerprint.overviews import encode_overviews
from engine.rating.table import RatingTable
from engine.rating.training.tables import from_viewings
from providers.ratings.files import read_ratings
from providers.ratings.film_files import read_films


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def shown_progress() -> Iterator[Callable[[str, float], None]]:
    """A bar on a terminal. Elsewhere, a line for each new step."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("", total=1)
            yield lambda step, done: bar.update(task, description=step, completed=done)
        return
    last = ""

    def line(step: str, done: float) -> None:
        nonlocal last
        if step != last:
            note(f"{done:4.0%} {step}")
        last = step

    yield line


def read_training_ratings(ratings: Path, films: Path | None, *, encode: bool) -> RatingTable:
    described = read_films(films) if films else {}
    history = read_ratings(ratings, described)
    rated = [history.films[at].id for at in set(history.film.tolist())]
    note(f"{len(history):,} ratings of {len(rated):,} films by {len(history.users):,} users")
    if films and described and not any(id_ in described for id_ in rated):
        raise MatineeError(f"no item of {ratings.name} is in {films.name}; do they use the same ids?")
    return replace(history, films=encoded(history.films)) if encode else history


def stored_rating_table() -> RatingTable:
    from bot.jobs.retrain import stored_ratings
    from bot.store.sql.database import open_database

    with open_database(load_settings()) as database:
        ratings = asyncio.run(database.read(stored_ratings))
    if not ratings:
        raise MatineeError("the bot has no ratings yet; name a file with --ratings")
    return from_viewings(ratings)


def encoded(films: Sequence[Film]) -> tuple[Film, ...]:
    """The encoder is loaded only if there is something for it to read."""
    lacking = sum(1 for film in films if film.overview and film.vector is None)
    if not lacking:
        return tuple(films)
    from bot.services.models import build_encoder

    encoder = build_encoder(load_settings())
    note(
        f"Encoding {lacking:,} overviews" if encoder else "There is no encoder: films are known by their tags and words"
    )
    return tuple(encode_overviews(films, encoder))


def make_folder(folder: Path) -> None:
    """Called before training, so that a wrong path does not cost the wait."""
    if folder.exists() and not folder.is_dir():
        raise MatineeError(f"{folder} is a file; name a folder")
    folder.mkdir(parents=True, exist_ok=True)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Nothing is replaced until everything is written, so a full disk leaves the previous files whole."""
    for name, content in files.items():
        (folder / f"{name}.new").write_bytes(content)
    for name in files:
        (folder / f"{name}.new").replace(folder / name)
