"""Fingerprints and associations: building from reviews, and the work of one request."""

import asyncio
import statistics
import time
import timeit
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.figure import SHARED, Figure
from bot.jobs.vectors import with_vectors
from bot.services.models import build_encoder
from bot.services.operator_files import load_corpus
from bot.settings import Settings
from engine.associations.neighbours import Neighbours
from engine.associations.scorer import MoodScorer
from engine.domain.mood import EMOTIONS, Aim, Association
from engine.domain.people import Viewer, Viewing
from engine.evaluation.phases import mood_named
from engine.fingerprint.library import Fingerprints
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from providers.files.film_facts import read_film_facts
from providers.files.reviews import read_reviews

REVIEWS = SHARED / "data/reviews/reviews.csv.gz"
PROGRAMME, NEW_FILMS = 700, 600
USERS = 100_000
FILMS_EACH = 10
OWN_ASSOCIATIONS = 50


def run() -> list[Figure]:
    return [_new_films(), *_request(), _neighbours(), *_reviews()]


def _milliseconds(work: Callable[[], object], repeat: int = 25) -> float:
    work()
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=repeat))


def _new_films() -> Figure:
    work, source = (
        f"Fingerprints of {NEW_FILMS} new films, from their leads and plots",
        SHARED / "data/open-films/articles.csv.gz",
    )
    if not source.exists():
        return Figure(work, "not run: the articles are not at ../shared")
    described = [film for film in read_film_facts(source, "GB") if film.overview and film.plot][:NEW_FILMS]
    films = [replace(film, id=str(at), year=2030, aliases=()) for at, film in enumerate(described)]
    settings = Settings()
    encoder, started = build_encoder(settings), time.perf_counter()
    Fingerprints(encoder=encoder).matcher(asyncio.run(with_vectors(films, encoder, settings)))
    taken = time.perf_counter() - started
    return Figure(work, f"{taken:.1f} s", "", "< 15 s", taken < 15)


def _request() -> list[Figure]:
    catalogue = load_catalogue()
    films = catalogue[:PROGRAMME]
    viewer = Viewer("a", tuple(Viewing(film, 1 + at % 5) for at, film in enumerate(catalogue[500:1000])))
    index = Fingerprints().prepare(films)
    prepare = _milliseconds(lambda: Fingerprints().prepare(films), 5)
    first = _milliseconds(lambda: Fingerprints().prepare(films).for_viewer(viewer), 5) - prepare
    return [
        Figure(f"Fingerprint {PROGRAMME} films", f"{prepare:.0f} ms"),
        Figure("Fingerprint stage, 500 ratings, first time", f"{first:.0f} ms"),
        Figure("Fingerprint stage, 500 ratings, warm", f"{_milliseconds(lambda: index.for_viewer(viewer)):.1f} ms"),
    ]


def _neighbours() -> Figure:
    """Made-up users whose films follow Zipf's law. The viewer has seen the most popular, which is the slowest case."""
    films, random = load_catalogue(), np.random.default_rng(0)
    odds = 1 / np.arange(1, len(films) + 1)
    chosen = random.choice(len(films), USERS * FILMS_EACH, p=odds / odds.sum()).tolist()
    moods = [tuple(shares) for shares in random.dirichlet([0.3] * len(EMOTIONS), 997).tolist()]
    neighbours = Neighbours(
        Association(str(at // FILMS_EACH), films[film].id, moods[at % len(moods)]) for at, film in enumerate(chosen)
    )
    own = tuple(Association("me", film.id, mood) for film, mood in zip(films[:OWN_ASSOCIATIONS], moods, strict=False))
    scorer = MoodScorer.prepare(films[:PROGRAMME], neighbours, find=FilmIndex(films).get)
    mood, viewer = mood_named("sad"), Viewer("me", associations=own)
    taken = _milliseconds(lambda: scorer.score(mood, Aim.LIFT, viewer))
    return Figure(f"Mood stage, {USERS:,} users, 1,000,000 associations", f"{taken:.1f} ms", "", "< 10 ms", taken < 10)


def _reviews() -> list[Figure]:
    if not REVIEWS.exists():
        return [Figure("Fingerprints from reviews", "not run: the reviews are not at ../shared")]
    with TemporaryDirectory() as home:
        started = time.perf_counter()
        corpus, _ = load_corpus(Path(home), REVIEWS)
        built = time.perf_counter() - started
        cached = _milliseconds(lambda: load_corpus(Path(home), REVIEWS), 3)
    reviews = read_reviews(REVIEWS).reviews
    one_film = [review for review in reviews if review.film_id == reviews[0].film_id]
    added = _milliseconds(lambda: corpus.counter.tally(one_film), 5)
    return [
        Figure(f"Fingerprints from {len(reviews):,} reviews", f"{built:.0f} s", "", "< 120 s", built < 120),
        Figure("The same from the cache", f"{cached:.0f} ms"),
        Figure(f"Read one more film's {len(one_film)} reviews", f"{added:.0f} ms"),
    ]
