"""What cinemas' bookings say of a film. Chains book whatever is marketed; an independent has one screen to fill."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.domain.film import Film, Floats
from engine.domain.programme import Programme
from engine.rating.demand import WIDE_RELEASE_SHARE

CHOSEN_BY_ALL_STARS = 0.5
BOOKED_WIDE_STARS = -0.25
MOST_CINEMAS_OF_AN_INDEPENDENT = 2
FEWEST_INDEPENDENTS = 3
SHARE_IF_REVIEWED = 0.5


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
    weight = [1 if film.review_score is None and film.standing is None else SHARE_IF_REVIEWED for film in films]
    return np.asarray(weight * (CHOSEN_BY_ALL_STARS * np.sqrt(agreement) + BOOKED_WIDE_STARS * np.minimum(width, 1)))
