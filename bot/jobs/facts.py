"""Looks up the films on the programme, and those that people imported and nobody knew."""

import asyncio
import random
from itertools import islice

from bot.jobs.refresh import Refresher
from bot.jobs.vectors import with_vectors
from bot.store.films import save_films
from bot.store.rematch import move_rows, unknown_films
from engine.domain.film import Film, FilmRef
from engine.identity.index import FilmIndex, new_film
from engine.ports import FilmFacts

BATCH = 50  # Each batch is saved as it arrives, the soonest showings first.
IMPORTED_PER_SWEEP = 200


async def look_up_facts(refresher: Refresher, facts: FilmFacts | None) -> None:
    edition = await refresher.current()
    unknown = await refresher.database.read(unknown_films, edition.films)
    moves = await asyncio.to_thread(_now_known, unknown, edition.films)
    await refresher.database.transact(move_rows, moves)
    if facts is None:
        return
    listed = iter(edition.recommender.board.films)
    while batch := list(islice(listed, BATCH)):
        completed = await facts.complete(batch, refresher.clock())
        await _save(refresher, [film for film, before in zip(completed, batch, strict=True) if film != before])

    # A random few, so that films which are never found do not keep the rest waiting.
    lacking = [ref for film_id, ref in unknown.items() if film_id not in moves]
    bare = [new_film(ref) for ref in random.sample(lacking, min(len(lacking), IMPORTED_PER_SWEEP))]
    completed = await facts.complete(bare, refresher.clock())
    # Only what the service confirms is shared: an upload alone must not teach everyone a film.
    await _save(refresher, [film for film, before in zip(completed, bare, strict=True) if film != before])


def _now_known(unknown: dict[str, FilmRef], known: FilmIndex) -> dict[str, str]:
    return {film_id: film.id for film_id, ref in unknown.items() if (film := known.resolve(ref))}


async def _save(refresher: Refresher, films: list[Film]) -> None:
    if films:
        await refresher.database.transact(save_films, await with_vectors(films, refresher.encoder, refresher.settings))
        refresher.expire()
