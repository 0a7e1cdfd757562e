from dataclasses import fields, make_dataclass, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import archive
from engine.errors import MatineeError
from engine.rating import model_file
from engine.rating.model_file import SavedModel, pack_model, pack_ratings, unpack_model, unpack_ratings
from tests.support.ratings import split, trained_model


def test_a_reloaded_model_and_history_give_the_same_scores():
    known, asked = split()
    model = unpack_model(pack_model(SavedModel(trained_model())), "model").model

    reloaded = model.predict(unpack_ratings(pack_ratings(known), "ratings"), asked)

    assert np.array_equal(reloaded.score, trained_model().predict(known, asked).score)


@settings(max_examples=60)
@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255), st.booleans())
def test_damage_is_reported_or_harmless(where, flip, cut):
    whole = pack_model(SavedModel(trained_model()))
    at = int(where * len(whole))
    damaged = whole[:at] + (b"" if cut else bytes([whole[at] ^ flip]) + whole[at + 1 :])

    try:
        saved = unpack_model(damaged, "model.npz")
    except MatineeError as error:
        assert str(error).startswith("model.npz ")
    else:
        assert pack_model(saved) == whole


def test_another_format_version_is_named(monkeypatch):
    content = pack_model(SavedModel(trained_model()))
    monkeypatch.setattr(archive, "FORMAT_VERSION", 99)

    with pytest.raises(MatineeError, match="format version 1, not 99"):
        unpack_model(content, "model.npz")


def test_weights_that_do_not_fit_together_are_refused():
    network = trained_model()
    for bias in (network.head.bias[:-1], network.head.bias * np.nan):
        with pytest.raises(MatineeError, match="damaged"):
            unpack_model(pack_model(SavedModel(replace(network, head=replace(network.head, bias=bias)))), "model.npz")


def test_a_file_cannot_name_a_class_of_its_own():
    with pytest.raises(MatineeError, match="damaged"):
        unpack_model(archive.pack({"model": {"class": "Popen", "parts": {}}, "forgotten": None}), "model.npz")


def test_the_file_does_not_depend_on_the_names_of_classes_or_fields(monkeypatch):
    network = trained_model()
    content = pack_model(SavedModel(network))
    renamed = make_dataclass("Renamed", [f"field_{at}" for at in range(len(fields(network.head)))])
    monkeypatch.setitem(model_file._STORED_RECORDS, renamed, model_file._STORED_RECORDS[type(network.head)])
    assert (
        pack_model(
            SavedModel(
                replace(network, head=renamed(*(getattr(network.head, field.name) for field in fields(network.head))))
            )
        )
        == content
    )
