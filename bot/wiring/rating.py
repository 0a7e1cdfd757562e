"""Builds the rating model."""

from engine.ports import RatingModel
from engine.rating.catalogue import DATA
from engine.rating.model import Network
from engine.rating.model_file import MODEL_FILE, served, unpack_model


def load_rating_model(content: bytes | None = None) -> RatingModel:
    """The model in a model file's bytes, or the starter model that ships with Matinee."""
    return served(load_starter() if content is None else unpack_model(content, "the stored model").model)


def load_starter() -> Network:
    model = unpack_model((DATA / MODEL_FILE).read_bytes(), "the starter model").model
    assert isinstance(model, Network)
    return model
