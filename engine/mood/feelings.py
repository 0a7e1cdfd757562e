"""The everyday feelings that a reader tells apart, and how shares of them become the paper's three vectors."""

from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.domain.mood import EMOTIONS, FINE, Mood


@dataclass(frozen=True, slots=True)
class Feeling:
    name: str
    emotion: str  # Of EMOTIONS.
    fine: str  # Of FINE, or empty.
    valence: float
    spoken: bool = True  # False for an attitude to something: "You sound approving" would be no reading of a mood.


FEELINGS = (
    Feeling("cheerful", "joy", "happiness", 0.9),
    Feeling("amused", "joy", "happiness", 0.7),
    Feeling("excited", "joy", "happiness", 0.9),
    Feeling("relaxed", "joy", "peace", 0.6),
    Feeling("proud", "joy", "praise", 0.8),
    Feeling("hopeful", "joy", "wishing", 0.5),
    Feeling("admiring", "liking", "praise", 0.7, spoken=False),
    Feeling("grateful", "liking", "respect", 0.6, spoken=False),
    Feeling("approving", "liking", "trust", 0.3, spoken=False),
    Feeling("fond", "liking", "fondness", 0.7, spoken=False),
    Feeling("romantic", "liking", "fondness", 0.8),
    Feeling("wishful", "liking", "wishing", 0.2, spoken=False),
    Feeling("angry", "anger", "anger", -0.9),
    Feeling("annoyed", "anger", "vexation", -0.6),
    Feeling("disapproving", "anger", "reproach", -0.4, spoken=False),
    Feeling("envious", "anger", "envy", -0.4),
    Feeling("sad", "sadness", "sorrow", -0.9),
    Feeling("disappointed", "sadness", "disappointment", -0.6),
    Feeling("guilty", "sadness", "guilt", -0.5, spoken=False),
    Feeling("embarrassed", "sadness", "shame", -0.5),
    Feeling("lonely", "sadness", "longing", -0.7),
    Feeling("nostalgic", "sadness", "longing", -0.1),
    Feeling("tired", "sadness", "vexation", -0.4),
    Feeling("bored", "sadness", "vexation", -0.3),
    Feeling("scared", "fear", "dread", -0.8),
    Feeling("worried", "fear", "panic", -0.6),
    Feeling("stressed", "fear", "panic", -0.7),
    Feeling("disgusted", "disgust", "loathing", -0.8),
    Feeling("surprised", "surprise", "surprise", 0.1),
    Feeling("curious", "surprise", "surprise", 0.0, spoken=False),
    Feeling("puzzled", "surprise", "doubt", -0.1, spoken=False),
    Feeling("fine", "neutral", "", 0.0),  # Said in so many words, unlike "neutral".
    Feeling("neutral", "neutral", "", 0.0, spoken=False),
)
NAMES = tuple(feeling.name for feeling in FEELINGS)
COLUMN = {name: column for column, name in enumerate(NAMES)}

TO_EMOTIONS = np.array([[feeling.emotion == emotion for emotion in EMOTIONS] for feeling in FEELINGS], dtype=float)
_TO_FINE = np.array([[feeling.fine == fine for fine in FINE] for feeling in FEELINGS], dtype=float)
_VALENCES = np.array([feeling.valence for feeling in FEELINGS])
# A word is backed by the feelings that it would not contradict: "tired" is no mistake if the truth is "stressed".
_POLARITIES = np.where(np.abs(_VALENCES) > 0.2, np.sign(_VALENCES), np.arange(len(FEELINGS)) + 2)
_AGREES = np.equal.outer(_POLARITIES, _POLARITIES) & np.array([feeling.spoken for feeling in FEELINGS])

MIN_POLARITY_SHARE = 0.6
MIN_WORD_SHARE = 0.3


def moods_from(shares: Floats) -> list[Mood]:
    """A mood for each row of `shares`, (texts, feelings), whose rows add up to 1."""
    emotions = shares @ TO_EMOTIONS
    # The word comes from the leading emotion, so that the two never disagree.
    leaders = (shares * TO_EMOTIONS.T[emotions.argmax(axis=1)]).argmax(axis=1)
    sure = ((shares * _AGREES[leaders]).sum(axis=1) >= MIN_POLARITY_SHARE) & (
        shares[np.arange(len(shares)), leaders] >= MIN_WORD_SHARE
    )
    words = [NAMES[top] if said and FEELINGS[top].spoken else "" for top, said in zip(leaders, sure, strict=True)]
    valences = (shares @ _VALENCES).tolist()
    rows = zip(valences, emotions.tolist(), (shares @ _TO_FINE).tolist(), words, strict=True)
    return [Mood(valence, tuple(seven), tuple(fine), word) for valence, seven, fine, word in rows]
