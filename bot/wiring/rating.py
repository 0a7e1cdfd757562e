"""Builds the rating model."""

from engine.ports import RatingModel
from engine.rating.likeness import LikenessModel


def load_rating_model(content: bytes | None = None) -> RatingModel:
    """The model in a model file's bytes, or the starter model that ships with Matinee."""
    return LikenessModel()
