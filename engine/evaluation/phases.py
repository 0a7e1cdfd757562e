"""The first paper's experiment: precision, recall and F1 at 20, in ten folds, for each mood and each phase."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.associations.neighbours import Neighbours
from engine.associations.scorer import STAGE_STARS, MoodScorer
from engine.domain.film import Floats
from engine.domain.mood import Aim, Association, Mood
from engine.domain.people import Viewer
from engine.errors import MatineeError
from engine.evaluation.phases_measures import (
    LIKED_STARS,
    SEED,
    Accuracy,
    Estimate,
    Fold,
    folds,
    hits,
    ratio,
    slope,
    stars,
)
from engine.fingerprint.index import carried_over, closeness
from engine.fingerprint.library import Fingerprints
from engine.mood.feelings import FEELINGS, moods_from
from engine.rating.indexing import Ints
from engine.rating.table import RatingTable

ALL = "all"
PLAIN = "collaborative filtering"
MOST_FILMS = 10_000  # Every pair's likeness is held in memory.

_SIDES = {"positive": "joy", "happy": "joy", "negative": "sadness"}


@dataclass(frozen=True, slots=True)
class Experiment:
    lists: dict[str, int]  # By mood: how many lists were scored.
    accuracy: dict[str, dict[str, Accuracy]]  # By mood, then by method.
    gains: dict[str, Estimate]  # By method: its recall less that of plain collaborative filtering.
    stars: dict[str, Estimate]  # By stage: the held-out rating that a unit of its unweighted score is worth.


def run_experiment(history: RatingTable, fingerprints: Fingerprints) -> Experiment:
    """Each list is one user's in one mood, and should hold the held-out films that they saw in it and liked."""
    if len(history.films) > MOST_FILMS:
        raise MatineeError(f"the experiment compares every pair of films, so takes at most {MOST_FILMS:,}")
    trial = _Trial(history, fingerprints)
    for fold in folds(history):
        trial.run(fold)
    if not trial.lists:
        raise MatineeError("there are too few high ratings to hold any out")

    users, moods, wanted = (np.array(column) for column in zip(*trial.lists, strict=True))
    found = {method: np.array(counts, dtype=float) for method, counts in trial.hits.items()}
    masks = {**{mood: moods == mood for mood in sorted(set(moods.tolist()) - {""})}, ALL: np.ones(len(moods), bool)}
    others = [method for method in found if method != PLAIN]
    return Experiment(
        {mood: int(mask.sum()) for mood, mask in masks.items()},
        {mood: {m: Accuracy.of(found[m][mask], wanted[mask]) for m in found} for mood, mask in masks.items()},
        {method: ratio(users, (found[method] - found[PLAIN]) / wanted, np.ones(len(users))) for method in others},
        {stage: slope(*np.array(rows).T) for stage, rows in trial.predictions.items()},
    )


def mood_named(label: str) -> Mood:
    """A label of a ratings file: an emotion, an everyday word, "positive" or "negative". Any other is neutral."""
    label = _SIDES.get(label, label)
    named = [feeling.name == label for feeling in FEELINGS]
    first = next((feeling for feeling in FEELINGS if feeling.emotion == label), FEELINGS[-1])
    return moods_from(np.array([named if any(named) else [feeling == first for feeling in FEELINGS]], dtype=float))[0]


class _Trial:
    def __init__(self, history: RatingTable, fingerprints: Fingerprints) -> None:
        self._history = history
        self._feel = fingerprints.prepare(history.films)
        self._alike = np.array([self._feel.like(film) for film in history.films])
        self._luck = np.random.default_rng(SEED).permutation(len(history.films))
        self._moods = {label: mood_named(label) for label in ["", *(value for _, value in history.conditions)]}
        self._has_moods = any(name == "mood" for name, _ in history.conditions)
        self.lists: list[tuple[int, str, int]] = []  # User, mood, number of films wanted.
        self.hits: dict[str, list[int]] = defaultdict(list)
        self.predictions: dict[str, list[tuple[float, float, float]]] = defaultdict(list)  # User, score, surprise.

    def run(self, fold: Fold) -> None:
        train, test, films = fold.train, fold.test, self._history.films
        associations = [
            Association(str(user), films[film].id, self._moods[label].emotions)
            for user, film, label in zip(train.user, train.film, _labels(train), strict=True)
        ]
        plain, by_mood = Neighbours(associations, mood_share=0), Neighbours(associations)
        columns = np.array([plain.columns.get(film.id, -1) for film in films])
        scorer = MoodScorer.prepare(films, by_mood, self._feel)
        content = MoodScorer.prepare(films, Neighbours(), self._feel)
        rated, liked = stars(train, self._history), stars(test, self._history) >= LIKED_STARS
        popularity = np.bincount(train.film, minlength=len(films)).astype(float)

        def listed(neighbours: Neighbours, viewer: Viewer, mood: Mood) -> Floats:
            scores = neighbours.interest(viewer.id, viewer.associations, mood.emotions).scores
            return np.where(columns >= 0, scores[columns], 0)

        for user, label, rows in _outings(test):
            own, mood = fold.seen_by(user), self._moods[label]
            viewer = Viewer(str(user), associations=tuple(associations[row] for row in own))
            alike = self._alike[train.film[own]]
            stages = {"fingerprint": carried_over(alike, rated[own])}
            if mood.emotion != "neutral":
                stages["mood"] = scorer.score(mood, Aim.LIFT, viewer) / STAGE_STARS
                stages["mood, from content alone"] = content.score(mood, Aim.LIFT, Viewer()) / STAGE_STARS
            for stage, scores in stages.items():
                self.predictions[stage] += [(user, scores[test.film[row]], fold.surprises[row]) for row in rows]

            wanted = np.unique(test.film[rows[liked[rows]]])
            if not len(wanted):
                continue
            feel = closeness(alike[rated[own] >= LIKED_STARS]).sum(axis=0)
            interest = listed(by_mood, viewer, mood)
            methods = {
                "most seen": popularity,
                PLAIN: listed(plain, viewer, mood),
                "fingerprints alone": feel,
                **({"mood alone": interest} if self._has_moods else {}),
                # Lm, reordered by feel: the film most like the user's favourites has its interest doubled.
                "the whole": interest * (1 + feel / max(feel.max(), 1e-9)),
            }
            self.lists.append((user, label, len(wanted)))
            for method, scores in methods.items():
                self.hits[method].append(hits(scores, train.film[own], wanted, self._luck))


def _labels(history: RatingTable) -> list[str]:
    """Each row's mood, or "" if it has none."""
    moods = {at: value for at, (name, value) in enumerate(history.conditions) if name == "mood"}
    return [next((moods[at] for at in row if at in moods), "") for row in history.context.tolist()]


def _outings(history: RatingTable) -> Iterator[tuple[int, str, Ints]]:
    rows_of = defaultdict(list)
    for row, key in enumerate(zip(history.user.tolist(), _labels(history), strict=True)):
        rows_of[key].append(row)
    for (user, label), rows in rows_of.items():
        yield user, label, np.array(rows)
