"""Looks up the films on the programme, and those that people imported and nobody knew."""

import asyncio
import random
from collections.abc import Collection
from itertools import islice

from bot.jobs.refresh import Refresher
from bot.jobs.vectors import with_vectors
from bot.store.installation.films import save_films
from bot.store.people.rematch import Unknown, move_rows, unknown_films
from engine.domain.film import Film, FilmRef
from engine.identity.evidence import AUTHORITIES
from engine.identity.index import FilmIndex
from engine.identity.namesakes import same_year_marks
from engine.listings.doubtful_titles import other_readings, settles_a_reading
from engine.ports import FilmFacts

BATCH = 50  # Each batch is saved as it arrives, the soonest showings first.
IMPORTED_PER_SWEEP = 200
READINGS_PER_SWEEP = 100


async def look_up_facts(refresher: Refresher, facts: FilmFacts | None) -> None:
    snapshot = await refresher.current()
    unknown = await refresher.database.read(unknown_films, snapshot.films)
    moves = await asyncio.to_thread(_now_known, unknown, snapshot.films)
    await _move(refresher, moves)
    if facts is None:
        return
    listed = iter(snapshot.recommender.table.films)
    while batch := list(islice(listed, BATCH)):
        completed = await facts.complete(batch, refresher.clock())
        await _save(refresher, [film for film, before in zip(completed, batch, strict=True) if film != before])
    await _look_up_other_readings(refresher, facts)
    await _look_up_imported(refresher, facts, unknown - moves.keys(), snapshot.films)


async def _look_up_other_readings(refresher: Refresher, facts: FilmFacts) -> None:
    snapshot = await refresher.current()
    readings = await asyncio.to_thread(other_readings, snapshot.programme, snapshot.films)
    asked = random.sample(readings, min(len(readings), READINGS_PER_SWEEP))
    found = await facts.complete(asked, refresher.clock())
    await _save(refresher, [film for film in found if settles_a_reading(film, snapshot.films)])


async def _look_up_imported(refresher: Refresher, facts: FilmFacts, rows: set[Unknown], known: FilmIndex) -> None:
    askable = [(row, film) for row in rows if (film := _question(*row))]
    # A random few, so that films which are never found do not keep the rest waiting.
    asked = random.sample(askable, min(len(askable), IMPORTED_PER_SWEEP))
    completed = await facts.complete([film for _, film in asked], refresher.clock())
    new: dict[str, Film] = {}
    moves: dict[Unknown, str] = {}
    for (row, bare), film in zip(asked, completed, strict=True):
        if film != bare and film.title:
            same = known.resolve(film.ref) or FilmIndex(new.values()).resolve(film.ref) or new.setdefault(film.id, film)
            moves |= {row: same.id} if same.id != film.id else {}
    await _save(refresher, list(new.values()))
    await _move(refresher, moves)


def _question(film_id: str, ref: FilmRef) -> Film | None:
    """What is found is shared with everyone, so it holds nothing of an upload's that the service has not confirmed."""
    if ids := [alias for scheme in AUTHORITIES for alias in ref.aliases if alias.startswith(scheme)]:
        return Film(film_id, "", aliases=(ids[0],))
    dated = ref.year and not same_year_marks(ref)  # A title alone could be any namesake's.
    return Film(film_id, ref.title, ref.year) if dated else None


def _now_known(rows: Collection[Unknown], known: FilmIndex) -> dict[Unknown, str]:
    return {row: film.id for row in rows if (film := known.resolve(row[1]))}


async def _move(refresher: Refresher, moves: dict[Unknown, str]) -> None:
    waiting = iter(moves.items())
    while batch := dict(islice(waiting, BATCH)):  # So that no turn waits long for the writer.
        await refresher.database.transact(move_rows, batch)


async def _save(refresher: Refresher, films: list[Film]) -> None:
    if films:
        await refresher.database.transact(save_films, await with_vectors(films, refresher.encoder, refresher.settings))
        refresher.expire()
