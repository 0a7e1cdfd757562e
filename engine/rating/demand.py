"""The free signals of a film that is in cinemas now: its showings, its page views and its reviews."""

from collections.abc import Sequence

import numpy as np

from engine.domain.film import Film, Floats
from engine.identity.years import stated_year

# How the log of a film's audience grows with the log of each count. Cinemas hedge, so showings overstate it.
SHOWINGS_EXPONENT = 0.18
PAGE_VIEWS_EXPONENT = 0.08
WIDE_RELEASE_SHARE = 0.02  # Of all showings. Past this, more say little but that the chains have booked it.
UNHEARD_OF_ODDS = -0.5  # For an undated film with no text. It rates as its kind does, but few seek it out.
ORDINARY_REVIEW = 0.68
REVIEW_RANGE = 1.6  # In standard deviations of a rating, from the worst reviews to the best.
REVIEWS_PRIOR_COUNT = 15  # In ratings.


def listed_popularity(films: Sequence[Film], showings: Floats, ratings: Floats) -> Floats:
    """The log of each film's share of the audience, up to a constant, where no recent ratings measure it."""
    shown = np.asarray(showings, dtype=float)
    shown = np.log1p(shown / (1 + shown / (WIDE_RELEASE_SHARE * shown.sum() + 1)))
    views = np.log1p(np.array([np.nan if film.page_views is None else film.page_views for film in films], dtype=float))
    counted = ~np.isnan(views)
    looked_up = np.clip(views - (np.median(views[counted]) if counted.any() else 0), -3, 3)
    unheard_of = (ratings == 0) & np.array(
        [not (stated_year(film) or _is_written_about(film)) for film in films], dtype=bool
    )
    return np.asarray(
        SHOWINGS_EXPONENT * shown + PAGE_VIEWS_EXPONENT * np.nan_to_num(looked_up) + UNHEARD_OF_ODDS * unheard_of
    )


def _is_written_about(film: Film) -> bool:
    measured = (film.vector, film.review_score, film.standing, film.page_views)
    return bool(film.overview or film.nominations or film.awards) or any(fact is not None for fact in measured)


def review_effect(films: Sequence[Film], ratings: Floats) -> Floats:
    """What critics add to a film's standardised rating. They give way as viewers' own ratings come in."""
    scores = np.array([ORDINARY_REVIEW if film.review_score is None else film.review_score for film in films])
    return np.asarray(REVIEW_RANGE * (scores - ORDINARY_REVIEW) * REVIEWS_PRIOR_COUNT / (REVIEWS_PRIOR_COUNT + ratings))
