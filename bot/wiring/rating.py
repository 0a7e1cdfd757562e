"""Builds the rating model."""

from engine.ports import RatingModel
from engine.rating.model_file import served, starter_model, unpack_model


def load_rating_model(content: bytes | None = None) -> RatingModel:
    """The model in a model file's bytes, or the starter model that ships with Matinee."""
    return starter_model() if content is None else served(unpack_model(content, "the stored model").model)
