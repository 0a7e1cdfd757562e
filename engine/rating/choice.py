"""How likely someone is to choose a film at all, as log odds. A rating only says how they would find it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.rating.sheet import Sheet

USUAL_VIEWER_WORTH = 3  # In liked films.
WARM_AT = 5  # The number of ratings at which a film is half new.
UNRATED_SHARE = 0.5  # Of the viewings that an ordinary film gets.


def liking(standard: Floats) -> Floats:
    """How far a standardised rating shows a wish for more of the kind. Even a lukewarm viewer chose the film."""
    return np.interp(standard, [-2.5, -1, 0.5], [-0.8, 0.25, 1.3]).astype(np.float32)


@dataclass(frozen=True, slots=True)
class Choice:
    genres: int  # The first columns of a film's description.
    usual_description: Floats  # Of the film in an average viewing.
    usual_audience: Floats  # The average viewer's vector. Its product with an ordinary film's audience is 1.
    cold: Floats  # Weights of the likenesses for a film with no ratings, then of the usual viewer's interest in it.
    warm: Floats  # The same for a film with many.

    def fields(self, traits: Mapping[str, Floats], described: Floats, ratings: Floats) -> dict[str, Floats]:
        """The fields of a sheet that the other methods read."""
        interest = _gentle_log(traits["audience"] @ self.usual_audience)
        warmth = (ratings / (ratings + WARM_AT))[:, None]
        prior = UNRATED_SHARE * np.exp(self.cold[-1] * (1 - warmth[:, 0]) * (interest - _gentle_log(np.ones(1))))
        return {
            "audience": traits["audience"],
            "reach": traits["reach"],
            "freshness": traits["freshness"],
            "unusual": described - self.usual_description,
            "interest": interest,
            "heed": warmth * self.warm[:-1] + (1 - warmth) * self.cold[:-1],
            "popularity": np.log(traits["trend"][:, 0] + prior),
        }

    def likenesses(self, seen: Sheet, likings: Floats, films: Sheet) -> Floats:
        """(films, 4): how this viewer is unusually drawn to each film's audience, genres, themes and newness."""
        likings = likings.astype(np.float32)
        reach, recency = seen["reach"].T
        own = (likings * reach) @ seen["audience"] + USUAL_VIEWER_WORTH * self.usual_audience
        own /= np.abs(likings) @ recency + USUAL_VIEWER_WORTH
        profile = likings @ seen["unusual"] / (np.abs(likings).sum() + USUAL_VIEWER_WORTH)
        eagerness = seen["freshness"][:, 0].sum() / (len(seen) + USUAL_VIEWER_WORTH)
        genres, themes = slice(self.genres), slice(self.genres + 1, None)
        return np.array(
            [
                _gentle_log(films["audience"] @ own) - films["interest"],
                films["unusual"][:, genres] @ profile[genres],
                films["unusual"][:, themes] @ profile[themes],
                films["freshness"][:, 1] * eagerness,
            ]
        ).T

    def lift(self, seen: Sheet, likings: Floats, films: Sheet) -> Floats:
        return np.asarray(np.einsum("fk,fk->f", self.likenesses(seen, likings, films), films["heed"]))


def _gentle_log(rate: Floats) -> Floats:
    """Like a logarithm for large rates, but defined for the negative ones that a linear model can give."""
    return np.arcsinh(rate / 2)
