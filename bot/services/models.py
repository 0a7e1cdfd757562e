"""The sentence encoder, the mood reader and the rating model, from the settings and the store."""

from bot.settings import Settings
from engine.mood.counting import CountingReader
from engine.mood.reader import TrainedReader
from engine.ports import Encoder, MoodReader, RatingModel
from engine.rating.model_file import served, starter_model, unpack_model
from providers.encoder import load_encoder


def build_encoder(settings: Settings) -> Encoder | None:
    if not settings.encoder:
        return None
    return load_encoder(settings.encoder_folder, threads=settings.encoder_threads)


def build_mood_reader(encoder: Encoder | None) -> MoodReader:
    return TrainedReader(encoder) if encoder else CountingReader()


def load_rating_model(content: bytes | None = None) -> RatingModel:
    """The model in a model file's bytes, or the starter model that ships with Matinee."""
    return starter_model() if content is None else served(unpack_model(content, "the stored model").model)
