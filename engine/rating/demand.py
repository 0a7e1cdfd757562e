"""The free signals of a film that is in cinemas now: its showings, its page views and its reviews."""

from collections.abc import Sequence

import numpy as np

from engine.domain.film import Film, Floats

# In stars, each time that the count is multiplied by e.
PER_SHOWINGS = 0.09
PER_PAGE_VIEWS = 0.04
PER_RATINGS = 0.03
REVIVAL_AFTER_YEARS = 2
ORDINARY_REVIEW = 0.68
REVIEW_RANGE = 1.6  # In standard deviations of a rating, from the worst reviews to the best.
REVIEWS_PRIOR_COUNT = 15  # In ratings.


def demand_stars(films: Sequence[Film], showings: Floats, ratings: Floats) -> Floats:
    """Cinemas know what people want to see, but give even the best-loved old film only a night or two."""
    shown = np.log1p(np.asarray(showings, dtype=float))
    years = np.array([film.year or np.nan for film in films], dtype=float)
    dated = ~np.isnan(years)
    revival = years <= (np.quantile(years[dated], 0.95, method="higher") if dated.any() else 0) - REVIVAL_AFTER_YEARS
    if (~revival).any():
        # Weighted, because a film that is on everywhere is in every evening's choice.
        shown -= np.average(shown[~revival], weights=shown[~revival] + 1e-9)
    shown[revival] = np.maximum(shown[revival], 0)

    views = np.log1p(np.array([np.nan if film.page_views is None else film.page_views for film in films], dtype=float))
    counted = ~np.isnan(views)
    looked_up = np.clip(views - (np.median(views[counted]) if counted.any() else 0), -3, 3)
    return np.asarray(
        PER_SHOWINGS * shown + np.where(counted, PER_PAGE_VIEWS * looked_up, PER_RATINGS * np.log1p(ratings))
    )


def review_effect(films: Sequence[Film], ratings: Floats) -> Floats:
    """What critics add to a film's standardised rating. They give way as viewers' own ratings come in."""
    scores = np.array([ORDINARY_REVIEW if film.review_score is None else film.review_score for film in films])
    return np.asarray(REVIEW_RANGE * (scores - ORDINARY_REVIEW) * REVIEWS_PRIOR_COUNT / (REVIEWS_PRIOR_COUNT + ratings))
