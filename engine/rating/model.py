"""Matinee's own rating model, as it is served: numpy alone, and the same path for `predict` and for the bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.domain.film import Film, Floats
from engine.rating.choice import Choice, liking
from engine.rating.content import Palette, people
from engine.rating.contexts import codes_of
from engine.rating.demand import review_effect
from engine.rating.head import Head
from engine.rating.history import History, Ints, groups, numbered, positions
from engine.rating.layer import Layer, look_up
from engine.rating.opinion import Opinion, Opinions, film_fields
from engine.rating.prediction import Predictions
from engine.rating.sheet import Sheet, sheet_of

ODDS_PER_DEVIATION = 0.8  # How much the log odds of seeing and liking a film rise with its standardised rating.
UNRATED_STANDARD = -0.5  # A film that was seen but not rated counts as a mild liking.
BLOCK = 20_000  # Rows that pass through the network at once.


@dataclass(frozen=True, slots=True)
class Taste:
    """One viewer, folded in."""

    opinion: Opinion
    seen: Sheet
    likings: Floats

    def passing_over(self, films: Sheet, liking: float) -> "Taste":
        """The same viewer, having turned these films down unseen."""
        if not len(films):
            return self
        return Taste(self.opinion, np.concatenate([self.seen, films]), np.append(self.likings, [liking] * len(films)))


@dataclass(frozen=True)
class Network:
    """Everything that training learns. It names no user: anyone is folded in from their own ratings."""

    palette: Palette
    layers: tuple[Layer, ...]
    opinions: Opinions
    head: Head
    choice: Choice
    personal_variances: Floats  # Where training that continues from this model starts.

    @property
    def stars_per_odds(self) -> float:
        return float(self.opinions.scale.deviations[0]) / ODDS_PER_DEVIATION

    @cached_property
    def record(self) -> np.dtype[np.void]:
        """The type of a row of any sheet."""
        return self.sheet([]).dtype

    def sheet(self, films: Sequence[Film]) -> Sheet:
        """All that depends on the films alone."""
        traits, counts = look_up(self.layers, films)
        described, ratings = self.palette.describe(films), counts.sum(axis=1).astype(float)
        traits["effects"][:, 0] += review_effect(films, ratings)
        return sheet_of(
            **film_fields(self.opinions.scale, traits, described, counts),
            **self.choice.fields(traits, described, ratings),
            people=people(films),
            place=self.layers[-1].places(films),
            ratings=ratings,
        )

    def fold_in(self, seen: Sheet, marks: Floats, codes: Ints) -> Taste:
        """A film that was only seen has NaN for its marks."""
        standard = self.opinions.scale.channels(marks)[:, 0]
        rated = slice(None) if np.isfinite(standard).all() else np.isfinite(standard)
        opinion = self.opinions.fold_in(seen[rated], marks[rated], codes[rated])
        return Taste(opinion, seen, liking(np.nan_to_num(standard, nan=UNRATED_STANDARD)))

    def estimate(self, taste: Taste, films: Sheet, codes: Ints) -> tuple[Floats, Floats]:
        """The chance of each level (levels, films), and the expected criteria (films, criteria)."""
        scale = self.opinions.scale
        signals, channels = self.opinions.signals(taste.opinion, films, codes)
        criteria = scale.means[1:] + scale.deviations[1:] * scale.standard_criteria(channels)
        return self.head.chances(signals), np.clip(criteria, scale.lowest, scale.highest)

    def draw(self, taste: Taste, films: Sheet) -> Floats:
        """In stars: how much likelier this viewer is than the usual one to choose each film."""
        if not len(taste.likings):
            return np.zeros(len(films), dtype=np.float32)
        return self.stars_per_odds * self.choice.lift(taste.seen, taste.likings, films)

    def predict(self, known: History, asked: History) -> Predictions:
        """Answer the asked rows, folding each of their users in from their known rows."""
        scale, conditions = self.opinions.scale, self.opinions.contexts.conditions
        user = positions(asked.users, numbered(known.users))[asked.user]
        known = known.rows(np.isin(known.user, user))
        rated, marks, known_codes = dict(groups(known.user)), scale.marks_of(known), codes_of(known, conditions)
        seen, offered, codes = self.sheet(known.films), self.sheet(asked.films), codes_of(asked, conditions)
        chances, lift = np.zeros((len(asked), len(scale.levels))), np.zeros(len(asked))
        criteria = np.zeros((len(asked), len(scale.criteria)))
        for one, all_rows in groups(np.where(np.isin(user, known.user), user, -1)):
            own = rated.get(one, all_rows[:0])
            taste = self.fold_in(seen[known.film[own]], marks[own], known_codes[own])
            for rows in (all_rows[at : at + BLOCK] for at in range(0, len(all_rows), BLOCK)):
                films = offered[asked.film[rows]]
                levels, criteria[rows] = self.estimate(taste, films, codes[rows])
                chances[rows], lift[rows] = levels.T, self.draw(taste, films)
        rating = chances @ scale.levels
        score = rating + lift + self.stars_per_odds * offered["popularity"][asked.film]
        return Predictions(rating, score, dict(zip(scale.criteria, criteria.T, strict=True)), scale.levels, chances)
