"""What cinemas' bookings say of a film. Chains book whatever is marketed; an independent has one screen to fill."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.domain.cinema_day import HOUR, cinema_date, time_of_day
from engine.domain.film import Film, Floats
from engine.domain.programme import Programme
from engine.listings.runs import WEEK, weeks_on
from engine.rating.demand import WIDE_RELEASE_SHARE

CHOSEN_BY_ALL_STARS = 0.5
BOOKED_WIDE_STARS = -0.25
MOST_CINEMAS_OF_AN_INDEPENDENT = 2
FEWEST_INDEPENDENTS = 3
SHARE_IF_REVIEWED = 0.5
EVENING = 17 * HOUR
_STARS_BY_WEEKS = (3, 8), (0, 0.3)  # Most films are booked for three weeks, however they do.
_SHARE_BY_EVENINGS = (3, 14), (0, 1)  # Showings in the coming week.


def bookings_stars(programme: Programme, films: Sequence[Film]) -> Floats:
    """One value for each film. All are 0 in a town with too few independents to tell."""
    owners = {id_: cinema.chain or id_ for id_, cinema in programme.cinemas.items()}
    small = {owner for owner, size in Counter(owners.values()).items() if size <= MOST_CINEMAS_OF_AN_INDEPENDENT}
    bookings = {(owners[showing.cinema_id], showing.film_id) for showing in programme.showings}
    independents = len({owner for owner, _ in bookings if owner in small})
    if independents < FEWEST_INDEPENDENTS:
        return np.zeros(len(films))
    chosen = Counter(film for owner, film in bookings if owner in small)
    at_chains = Counter(showing.film_id for showing in programme.showings if owners[showing.cinema_id] not in small)
    # Any film that is on has been booked once, so only the others count.
    agreement = np.array([max(chosen[film.id] - 1, 0) / (independents - 1) for film in films])
    width = np.array([at_chains[film.id] / len(programme.showings) / WIDE_RELEASE_SHARE for film in films])
    stars = CHOSEN_BY_ALL_STARS * np.sqrt(agreement) + BOOKED_WIDE_STARS * np.minimum(width, 1)
    return np.asarray(_weights(films) * stars)


def held_stars(programme: Programme, films: Sequence[Film]) -> Floats:
    """For films that still have evening showings after weeks. A family film is kept for the holidays, good or bad."""
    today = cinema_date(programme.published_at)
    weeks = [0 if "family" in film.genres else weeks_on(film, today) for film in films]
    evenings = Counter(
        showing.film_id
        for showing in programme.showings
        if time_of_day(showing.starts) >= EVENING and today <= showing.starts.date() < today + WEEK
    )
    kept = np.interp([evenings[film.id] for film in films], *_SHARE_BY_EVENINGS)
    return np.asarray(_weights(films) * np.interp(weeks, *_STARS_BY_WEEKS) * kept)


def _weights(films: Sequence[Film]) -> Floats:
    return np.array([1 if film.review_score is None and film.standing is None else SHARE_IF_REVIEWED for film in films])
