"""A model as bytes. Only the records listed here can be rebuilt, so a file cannot run code."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from engine.archive import pack, unpacked
from engine.domain.film import Film
from engine.domain.people import Viewer, Viewing
from engine.ports import RatingModel
from engine.rating.choice import Choice
from engine.rating.content import Palette, Vocabulary
from engine.rating.contexts import Contexts
from engine.rating.head import Head
from engine.rating.layer import Layer, Trait
from engine.rating.model import Network
from engine.rating.opinion import Opinions
from engine.rating.paper.model import PaperModel, Tower
from engine.rating.rater import ServedNetwork
from engine.rating.scale import Scale, Stars

DATA = Path(__file__).parent / "data"
MODEL_FILE = "model.npz"

Model = Network | PaperModel

# The file format. Its names are fixed, whatever the code calls things: each record's name in a file, its class,
# and the stored names of that class's fields, in the order in which the class declares them.
_RECORDS: dict[str, tuple[type, str]] = {
    "Network": (Network, "palette layers opinions head choice personal_variances"),
    "Palette": (Palette, "genres genre_centre year_centre vector_centre genre_themes themes"),
    "Layer": (Layer, "ids counts vocabulary traits"),
    "Vocabulary": (Vocabulary, "keys kinds values vector_centre year_centre length_centre"),
    "Trait": (Trait, "known weights centre"),
    "Opinions": (Opinions, "scale contexts spread"),
    "Scale": (Scale, "levels shares criteria means deviations echoes importance lowest highest"),
    "Contexts": (Contexts, "conditions effects pairs pair_effects"),
    "Head": (Head, "hidden hidden_bias output direct bias"),
    "Choice": (Choice, "genres usual_description usual_audience cold warm"),
    "PaperModel": (
        PaperModel,
        "variant users items conditions criteria towers means deviations aggregator floor stars error",
    ),
    "Tower": (Tower, "split_on users items layers"),
    "Stars": (Stars, "at_zero per_point"),
}
# A model's only mappings are its layers' traits: each one's name in a file, and its key in the code.
_TRAITS = {
    "appeal": "appeal",
    "audience": "audience",
    "circles": "circles",
    "company": "company",
    "effects": "effects",
    "factors": "factors",
    "freshness": "freshness",
    "reach": "reach",
    "trend": "trend",
}
_STORED_RECORDS = {kind: (name, stored.split()) for name, (kind, stored) in _RECORDS.items()}
_STORED_TRAITS = {key: stored for stored, key in _TRAITS.items()}


@dataclass(frozen=True, slots=True)
class Saved:
    model: Model
    # For a model that learnt from the bot's users: a mark of who had been forgotten by then.
    forgotten: str | None = None


def served(model: Model) -> RatingModel:
    return ServedNetwork(model) if isinstance(model, Network) else model


def load_starter() -> Network:
    model = unpack_model((DATA / MODEL_FILE).read_bytes(), "the starter model").model
    assert isinstance(model, Network)
    return model


def starter_model() -> RatingModel:
    """The model that ships with Matinee, trained on MovieTweetings."""
    return served(load_starter())


def pack_model(saved: Saved) -> bytes:
    arrays: dict[str, Any] = {}
    return pack({"model": _flattened(saved.model, arrays), "forgotten": saved.forgotten, **arrays})


def unpack_model(content: bytes, name: str) -> Saved:
    with unpacked(content, name) as stored:
        model = _rebuilt(stored["model"], stored)
        # One trial rating shows now, and not in somebody's chat, that the parts fit together.
        film = Film("", "")
        trial = served(model).prepare([film]).rate(Viewer(viewings=(Viewing(film, 4),)), {})
        if not np.isfinite([trial.stars, *trial.terms.values()]).all():
            raise ValueError("the weights are not finite")
        return Saved(model, stored["forgotten"])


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
        return {"parts": {_STORED_TRAITS[key]: _flattened(part, arrays) for key, part in value.items()}}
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
        return {_TRAITS[name]: part for name, part in parts.items()}
    kind, stored = _RECORDS[tree["class"]]
    return kind(*(parts[name] for name in stored.split()))
