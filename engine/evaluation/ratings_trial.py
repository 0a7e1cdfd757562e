"""Tries models on the bot's own held-out ratings, through the port that the bot uses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from engine.domain.people import Viewer, Viewing
from engine.ports import RatingModel

HELD_OUT_ONE_IN = 10
MOST_HELD_OUT = 2000

Rated = tuple[str, Viewing]


@dataclass(frozen=True, slots=True)
class HeldOutRatings:
    """A rating is held out for good, by its user and film, so the model in use has not been trained on it either."""

    training: Sequence[Rated]
    held_out: Sequence[Rated]

    @classmethod
    def of(cls, ratings: Sequence[Rated]) -> "HeldOutRatings":
        training = [rated for rated in ratings if _lot(rated) % HELD_OUT_ONE_IN]
        held_out = [rated for rated in ratings if not _lot(rated) % HELD_OUT_ONE_IN]
        return cls(training, sorted(held_out, key=_lot)[:MOST_HELD_OUT])

    def error(self, model: RatingModel) -> float:
        """The RMSE in stars, or NaN if nothing is held out."""
        seen = defaultdict(list)
        for user, viewing in self.training:
            seen[user].append(viewing)
        misses = [
            model.prepare([asked.film]).rate(Viewer(user, tuple(seen[user])), asked.context).stars[0] - asked.rating
            for user, asked in self.held_out
        ]
        return float(np.sqrt(np.mean(np.square(misses)))) if misses else np.nan


def _lot(rated: Rated) -> int:
    return crc32(f"{rated[0]} {rated[1].film.id}".encode())
