"""What a mood asks of a film, before anyone's choices are known."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files

import numpy as np

from engine.domain.film import Film, Floats
from engine.domain.mood import EMOTIONS, Aim, Mood
from engine.fingerprint.themes import COLUMN

USUAL_MINUTES = 110
LONGEST_MINUTES = 190
WORD_SHARE = 0.75
UNSPOKEN = 0.6  # A mood that was too unsure to be given a word moves the picks less.
GROWN_UP = 0.45  # Nothing is warmer than a cartoon for toddlers, but the mood is an adult's. Children are a wish.
FAINTEST = 0.35  # Every reading has a little of each emotion.

_TRAITS = (*COLUMN, "length")
_APPETITES = {
    (name, aim): np.array([entry.get(aim, entry["lift"]).get(trait, 0) for trait in _TRAITS], dtype=np.float32)
    for name, entry in tomllib.loads(
        files(__package__).joinpath("mood_weights.toml").read_text(encoding="utf-8")
    ).items()
    for aim in Aim
}


def traits(films: Sequence[Film], strengths: Floats) -> Floats:
    """(films, themes + 1): each theme's strength, then the length."""
    minutes = np.array([film.runtime_minutes or USUAL_MINUTES for film in films], dtype=np.float32)
    return np.column_stack([strengths, np.clip((minutes - USUAL_MINUTES) / (LONGEST_MINUTES - USUAL_MINUTES), -0.3, 1)])


def intensity(mood: Mood, aim: Aim) -> float:
    """From 0, for no feeling to speak of, to 1."""
    if (mood.word, aim) in _APPETITES:
        return 1.0
    felt = max(1 - mood.emotions[-1], abs(mood.valence))
    return float(np.clip((felt - FAINTEST) / 0.4, 0, 1)) * (1 if mood.word else UNSPOKEN)


def trait_weights(mood: Mood, aim: Aim) -> Floats:
    """A weight for each trait: mostly the word's own, if it has any, and otherwise a blend of the emotions'."""
    shares = np.array(mood.emotions[:-1], dtype=np.float32) ** 2  # Squared, so that traces do not blur the leader.
    shares[EMOTIONS.index("joy" if mood.valence > 0 else "sadness")] += 0.1 * abs(mood.valence)
    blend: Floats = shares @ np.array([_APPETITES[name, aim] for name in EMOTIONS[:-1]]) / max(shares.sum(), 1e-6)
    own = _APPETITES.get((mood.word, aim))
    weights = blend if own is None else WORD_SHARE * own + (1 - WORD_SHARE) * blend
    weights[COLUMN["for-children"]] -= GROWN_UP
    return weights
