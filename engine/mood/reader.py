"""The trained reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.domain.mood import Mood
from engine.mood.features import features
from engine.mood.feelings import moods_from
from engine.mood.network import MoodNetwork
from engine.mood.text import tidy
from engine.ports import Encoder

TEXTS_AT_ONCE = 256  # Their token states are held together, up to 400 kB a text.


@dataclass(frozen=True, slots=True)
class TrainedReader:
    encoder: Encoder
    network: MoodNetwork = field(default_factory=MoodNetwork.load)

    def read(self, texts: Sequence[str]) -> list[Mood]:
        tidied = [tidy(text) for text in texts]
        readable = [text for text in dict.fromkeys(tidied) if text]
        moods: dict[str, Mood] = {}
        for start in range(0, len(readable), TEXTS_AT_ONCE):
            batch = readable[start : start + TEXTS_AT_ONCE]
            moods.update(zip(batch, moods_from(self.network.shares(features(self.encoder, batch))), strict=True))
        return [moods.get(text, Mood()) for text in tidied]
