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
RECIPE = MoodTrainingSettings(units=8, epochs=60, term_rate=0.3)


class Blank:
    def encode(self, texts):
        return np.zeros((len(texts), 384), dtype=np.float32)


def fitted(examples=EXAMPLES):
    return fit(examples, features(Blank(), [example.text for example in examples]), RECIPE)


def test_what_was_learnt_survives_saving(tmp_path):
    network = fitted()
    network.save(tmp_path / "weights")
    before, after = (
        TrainedReader(Blank(), n).read(["rain", "sun", "bus"])
        for n in (network, MoodNetwork.load(tmp_path / "weights"))
    )

    assert [mood.word for mood in after] == ["sad", "cheerful", ""]
    assert np.allclose([mood.emotions for mood in before], [mood.emotions for mood in after], atol=0.01)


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
    assert SHIPPED.stat().st_size < 2_500_000
