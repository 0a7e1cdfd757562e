"""Moods as people see them: the choices for correcting a reading, and the JSON."""

from collections.abc import Mapping

import numpy as np

from engine.domain.mood import EMOTIONS, FINE, Mood
from engine.mood.feelings import NAMES, moods_from

# "Tired" and "bored" are milder than the rest, and must not steer the picks as far as "sad" does.
_STRENGTHS = {
    "cheerful": 0.9, "romantic": 0.9, "fine": 1.0, "tired": 0.7,
    "bored": 0.7, "stressed": 0.9, "annoyed": 0.9, "sad": 0.9,
}  # fmt: skip


def _mood_of(word: str, strength: float) -> Mood:
    shares = {word: strength, "neutral": 1 - strength}
    return moods_from(np.array([[shares.get(name, 0.0) for name in NAMES]]))[0]


CHOICES: Mapping[str, Mood] = {word: _mood_of(word, strength) for word, strength in _STRENGTHS.items()}


def mood_json(mood: Mood) -> dict[str, object]:
    return {
        "emotion": mood.emotion,
        "word": mood.word,
        "valence": round(mood.valence, 4),
        "emotions": {name: round(share, 8) for name, share in zip(EMOTIONS, mood.emotions, strict=True)},
        "fine": {name: round(share, 8) for name, share in zip(FINE, mood.fine, strict=True)},
    }


def describe(mood: Mood) -> str:
    """One line, such as `tired (sadness 81%, neutral 12%; valence -0.37)`."""
    leaders = sorted(zip(mood.emotions, EMOTIONS, strict=True), reverse=True)
    shares = ", ".join(f"{emotion} {share:.0%}" for share, emotion in leaders if share >= 0.1)
    return f"{mood.word or 'no clear mood'} ({shares}; valence {mood.valence:+z.2f})"
