"""How likely someone is to choose a film at all, as log odds. A rating only says how they would find it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.rating.film_parameters import FilmRecords

VIEWER_PRIOR_COUNT = 3  # In liked films.
WEIGHT, PERSONAL_SHARES = 0.6, (0.55, 0.08)  # From a search on training rows: see docs/ratings.md.
WARM_AT = 5  # The number of ratings at which a film is half new.
UNRATED_SHARE = 0.5  # Of the viewings that an ordinary film gets.


def liking(standard: Floats) -> Floats:
    """How far a standardised rating shows a wish for more of the kind. Even a lukewarm viewer chose the film."""
    return np.interp(standard, [-2.5, -1, 0.5], [-0.8, 0.25, 1.3]).astype(np.float32)


@dataclass(frozen=True, slots=True)
class ChoiceModel:
    genres: int  # The first columns of a film's description.
    usual_description: Floats  # Of the film in an average viewing.
    usual_audience: Floats  # The average viewer's vector. Its product with an ordinary film's audience is 1.
    cold: Floats  # Weights of the similarities for a film with no ratings, then of the usual viewer's interest in it.
    warm: Floats  # The same for a film with many.
    # The weight in the score of a film's log odds, and the share of it that a viewer's own odds get for a cold film and
    # for a warm one, whose expected rating says more. The defaults are for files from before these were stored.
    weight: float = 1.0
    personal_shares: tuple[float, float] = (1.0, 1.0)

    def fields(self, embeddings: Mapping[str, Floats], film_features: Floats, ratings: Floats) -> dict[str, Floats]:
        """The fields of the films' records that the other methods read."""
        interest = _soft_log(embeddings["audience"] @ self.usual_audience)
        warmth = (ratings / (ratings + WARM_AT))[:, None]
        prior = UNRATED_SHARE * np.exp(self.cold[-1] * (1 - warmth[:, 0]) * (interest - _soft_log(np.ones(1))))
        return {
            "audience": embeddings["audience"],
            "viewing_weights": embeddings["viewing_weights"],
            "freshness": embeddings["freshness"],
            "centred_features": film_features[:, : len(self.usual_description)] - self.usual_description,
            "interest": interest,
            "similarity_weights": warmth * self.warm[:-1] + (1 - warmth) * self.cold[:-1],
            "personal_share": np.interp(warmth[:, 0], (0, 1), self.personal_shares),
            "popularity": np.log(embeddings["trend"][:, 0] + prior),
        }

    def similarities(self, seen: FilmRecords, likings: Floats, films: FilmRecords) -> Floats:
        """(films, 4): how much more than usual this viewer favours each film's audience, genres, text and newness."""
        likings = likings.astype(np.float32)
        viewing_weights, recency = seen["viewing_weights"].T
        own = (likings * viewing_weights) @ seen["audience"] + VIEWER_PRIOR_COUNT * self.usual_audience
        own /= np.abs(likings) @ recency + VIEWER_PRIOR_COUNT
        profile = likings @ seen["centred_features"] / (np.abs(likings).sum() + VIEWER_PRIOR_COUNT)
        earliness = seen["freshness"][:, 0].sum() / (len(seen) + VIEWER_PRIOR_COUNT)
        genres, components = slice(self.genres), slice(self.genres + 1, None)
        return np.array(
            [
                _soft_log(films["audience"] @ own) - films["interest"],
                films["centred_features"][:, genres] @ profile[genres],
                films["centred_features"][:, components] @ profile[components],
                films["freshness"][:, 1] * earliness,
            ]
        ).T

    def lift(self, seen: FilmRecords, likings: Floats, films: FilmRecords) -> Floats:
        return np.asarray(np.einsum("fk,fk->f", self.similarities(seen, likings, films), films["similarity_weights"]))


def _soft_log(rate: Floats) -> Floats:
    """Like a logarithm for large rates, but defined for the negative ones that a linear model can give."""
    return np.arcsinh(rate / 2)
