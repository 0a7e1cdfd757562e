"""Matinee's own rating model, as it is served: numpy alone, and the same path for `predict` and for the bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.domain.film import Film, Floats
from engine.rating.choice import ChoiceModel, liking
from engine.rating.content import FilmFeaturizer, people
from engine.rating.contexts import codes_of
from engine.rating.demand import review_effect
from engine.rating.film_parameters import FilmParameters, FilmRecords, film_records, look_up
from engine.rating.head import Head
from engine.rating.indexing import Ints, groups, numbered, positions
from engine.rating.table import Predictions, RatingTable
from engine.rating.viewer import ViewerModel, ViewerPosterior, film_fields

ODDS_PER_DEVIATION = 0.8  # How much the log odds of seeing and liking a film rise with its standardised rating.
UNRATED_STANDARD = -0.5  # A film that was seen but not rated counts as a mild liking.
BLOCK = 20_000  # Rows that pass through the network at once.


@dataclass(frozen=True, slots=True)
class FoldedViewer:
    """One viewer, folded in."""

    posterior: ViewerPosterior
    seen: FilmRecords
    likings: Floats

    def declining(self, films: FilmRecords, liking: float) -> "FoldedViewer":
        """The same viewer, having turned these films down unseen."""
        if not len(films):
            return self
        return FoldedViewer(
            self.posterior, np.concatenate([self.seen, films]), np.append(self.likings, [liking] * len(films))
        )


@dataclass(frozen=True)
class HybridModel:
    """Everything that training learns. It names no user: anyone is folded in from their own ratings."""

    featurizer: FilmFeaturizer
    film_parameters: tuple[FilmParameters, ...]
    viewer_model: ViewerModel
    head: Head
    choice: ChoiceModel
    personal_variances: Floats  # Where training that continues from this model starts.

    @property
    def stars_per_odds(self) -> float:
        return self.choice.weight * float(self.viewer_model.scale.deviations[0]) / ODDS_PER_DEVIATION

    @cached_property
    def record(self) -> np.dtype[np.void]:
        """The type of a row of the films' records."""
        return self.records([]).dtype

    def records(self, films: Sequence[Film]) -> FilmRecords:
        """All that depends on the films alone."""
        film_features = self.featurizer.featurize(films)
        embeddings, counts = look_up(self.film_parameters, films, self.featurizer.labelled_themes(films, film_features))
        ratings = counts.sum(axis=1).astype(float)
        embeddings["effects"][:, 0] += review_effect(films, ratings)
        return film_records(
            **film_fields(self.viewer_model.scale, embeddings, film_features, counts),
            **self.choice.fields(embeddings, film_features, ratings),
            people=people(films),
            position=self.film_parameters[-1].places(films),
        )

    def fold_in(self, seen: FilmRecords, marks: Floats, codes: Ints) -> FoldedViewer:
        """A film that was only seen has NaN for its marks."""
        standard = self.viewer_model.scale.channels(marks)[:, 0]
        rated = slice(None) if np.isfinite(standard).all() else np.isfinite(standard)
        posterior = self.viewer_model.fold_in(seen[rated], marks[rated], codes[rated])
        return FoldedViewer(posterior, seen, liking(np.nan_to_num(standard, nan=UNRATED_STANDARD)))

    def estimate(self, viewer: FoldedViewer, films: FilmRecords, codes: Ints) -> tuple[Floats, Floats]:
        """The chance of each level (levels, films), and the expected criteria (films, criteria)."""
        scale = self.viewer_model.scale
        chances, channels = self.head.forward(self.viewer_model.inputs(viewer.posterior, films, codes))
        criteria = scale.means[1:] + scale.deviations[1:] * scale.standard_criteria(channels)
        return chances, np.clip(criteria, scale.lowest, scale.highest)

    def choice_lift(self, viewer: FoldedViewer, films: FilmRecords) -> Floats:
        """In stars: how much likelier this viewer is than the usual one to choose each film."""
        if not len(viewer.likings):
            return np.zeros(len(films), dtype=np.float32)
        lift = self.choice.lift(viewer.seen, viewer.likings, films)
        return np.asarray(self.stars_per_odds * films["personal_share"] * lift)

    def predict(self, known: RatingTable, asked: RatingTable) -> Predictions:
        """Answer the asked rows, folding each of their users in from their known rows."""
        scale, conditions = self.viewer_model.scale, self.viewer_model.contexts.conditions
        user = positions(asked.users, numbered(known.users))[asked.user]
        known = known.rows(np.isin(known.user, user))
        rated, marks, known_codes = dict(groups(known.user)), scale.marks_of(known), codes_of(known, conditions)
        seen, offered, codes = self.records(known.films), self.records(asked.films), codes_of(asked, conditions)
        chances, lift = np.zeros((len(asked), len(scale.levels))), np.zeros(len(asked))
        criteria = np.zeros((len(asked), len(scale.criteria)))
        for one, all_rows in groups(np.where(np.isin(user, known.user), user, -1)):
            own = rated.get(one, all_rows[:0])
            viewer = self.fold_in(seen[known.film[own]], marks[own], known_codes[own])
            for rows in (all_rows[at : at + BLOCK] for at in range(0, len(all_rows), BLOCK)):
                films = offered[asked.film[rows]]
                levels, criteria[rows] = self.estimate(viewer, films, codes[rows])
                chances[rows], lift[rows] = levels.T, self.choice_lift(viewer, films)
        rating = chances @ scale.levels
        score = rating + lift + self.stars_per_odds * offered["popularity"][asked.film]
        return Predictions(rating, score, dict(zip(scale.criteria, criteria.T, strict=True)), scale.levels, chances)
