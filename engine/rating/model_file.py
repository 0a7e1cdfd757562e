"""A model and its ratings as bytes. Only the records listed here can be rebuilt, so a file cannot run code."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.archive import pack, unpacked
from engine.domain.film import Film
from engine.domain.people import Viewer, Viewing
from engine.identity.catalogue import pack_films, unpack_films
from engine.ports import RatingModel
from engine.rating.choice import PERSONAL_SHARES, WEIGHT, ChoiceModel
from engine.rating.content import FilmFeaturizer, ThemeFeaturizer, TokenFeaturizer
from engine.rating.contexts import ContextEffects
from engine.rating.film_parameters import FilmEmbedding, FilmParameters
from engine.rating.head import CriteriaNetwork, Head
from engine.rating.model import HybridModel
from engine.rating.paper.model import PaperModel, Tower
from engine.rating.rater import ServedHybrid
from engine.rating.scale import Scale, StarScale
from engine.rating.table import RatingTable
from engine.rating.viewer import ViewerModel

DATA = Path(__file__).parent / "data"
MODEL_FILE = "model.npz"
RATINGS_FILE = "ratings.npz"  # The ratings from which `predict` folds users in, and the films that they name.

Model = HybridModel | PaperModel

# The file format. Its names are fixed, whatever the code calls things: each record's name in a file, its class,
# and the stored names of that class's fields, in the order in which the class declares them.
_RECORDS: dict[str, tuple[type, str]] = {
    "Network": (HybridModel, "palette layers opinions head choice personal_variances"),
    "Palette": (
        FilmFeaturizer,
        "genres genre_centre year_centre vector_centre genre_themes themes periods fingerprint",
    ),
    "ThemeFeaturizer": (ThemeFeaturizer, "themes centre weights components labelled_centre"),
    "Layer": (FilmParameters, "ids counts vocabulary traits"),
    "Vocabulary": (TokenFeaturizer, "keys kinds values vector_centre year_centre length_centre"),
    "Trait": (FilmEmbedding, "known weights centre"),
    "Opinions": (ViewerModel, "scale contexts spread attends"),
    "Scale": (Scale, "levels shares criteria means deviations echoes importance lowest highest"),
    "Contexts": (ContextEffects, "conditions effects pairs pair_effects"),
    "Head": (Head, "hidden hidden_bias output direct bias networks"),
    "CriteriaNetwork": (CriteriaNetwork, "from_signals from_features first_bias to_criteria second second_bias output"),
    "Choice": (ChoiceModel, "genres usual_description usual_audience cold warm weight personal_shares"),
    "PaperModel": (
        PaperModel,
        "variant users items conditions criteria towers means deviations aggregator floor stars error",
    ),
    "Tower": (Tower, "split_on users items layers"),
    "Stars": (StarScale, "at_zero per_point"),
}
# A model's only mappings are its films' embeddings: each one's name in a file, and its key in the code.
_EMBEDDINGS = {
    "appeal": "implicit_slopes",
    "audience": "audience",
    "circles": "implicit_factors",
    "company": "rater_statistics",
    "effects": "effects",
    "factors": "factors",
    "freshness": "freshness",
    "own_effects": "own_effects",
    "reach": "viewing_weights",
    "trend": "trend",
}
_STORED_RECORDS = {kind: (name, stored.split()) for name, (kind, stored) in _RECORDS.items()}
_STORED_EMBEDDINGS = {key: stored for stored, key in _EMBEDDINGS.items()}


@dataclass(frozen=True, slots=True)
class SavedModel:
    model: Model
    # For a model that learnt from the bot's users: a mark of who had been forgotten by then.
    forgotten: str | None = None


def served(model: Model) -> RatingModel:
    """The bot ranks by today's weights, which its other terms are sized for, whenever the model was trained."""
    if not isinstance(model, HybridModel):
        return model
    return ServedHybrid(replace(model, choice=replace(model.choice, weight=WEIGHT, personal_shares=PERSONAL_SHARES)))


def load_starter() -> HybridModel:
    with unpacked((DATA / MODEL_FILE).read_bytes(), "the starter model") as stored:
        model = _rebuilt(stored["model"], stored)
    assert isinstance(model, HybridModel)
    return model


def starter_model() -> RatingModel:
    """The model that ships with Matinee, trained on open ratings."""
    return served(load_starter())


def pack_model(saved: SavedModel) -> bytes:
    arrays: dict[str, Any] = {}
    return pack({"model": _flattened(saved.model, arrays), "forgotten": saved.forgotten, **arrays})


def unpack_model(content: bytes, name: str) -> SavedModel:
    with unpacked(content, name) as stored:
        model = _rebuilt(stored["model"], stored)
        # One trial rating shows now, and not in somebody's chat, that the parts fit together.
        film = Film("", "")
        trial = served(model).prepare([film]).rate(Viewer(viewings=(Viewing(film, 4),)), {})
        if not np.isfinite([trial.stars, *trial.terms.values()]).all():
            raise ValueError("the weights are not finite")
        return SavedModel(model, stored["forgotten"])


def pack_ratings(table: RatingTable) -> bytes:
    return pack(
        {
            "films": np.frombuffer(pack_films(table.films), dtype=np.uint8),
            "overviews": [film.overview for film in table.films],
            "users": table.users,
            "criteria": table.criteria,
            "conditions": table.conditions,
            "user": table.user,
            "film": table.film,
            "marks": table.marks,
            "context": table.context,
            "at": table.at,
        }
    )


def unpack_ratings(content: bytes, name: str) -> RatingTable:
    with unpacked(content, name) as stored:
        described = zip(unpack_films(stored["films"].tobytes(), name), stored["overviews"], strict=True)
        return RatingTable(
            tuple(stored["users"]),
            tuple(replace(film, overview=overview) if overview else film for film, overview in described),
            tuple(stored["criteria"]),
            tuple((context, value) for context, value in stored["conditions"]),
            *(stored[column] for column in ("user", "film", "marks", "context", "at")),
        )


def _flattened(value: Any, arrays: dict[str, Any]) -> Any:
    """A JSON tree of the value, whose arrays are moved to `arrays`."""
    if isinstance(value, np.ndarray):
        arrays[name := str(len(arrays))] = value
        return {"array": name}
    if type(value) in _STORED_RECORDS:
        name, stored = _STORED_RECORDS[type(value)]
        parts = [_flattened(getattr(value, field.name), arrays) for field in fields(value)]
        return {"class": name, "parts": dict(zip(stored, parts, strict=True))}
    if isinstance(value, Mapping):
        return {"parts": {_STORED_EMBEDDINGS[key]: _flattened(part, arrays) for key, part in value.items()}}
    return [_flattened(part, arrays) for part in value] if isinstance(value, tuple) else value


def _rebuilt(tree: Any, arrays: Mapping[str, Any]) -> Any:
    if isinstance(tree, list):
        return tuple(_rebuilt(part, arrays) for part in tree)
    if not isinstance(tree, dict):
        return tree
    if "array" in tree:
        return arrays[tree["array"]]
    parts = {key: _rebuilt(part, arrays) for key, part in tree["parts"].items()}
    if "class" not in tree:
        return {_EMBEDDINGS[name]: part for name, part in parts.items()}
    kind, stored = _RECORDS[tree["class"]]
    return kind(*(parts[name] for name in stored.split()[: len(parts)]))  # Later fields have defaults.
