"""The London listings of the reference data, and how many labelled titles come out right."""

import asyncio
import csv
from datetime import UTC, datetime
from pathlib import Path

from engine.domain.listing import Feed
from engine.domain.programme import Programme
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from engine.identity.titles import loose_key
from engine.language.names.vocabulary import Vocabulary
from engine.listings.programme import understand
from providers.memory import MemoryCache
from providers.net.http import Http
from providers.showtimes.cached_source import CachedSource
from providers.showtimes.clusterflick import Clusterflick
from tests.support.feeds import listed, understood

FRIDAY = datetime(2025, 1, 24, 17, tzinfo=UTC)


async def london(shared: Path) -> Feed:
    async with Http() as http:
        return await CachedSource(Clusterflick(http, str(shared / "data" / "london-2025-01")), MemoryCache()).feed(
            FRIDAY
        )


def share_right(programme: Programme, labels: Path) -> tuple[float, float]:
    """The share of labelled titles with the right kind and films, and the share whose years are within one too."""
    with labels.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    entries = {entry.listed_title.strip(): entry for entry in programme.entries}
    named = dated = 0
    for row in rows:
        entry = entries[row["listed_title"].strip()]
        films = [programme.films[film_id] for film_id in entry.film_ids]
        titles, years = ([part for part in row[column].split(" / ") if part] for column in ("film_title", "year"))
        if entry.kind == row["kind"] and [loose_key(film.title) for film in films] == list(map(loose_key, titles)):
            named += 1
            dated += all(abs((film.year or 0) - int(year)) <= 1 for film, year in zip(films, years, strict=True))
    return named / len(rows), dated / len(rows)


def read_alone(titles, known, now=FRIDAY):
    """The films of each title, as one cinema's listings with no facts."""
    programme = understood(*(listed(title, starts=now) for title in titles), known=known, now=now)
    return [[programme.films[film_id] for film_id in entry.film_ids] for entry in programme.entries]


def london_vocabulary(shared: Path) -> Vocabulary:
    known = load_catalogue()
    return Vocabulary.of(understand(asyncio.run(london(shared)), FilmIndex(known), "GB"), known)
