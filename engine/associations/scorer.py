"""The mood stage of a recommendation."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.associations.mood_weights import intensity, trait_weights, traits
from engine.associations.neighbours import Neighbours, unit_moods
from engine.domain.film import Film, Floats
from engine.domain.mood import Aim, Mood
from engine.domain.people import Viewer
from engine.fingerprint.index import FingerprintIndex, closeness
from engine.fingerprint.library import Fingerprints

STAGE_STARS = 3.0  # The most that a mood adds to a film or takes from it: see docs/fingerprints.md.

# Each opinion is weighted by its evidence, counted in associations, which levels off at these.
CONTENT_WEIGHT = 25
MOST_FROM_CROWD = 60
MOST_FROM_NEIGHBOURS = 120
MOST_FROM_OWN = 30
OWN_CHOICE = 4  # One's own choice is worth as many of other people's.
FAVOURITES = 20  # How many of the chosen films, which are mostly no longer on, pass their interest to films like them.

FindFilm = Callable[[str], Film | None]


class MoodScorer:
    """Rests on what each film feels like, and moves to what people chose in this mood as their choices grow."""

    def __init__(
        self, films: Sequence[Film], neighbours: Neighbours, feel: FingerprintIndex, find: FindFilm | None
    ) -> None:
        self._neighbours, self._feel, self._find = neighbours, feel, find
        self._films = {film.id: film for film in films}
        self._traits = traits(films, feel.comparer.strengths)
        columns = np.array([neighbours.columns.get(film.id, -1) for film in films], dtype=np.intp)
        self._chosen = np.flatnonzero(columns >= 0)  # The films that have associations, and their columns.
        self._columns = columns[self._chosen]
        self._usual_mood = neighbours.film_moods.sum(axis=0) / max(int(neighbours.viewers.sum()), 1)

    @classmethod
    def prepare(
        cls,
        films: Sequence[Film],
        neighbours: Neighbours,
        feel: FingerprintIndex | None = None,
        find: FindFilm | None = None,
    ) -> "MoodScorer":
        """`feel` is an index of the same films. `find` gives a film by id, so that past choices bear on new films."""
        return cls(films, neighbours, feel or Fingerprints().prepare(films), find)

    def score(self, mood: Mood, aim: Aim, viewer: Viewer) -> Floats:
        """Each film's contribution in stars."""
        strength = intensity(mood, aim)
        if not strength:
            return np.zeros(len(self._traits), dtype=np.float32)
        opinions: list[tuple[Floats, Floats | float]] = [
            (np.tanh(self._traits @ trait_weights(mood, aim)), CONTENT_WEIGHT),
            self._from_crowd(mood),
            self._from_neighbours(mood, viewer),
            self._from_own(mood, viewer),
        ]
        blend = sum(value * weight for value, weight in opinions) / sum(weight for _, weight in opinions)
        return np.asarray(STAGE_STARS * strength * blend, dtype=np.float32)

    def _from_crowd(self, mood: Mood) -> tuple[Floats, Floats]:
        """Whether a film's viewers were in this mood more often than viewers are. It serves newcomers too."""
        now = unit_moods([mood.emotions])[0]
        value, weight = np.zeros((2, len(self._traits)), dtype=np.float32)
        expected = self._neighbours.viewers[self._columns] * float(self._usual_mood @ now)
        found = self._neighbours.film_moods[self._columns] @ now
        value[self._chosen] = np.tanh(2 * np.log((found + 2) / (expected + 2)))
        weight[self._chosen] = _levelled(found + expected, MOST_FROM_CROWD)
        return value, weight

    def _from_neighbours(self, mood: Mood, viewer: Viewer) -> tuple[Floats, Floats]:
        interest = self._neighbours.interest(viewer.id, viewer.associations, mood.emotions)
        value = np.zeros(len(self._traits), dtype=np.float32)
        if interest.support:
            value[self._chosen] = interest.scores[self._columns] / interest.scores.max()
            liked = np.flatnonzero(interest.scores)
            best = liked[np.argsort(-interest.scores[liked], kind="stable")[:FAVOURITES]]
            passed = self._passed_on([self._neighbours.films[at] for at in best], interest.scores[best], viewer)
            value = np.maximum(value, passed)
        return value, _levelled(np.array(interest.support), MOST_FROM_NEIGHBOURS)

    def _from_own(self, mood: Mood, viewer: Viewer) -> tuple[Floats, Floats]:
        own = viewer.associations
        matches = (unit_moods([each.emotions for each in own]) @ unit_moods([mood.emotions])[0]) ** 2
        best = np.argsort(matches, kind="stable")[-FAVOURITES:]
        value = self._passed_on([own[at].film_id for at in best], matches[best], viewer)
        return value, _levelled(OWN_CHOICE * matches.sum() * value.any(), MOST_FROM_OWN)

    def _passed_on(self, film_ids: list[str], weights: Floats, viewer: Viewer) -> Floats:
        """From 0 to 1: how much each film feels like these, counting the nearest most."""
        value = np.zeros(len(self._traits), dtype=np.float32)
        if not weights.any():
            return value
        seen = {viewing.film.id: viewing.film for viewing in viewer.viewings}
        for film_id, weight in zip(film_ids, weights / weights.sum(), strict=True):
            if film := self._films.get(film_id) or seen.get(film_id) or (self._find and self._find(film_id)):
                value += weight * closeness(self._feel.like(film))
        return np.sqrt(value)


def _levelled(evidence: Floats, most: float) -> Floats:
    return evidence / (1 + evidence / most)
