"""How well, and how fast, the London listings are understood."""

import asyncio
import time

from benchmarks.figure import SHARED, Figure
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from tests.support.london import london, share_right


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
