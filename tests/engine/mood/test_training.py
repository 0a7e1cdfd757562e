import numpy as np
import pytest

from engine.errors import MatineeError
from engine.mood.examples import Example, assembled, from_goemotions, written
from engine.mood.features import features
from engine.mood.feelings import NAMES
from engine.mood.network import SHIPPED, MoodNetwork
from engine.mood.reader import TrainedReader
from engine.mood.training import MoodTrainingSettings, fit

EXAMPLES = [
    Example("rain again", ("sad",)),
    Example("sun again", ("cheerful",)),
    Example("bus again", ("neutral",)),
] * 8
SETTINGS = MoodTrainingSettings(units=8, sentence_epochs=60, token_epochs=60, rate=0.03, term_rate=0.3)


class VectorsOnly:
    def encode(self, texts):
        return np.full((len(texts), 384), 384**-0.5, dtype=np.float32)


class Letters(VectorsOnly):
    """Each word is a token, whose state says only what its first letter is."""

    def encode_tokens(self, texts):
        return [np.eye(384, dtype=np.float32)[[ord(word[0]) for word in text.split()]] for text in texts]


def fitted(examples=EXAMPLES):
    return fit(examples, features(Letters(), [example.text for example in examples]), SETTINGS)


def test_what_was_learnt_survives_saving(tmp_path):
    network = fitted()
    network.save(tmp_path / "weights")
    before, after = (
        TrainedReader(Letters(), n).read(["rain", "sun", "bus"])
        for n in (network, MoodNetwork.load(tmp_path / "weights"))
    )

    assert [mood.word for mood in after] == ["sad", "cheerful", ""]
    assert np.allclose([mood.emotions for mood in before], [mood.emotions for mood in after], atol=0.01)


def test_the_token_classifier_learns_by_itself():
    logits = fitted().tokens.pooled_logits(Letters().encode_tokens([example.text for example in EXAMPLES[:3]]))
    assert [NAMES[column] for column in logits.argmax(axis=1)] == ["sad", "cheerful", "neutral"]


def test_training_needs_token_states():
    with pytest.raises(MatineeError, match="token states"):
        fit(EXAMPLES, features(VectorsOnly(), [example.text for example in EXAMPLES]), SETTINGS)


def test_the_same_seed_gives_the_same_weights():
    assert np.array_equal(fitted().terms, fitted().terms)


def test_a_loss_that_is_not_a_number_stops_training():
    with pytest.raises(MatineeError, match="not a number"):
        fitted([Example("rain", ("sad",), float("nan"))])


def test_a_label_that_goemotions_lacks_is_named():
    with pytest.raises(MatineeError, match="'hangry'"):
        from_goemotions([("text", "joy|hangry")])


def test_our_sentences_have_known_feelings_and_no_gaps():
    ours = written()
    assert {feeling for example in ours + assembled(ours, 0) for feeling in example.feelings} <= set(NAMES)
    assert not any("{" in example.text for example in assembled(ours, 0))


def test_the_shipped_weights_are_small():
    assert SHIPPED.stat().st_size < 2_000_000
