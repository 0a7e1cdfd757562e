"""How well, and how fast, the London listings are understood."""

import asyncio
import csv
import time
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.figure import SHARED, Figure
from engine.domain.listing import Feed
from engine.domain.programme import Programme
from engine.identity.index import FilmIndex
from engine.identity.programme import understand
from engine.identity.titles import loose_key
from engine.rating.catalogue import load_catalogue
from providers.http import Http
from providers.memory import MemoryCache
from providers.showtimes.clusterflick import Clusterflick
from providers.showtimes.kept import Kept

FRIDAY = datetime(2025, 1, 24, 17, tzinfo=UTC)


def run() -> list[Figure]:
    if not SHARED.is_dir():
        return []
    feed, known = asyncio.run(london(SHARED)), FilmIndex(load_catalogue())
    started = time.process_time()
    programme = understand(feed, known, "GB")
    seconds = time.process_time() - started
    figures = [Figure("Understand the London listings", f"{seconds:.2f} s of CPU")]
    labels = SHARED / "data" / "listing-titles.csv"
    named, dated = share_right(programme, labels)
    _, alone = share_right(understand(feed, FilmIndex(), "GB"), labels)
    ours = f"{dated:.0%}; {named:.0%} on kind and title alone"
    figures.append(Figure("Labelled listing titles", ours, f"without the catalogue: {alone:.0%}", "90%", dated >= 0.9))
    return figures


async def london(shared: Path) -> Feed:
    async with Http() as http:
        return await Kept(Clusterflick(http, str(shared / "data" / "london-2025-01")), MemoryCache()).feed(FRIDAY)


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
