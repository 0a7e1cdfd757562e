"""Ranks by demand, and by likeness to the films that a viewer has rated."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.domain.film import GENRES, Film, Floats
from engine.domain.people import Context, Viewer
from engine.ports import Ratings


def _genres(films: Sequence[Film]) -> Floats:
    flags = np.array([[genre in film.genres for genre in GENRES] for film in films], float).reshape(-1, len(GENRES))
    return flags / np.sqrt(np.maximum(flags.sum(1, keepdims=True), 1))


@dataclass(frozen=True)
class LikenessRater:
    genres: Floats
    quality: Floats
    demand: Floats

    def rate(self, viewer: Viewer, context: Context) -> Ratings:
        rated = [viewing for viewing in viewer.viewings if viewing.rating is not None]
        seen = _genres([viewing.film for viewing in rated])
        surprise = np.array([(viewing.rating or 0) - 3.6 for viewing in rated])
        taste = self.genres @ np.linalg.solve(seen.T @ seen + 3 * np.eye(len(GENRES)), seen.T @ surprise)
        terms = {"taste": taste, "context": 0 * taste, "quality": self.quality, "demand": self.demand}
        return Ratings(np.clip(3.6 + self.quality + taste, 0.5, 5), np.full(len(taste), 0.8), terms)


class LikenessModel:
    def prepare(self, films: Sequence[Film], demand: Floats | None = None) -> LikenessRater:
        quality = np.array([0 if film.review_score is None else film.review_score - 0.7 for film in films], float)
        return LikenessRater(_genres(films), quality, 0 * quality if demand is None else 0.08 * np.log1p(demand))
