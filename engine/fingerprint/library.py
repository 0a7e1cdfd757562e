"""Every film's fingerprint."""

import time
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import numpy as np

from engine.domain.film import Film
from engine.fingerprint.fingerprint import Fingerprint, fingerprint
from engine.fingerprint.index import FingerprintIndex, Remembered
from engine.fingerprint.likeness import theme_weights
from engine.fingerprint.reviews.corpus import Corpus, by_film
from engine.fingerprint.reviews.counts import Review
from engine.fingerprint.starter import load_starter
from engine.fingerprint.themes import THEMES

SHOWN_THEMES = 3
FAINTEST_SHOWN = 0.4


class Fingerprints:
    """Works with no reviews at all. `corpus` is keyed by film id; `reactions` are added to its tallies."""

    def __init__(self, corpus: Corpus | None = None, reactions: Iterable[Review] = ()) -> None:
        self.corpus = corpus or Corpus()
        self.of = Remembered(partial(_fingerprint, self.corpus, by_film(reactions)))

    def prepare(self, films: Sequence[Film]) -> FingerprintIndex:
        return FingerprintIndex(films, self.of)

    def shared_themes(self, a: Film, b: Film) -> tuple[str, ...]:
        """Up to three, the most telling first, as they read after "Both have". None gives a plot away."""
        shared = np.minimum(self.of(a).tellable, self.of(b).tellable)
        order = np.argsort(-shared * theme_weights(), kind="stable")
        return tuple(THEMES[column].name for column in order[shared[order] >= FAINTEST_SHOWN][:SHOWN_THEMES])


def _fingerprint(corpus: Corpus, reactions: Mapping[str, Sequence[Review]], film: Film) -> Fingerprint:
    # Tiny array operations drop the interpreter too briefly for a waiting thread to take it, so a run of films would
    # shut the event loop out.
    time.sleep(0)
    tally = corpus.tallies.get(film.id)
    if film.id in reactions:
        added = corpus.counter.tally(reactions[film.id])
        tally = tally + added if tally else added
    return fingerprint(film, load_starter(), tally, corpus.usual)
