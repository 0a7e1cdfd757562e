"""What the times of ratings say: which films are in demand now, and which are seen as soon as they are out."""

import numpy as np

from engine.domain.film import Floats
from engine.rating.film_parameters import FilmEmbedding
from engine.rating.indexing import Ints
from engine.rating.table import RatingTable

DAY = 86_400
YEAR_DAYS = 365.25
HALF_LIVES_DAYS = (np.inf, 30, 4, 0.5)
SPAN_PRIOR_COUNT = 50  # In viewings: a shorter span needs this many to count as much as the one before it.
MOMENTUM = 0.25  # A film that is rising will go on to do better than one that is falling from the same level.
STALE_AFTER_DAYS = 50


def learn_timing(table: RatingTable, likes: Floats, years: Ints) -> dict[str, FilmEmbedding]:
    timed, films, nothing = ~np.isnan(table.at), len(years), np.zeros((0, 0))
    # A few ratings with a wrong date, far ahead, must not make all the others old.
    now = np.quantile(table.at[timed], 0.9995, method="lower") if timed.any() else 0
    ago = np.where(timed, np.maximum(now - table.at, 0) / DAY, 1e6)
    trend = _trend(table.film, likes, ago, films)

    # A film came out before the end of its year, and its earlier ratings say roughly how long it has been about.
    out_for = np.where(years > 0, now / DAY - (years + 1 - 1970) * YEAR_DAYS, 0)
    order = np.flatnonzero(timed)[np.lexsort((-ago[timed], table.film[timed]))]
    film, ago = table.film[order], ago[order]
    first, running, counts = np.searchsorted(film, film), np.cumsum(ago), np.bincount(film, minlength=films)
    earlier = (running - running[first] + ago[first]) / (np.arange(len(film)) - first + 1)
    then = _freshness(np.maximum(earlier, out_for[film]) - ago)
    early = np.bincount(film, then - then.sum() / max(len(then), 1), films) / np.maximum(counts, 1)
    fresh = _freshness(np.maximum(np.bincount(film, ago, films) / np.maximum(counts, 1), out_for))
    usual = trend @ fresh / (trend.sum() + 1e-12)
    return {
        "trend": FilmEmbedding(trend[:, None] * len(np.unique(table.film)), nothing, np.zeros(1)),
        "freshness": FilmEmbedding(
            np.column_stack([early, fresh - usual]), nothing, np.array([0, _freshness(0 * usual) - usual])
        ),
    }


def _trend(film: Ints, likes: Floats, ago: Floats, films: int) -> Floats:
    """Each film's share of the latest liking. Where the last day holds little, longer spans decide."""
    shares = [np.zeros(films)]
    for half_life in HALF_LIVES_DAYS:
        recent = np.bincount(film, likes * 0.5 ** (ago / half_life), films)
        shares.append((recent + SPAN_PRIOR_COUNT * shares[-1]) / (recent.sum() + SPAN_PRIOR_COUNT))
    _, _, month, _, latest = shares
    return latest * ((latest + 1 / films) / (month + 1 / films)) ** MOMENTUM


def _freshness(days: Floats) -> Floats:
    return -np.log(2 + np.clip(days, 0, STALE_AFTER_DAYS))
