"""How someone feels, as the first paper's three vectors."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

EMOTIONS = ("joy", "liking", "anger", "sadness", "fear", "disgust", "surprise", "neutral")

# The 21 sub-classes of the DUTIR ontology.
FINE = (
    "happiness", "peace", "respect", "praise", "trust", "fondness", "wishing", "anger", "sorrow", "disappointment",
    "guilt", "longing", "panic", "dread", "shame", "vexation", "loathing", "reproach", "envy", "doubt", "surprise",
)  # fmt: skip


class Aim(StrEnum):
    """What a film should do with a low mood."""

    LIFT = "lift"
    MATCH = "match"


@dataclass(frozen=True, slots=True)
class Mood:
    """The default is no feeling at all."""

    valence: float = 0.0  # -1 to 1: the 2-class vector as one number.
    emotions: tuple[float, ...] = (0.0,) * (len(EMOTIONS) - 1) + (1.0,)  # Shares of 1, in the order of EMOTIONS.
    fine: tuple[float, ...] = (0.0,) * len(FINE)
    word: str = ""  # An everyday adjective such as "tired" or "cheerful". Empty when unsure: nothing is then said.

    @property
    def emotion(self) -> str:
        return EMOTIONS[self.emotions.index(max(self.emotions))]


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Association:
    """Someone chose a film while in a mood."""

    user: str
    film_id: str
    emotions: tuple[float, ...]  # In the order of EMOTIONS.
