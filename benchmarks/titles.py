"""How well, and how fast, the London listings are understood."""

import asyncio
import csv
import time
from datetime import UTC, datetime

from benchmarks.figure import SHARED, Figure
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from engine.identity.titles import loose_key
from engine.listings.programme import understand
from tests.support.london import london, read_alone, share_right

LATER = datetime(2026, 3, 1, 12, tzinfo=UTC)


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
    return [*figures, _later_titles(known)]


def _later_titles(known: FilmIndex) -> Figure:
    with (SHARED / "data" / "listing-titles-2026.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    right, years = 0, []
    for row, films in zip(rows, read_alone([row["listed_title"] for row in rows], known, LATER), strict=True):
        wanted = [] if row["kind"] == "event" else [loose_key(row["title"])]
        if [loose_key(film.title) for film in films] == wanted:
            right += 1
            years += [abs(film.year - int(row["year"])) <= 1 for film in films if film.year and row["year"]]
    ours = f"{right} of {len(rows)}; {sum(years)} dated rightly, {years.count(False)} wrongly"
    return Figure("Later listing titles, with no facts", ours, "", "96%", right >= 0.96 * len(rows))
