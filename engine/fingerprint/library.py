"""Every film's fingerprint."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from engine.domain.film import Film
from engine.fingerprint.fingerprint import Fingerprint, fingerprint
from engine.fingerprint.index import MOST_REMEMBERED, FingerprintIndex, remembered
from engine.fingerprint.likeness import theme_weights
from engine.fingerprint.reviews.corpus import Corpus, by_film
from engine.fingerprint.reviews.counts import Review
from engine.fingerprint.shipped import load_shipped
from engine.fingerprint.themes import THEMES, Facet, Theme, of_facet
from engine.fingerprint.wishes.matcher import WishMatcher
from engine.ports import Encoder

SHOWN_THEMES = 3
FAINTEST_SHOWN = 0.5

_MAKES_A_LIKENESS = of_facet(Facet.TONE, Facet.KIND, Facet.SUBJECT)
_NO_REVIEWS = Corpus()
_UNREVIEWED: LRUCache[object, Fingerprint] = LRUCache(MOST_REMEMBERED)
_LOCK = Lock()


class Fingerprints:
    """Works with no reviews and no encoder. `corpus` is keyed by film id; `reactions` are added to its counts."""

    def __init__(
        self, corpus: Corpus | None = None, reactions: Iterable[Review] = (), encoder: Encoder | None = None
    ) -> None:
        self.corpus, self.encoder = corpus or _NO_REVIEWS, encoder
        self.of = remembered(partial(_fingerprint, self.corpus, by_film(reactions)))

    def prepare(self, films: Sequence[Film]) -> FingerprintIndex:
        return FingerprintIndex(films, self.of)

    def matcher(self, films: Sequence[Film]) -> WishMatcher:
        return WishMatcher([self.of(film) for film in films], self.encoder)

    def shared_themes(self, a: Film, b: Film) -> tuple[Theme, ...]:
        """Up to three, the most telling first. None gives a plot away."""
        shared = np.minimum(self.of(a).tellable, self.of(b).tellable) * _MAKES_A_LIKENESS
        order = np.argsort(-shared * theme_weights(), kind="stable")
        return tuple(THEMES[column] for column in order[shared[order] >= FAINTEST_SHOWN][:SHOWN_THEMES])


def _fingerprint(corpus: Corpus, reactions: Mapping[str, Sequence[Review]], film: Film) -> Fingerprint:
    counts = corpus.tallies.get(film.id)
    if film.id in reactions:
        added = corpus.counter.tally(reactions[film.id])
        counts = counts + added if counts else added
    return unreviewed(film) if counts is None else fingerprint(film, load_shipped(), counts, corpus.usual)


def _with_its_vector(film: Film) -> tuple[Film, bytes | None]:
    return film, None if film.vector is None else film.vector.tobytes()


@cached(_UNREVIEWED, key=_with_its_vector, lock=_LOCK)
def unreviewed(film: Film) -> Fingerprint:
    """It depends on the film alone, so it outlasts a refresh."""
    return fingerprint(film, load_shipped(), None, _NO_REVIEWS.usual)


def remember_unreviewed(film: Film, known: Fingerprint) -> None:
    """Take what `unreviewed` gave in an earlier process."""
    with _LOCK:
        _UNREVIEWED[_with_its_vector(film)] = known
