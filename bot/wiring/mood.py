"""Builds the sentence encoder and the mood reader."""

from bot.settings import Settings
from engine.mood.counting import CountingReader
from engine.mood.reader import TrainedReader
from engine.ports import Encoder, MoodReader
from providers.encoder import load_encoder


def build_encoder(settings: Settings) -> Encoder | None:
    if not settings.encoder:
        return None
    return load_encoder(settings.encoder_folder, threads=settings.encoder_threads)


def build_mood_reader(encoder: Encoder | None) -> MoodReader:
    return TrainedReader(encoder) if encoder else CountingReader()
