import shutil

import huggingface_hub
import numpy as np

from providers.encoder import NETWORK, REPOSITORY, REVISION, VOCABULARY, load_encoder

TEXTS = ["A shark terrorises a beach town.", "Swimmers are attacked by a great white.", "A tax return is filed."]


def unreachable(*_, **__):
    raise OSError("no network")


def test_texts_of_like_meaning_get_near_unit_vectors(encoder):
    shark, swimmers, tax = vectors = encoder.encode(TEXTS)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert shark @ swimmers > shark @ tax + 0.3


def test_a_vector_does_not_depend_on_its_batch(encoder):
    assert np.array_equal(encoder.encode(TEXTS)[2], encoder.encode(TEXTS[2:])[0])


def test_the_mean_of_the_token_states_points_along_the_vector(encoder):
    means = np.array([states.mean(axis=0) for states in encoder.encode_tokens(TEXTS)])
    assert np.allclose(means / np.linalg.norm(means, axis=1, keepdims=True), encoder.encode(TEXTS), atol=1e-6)


def test_empty_huge_and_broken_texts_are_encoded(encoder):
    assert encoder.encode([]).shape == (0, 384)
    assert np.isfinite(encoder.encode(["", "word " * 100_000, "half an emoji \ud83d"])).all()


def test_a_cached_encoder_needs_no_network(encoder, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    assert load_encoder() is not None


def test_only_the_pinned_revision_is_read_or_fetched(tmp_path, monkeypatch):
    other = tmp_path / f"models--{REPOSITORY.replace('/', '--')}" / "snapshots" / "another" / NETWORK
    other.parent.mkdir(parents=True)
    other.touch()
    asked = []
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, revision=None: asked.append(revision) or "")
    load_encoder()
    assert asked == [REVISION, REVISION]


def test_reads_a_folder_that_holds_the_two_files(encoder, tmp_path):
    for name in (NETWORK, VOCABULARY):
        shutil.copy(huggingface_hub.try_to_load_from_cache(REPOSITORY, name, revision=REVISION), tmp_path)
    assert np.array_equal(load_encoder(tmp_path).encode(TEXTS), encoder.encode(TEXTS))


def test_without_the_files_there_is_no_encoder_and_a_warning(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    assert load_encoder() is None
    assert load_encoder(tmp_path) is None
    assert str(tmp_path) in caplog.text
