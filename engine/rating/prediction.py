"""What any rating model answers for a table of questions."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats


@dataclass(frozen=True, slots=True)
class Predictions:
    """A value for each row."""

    rating: Floats  # The expected one.
    score: Floats  # Higher is recommended first.
    criteria: Mapping[str, Floats]
    levels: Floats | None = None  # With `chances` (rows, levels), from a model that predicts a distribution.
    chances: Floats | None = None

    @property
    def median(self) -> Floats:
        if self.levels is None or self.chances is None:
            return self.rating
        return np.asarray(self.levels[np.argmax(self.chances.cumsum(axis=1) >= 0.5, axis=1)])
