"""The topics of a body of reviews: the named themes, grown by the words that keep their company, then any others."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Floats
from engine.fingerprint.themes import THEME_OF_WORD, THEMES
from engine.fingerprint.words import words_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FEWEST_FILMS = 20  # With fewer, a word's company says more about one film than about the word.
MOST_REVIEWS = 100_000  # Sampled evenly over the films.
FEWEST_USES = 15
LARGEST_SHARE_OF_ONE_FILM = 0.3
WEAKEST_COMPANY = 0.17
FOUND_TOPICS = 24
WORDS_A_TOPIC = 60

_LOWER_CASE_WORD = re.compile(r"\b[a-z]{3,}\b")


@dataclass(frozen=True, slots=True)
class Topics:
    """A word belongs to at most one topic. The first topics are THEMES, in order."""

    names: tuple[str, ...]
    words: tuple[str, ...]
    columns: NDArray[np.intp]  # Each word's topic.
    weights: Floats  # Each word's, up to 1.


def named_topics() -> Topics:
    names, columns = tuple(theme.name for theme in THEMES), np.array(list(THEME_OF_WORD.values()))
    return Topics(names, tuple(THEME_OF_WORD), columns, np.ones(len(columns), dtype=np.float32))


def find_topics(texts_by_film: Sequence[Sequence[str]]) -> Topics:
    named = named_topics()
    if len(texts_by_film) < FEWEST_FILMS:
        return named
    each = max(MOST_REVIEWS // len(texts_by_film), 1)
    words, uses, by_film, themes = _count([texts[:: -(-len(texts) // each)] for texts in texts_by_film])
    if not len(words):
        return named

    # How much of the way from a theme's usual share of reviews to all of them a word's reviews go.
    usual, counts = themes.mean(axis=0), uses.sum(axis=0)[:, None]
    company = (uses.T @ themes - usual * counts) / (counts + 40) / np.maximum(1 - usual, 1e-6)
    grown = company.max(axis=1) >= WEAKEST_COMPANY

    loadings = _factorise(by_film[:, ~grown])
    found = loadings.max(axis=0, initial=0) > 0
    spare = words[~grown]
    return Topics(
        named.names + tuple(", ".join(spare[np.argsort(-topic)[:3]]) for topic in loadings),
        (*named.words, *words[grown].tolist(), *spare[found].tolist()),
        np.concatenate([named.columns, company[grown].argmax(axis=1), len(THEMES) + _best(loadings[:, found])]),
        np.concatenate([named.weights, company[grown].max(axis=1), loadings[:, found].max(axis=0, initial=0)]),
    )


def _best(loadings: Floats) -> NDArray[np.intp]:
    return loadings.argmax(axis=0) if loadings.size else np.zeros(0, dtype=np.intp)


def _count(texts_by_film: Sequence[Sequence[str]]) -> tuple[NDArray[np.str_], "csr_array", Floats, Floats]:
    """The ordinary words; their use by (review, word) and by (film, word); and each review's themes."""
    from scipy.sparse import csr_array  # Serving needs neither, and both are slow to import.
    from sklearn.feature_extraction.text import CountVectorizer

    texts = [text for film in texts_by_film for text in film]
    counter = CountVectorizer(analyzer=words_of, binary=True, dtype=np.float32)
    uses = csr_array(counter.fit_transform([*texts, "."]))[:-1]  # It refuses texts that hold no word at all.
    words = counter.get_feature_names_out()
    seeds = [(at, THEME_OF_WORD[word]) for at, word in enumerate(words) if word in THEME_OF_WORD]
    seeding = np.zeros((len(words), len(THEMES)), dtype=np.float32)
    seeding[[at for at, _ in seeds], [theme for _, theme in seeds]] = 1

    # A word that is mostly written with a capital is a name, and one that a single film owns is part of its plot.
    lower_case = Counter(word for text in texts for word in set(_LOWER_CASE_WORD.findall(text)))
    sizes = np.array([len(film) for film in texts_by_film])
    film_of = csr_array((np.ones(len(texts), np.float32), (np.repeat(np.arange(len(sizes)), sizes), range(len(texts)))))
    by_film, counts = film_of @ uses, uses.sum(axis=0)
    ordinary = np.flatnonzero(
        (counts >= FEWEST_USES)
        & (counts <= 0.1 * len(texts))
        & (np.array([lower_case[word] for word in words]) >= 0.6 * counts)
        & (by_film.max(axis=0).toarray() <= LARGEST_SHARE_OF_ONE_FILM * counts)
        & ~seeding.any(axis=1)
    )
    shares = by_film[:, ordinary].toarray() / np.maximum(sizes, 50)[:, None].astype(np.float32)
    return words[ordinary].astype(str), uses[:, ordinary], shares, np.minimum(uses @ seeding, 1)


def _factorise(shares: Floats) -> Floats:
    """(topics, words): NMF of how much more than usual each film's reviews use each word. A topic keeps its best."""
    from sklearn.decomposition import NMF
    from sklearn.exceptions import ConvergenceWarning

    count = min(FOUND_TOPICS, len(shares) // 10, shares.shape[1] // WORDS_A_TOPIC)
    excess = np.maximum(np.sqrt(shares) - np.sqrt(shares.mean(axis=0)), 0)
    if not count or not excess.any():
        return np.zeros((0, shares.shape[1]), dtype=np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Rough topics serve as well.
        loadings = NMF(count, init="nndsvda", tol=1e-3, max_iter=500, random_state=0).fit(excess).components_
    loadings = loadings[loadings.any(axis=1)]
    kept = np.where(loadings >= np.sort(loadings, axis=1)[:, -WORDS_A_TOPIC, None], loadings, 0)
    scaled: Floats = kept / kept.max(axis=1, keepdims=True)
    return scaled
