"""Whether fingerprint neighbours foretell shared taste better than genres do, and whether the time axis helps."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from engine.domain.film import Film, Floats
from engine.errors import MatineeError
from engine.evaluation.phases_measures import SEED, Estimate, biases, ratio, stars
from engine.fingerprint.fingerprint import Fingerprint
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.likeness import Comparer
from engine.fingerprint.reviews.corpus import Corpus
from engine.fingerprint.reviews.counts import UNDATED, ReviewCounts
from engine.rating.table import RatingTable

NEAREST = 10
QUESTIONS = {
    "Fingerprints against genres": ("fingerprint", "genres"),
    "Fingerprints without reviews against genres": ("fingerprint without reviews", "genres"),
    "The time axis: with it against without it": ("fingerprint", "fingerprint without dates"),
    "The time axis: true dates against shuffled ones": ("SAX distance alone", "SAX distance, dates shuffled"),
}


@dataclass(frozen=True, slots=True)
class Agreement:
    """The correlation between people's ratings of a film and of its ten nearest, net of user and film means."""

    by_method: dict[str, Estimate]
    differences: dict[str, Estimate]  # By question.


def reviewed_only(history: RatingTable, films: Mapping[str, Film]) -> RatingTable:
    """The ratings of these films, which are keyed by the history's ids."""
    kept = [at for at, film in enumerate(history.films) if film.id in films]
    rows = history.rows(np.isin(history.film, kept))
    if len(kept) <= NEAREST:
        raise MatineeError(
            f"only {len(kept)} of the reviewed films have ratings; the two files must use the same items"
        )
    described = tuple(films[history.films[at].id] for at in kept)
    return replace(rows, films=described, film=np.searchsorted(kept, rows.film))


def measure_agreement(history: RatingTable, corpus: Corpus) -> Agreement:
    ratings = stars(history, history)
    by_user, by_film = biases(history, ratings)
    cells, shape = (history.user, history.film), (len(history.users), len(history.films))
    residuals = csr_array((ratings - by_user[history.user] - by_film[history.film], cells), shape)
    seen = csr_array((np.ones(len(history)), cells), shape)
    squares, raters = (residuals.power(2).T @ seen).toarray(), (seen.T @ seen).toarray()
    correlations = (residuals.T @ residuals).toarray() / np.sqrt(np.maximum(squares * squares.T, 1e-12))

    random = np.random.default_rng(SEED)
    films = np.arange(len(history.films))
    scores = {}
    for method, alike in _likenesses(history.films, corpus, random).items():
        alike = alike + 1e-6 * random.random(alike.shape)  # Genres tie often.
        alike[films, films] = -np.inf
        nearest = films[:, None], np.argsort(-alike, axis=1)[:, :NEAREST]
        # A pair counts for as many people as rated both.
        scores[method] = (correlations * raters)[nearest].sum(axis=1) / np.maximum(raters[nearest].sum(axis=1), 1)
    ones = np.ones(len(films))
    return Agreement(
        {method: ratio(films, score, ones) for method, score in scores.items()},
        {question: ratio(films, scores[a] - scores[b], ones) for question, (a, b) in QUESTIONS.items()},
    )


def _likenesses(films: tuple[Film, ...], corpus: Corpus, random: np.random.Generator) -> dict[str, Floats]:
    def matrix(source: Corpus, term: Callable[[Comparer, Fingerprint], Floats]) -> Floats:
        prints = list(map(Fingerprints(source).of, films))
        comparer = Comparer(prints)
        return np.array([term(comparer, one) for one in prints])

    def changed(change: Callable[[ReviewCounts], ReviewCounts]) -> Corpus:
        return replace(corpus, tallies={film: change(tally) for film, tally in corpus.tallies.items()})

    def shuffle(tally: ReviewCounts) -> ReviewCounts:
        order = random.permutation(len(tally.segments))
        return ReviewCounts(tally.segments, tally.reviews[order], tally.length[order], tally.mentions[order])

    undated = changed(lambda tally: replace(tally, segments=np.full_like(tally.segments, UNDATED)))
    return {
        "chance": np.zeros((len(films), len(films))),
        "genres": matrix(corpus, Comparer.on_genres),
        "fingerprint without reviews": matrix(Corpus(), Comparer.likeness),
        "fingerprint without dates": matrix(undated, Comparer.likeness),
        "fingerprint": matrix(corpus, Comparer.likeness),
        "sentiment per topic alone": matrix(corpus, Comparer.on_sentiment),
        "SAX distance alone": matrix(corpus, Comparer.over_time),
        "SAX distance, dates shuffled": matrix(changed(shuffle), Comparer.over_time),
    }
