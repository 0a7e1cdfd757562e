from random import Random
from zlib import crc32

import numpy as np
import pytest
import torch

from engine.errors import MatineeError
from engine.language.tagger import features
from engine.language.tagger.examples import Augmenter, labelled, real_turns, written
from engine.language.tagger.labels import KINDS, PURPOSES, Kind, Role
from engine.language.tagger.network import SHIPPED, Tagger
from engine.language.tagger.training import TaggerNetwork, TaggerSettings, train
from engine.language.tokens.message import Message
from engine.language.tokens.spelling import Speller
from tests.engine.language.corpus import TAGGED

SMALL = TaggerSettings(words=60, word_width=8, width=16, units=12, epochs=40, batch=8, rate=0.02, encoded_variants=0)
LINES = [
    f"find :: {lead} [{genre}|d{role}]"
    for lead, role in (("no", "-"), ("a", "+"))
    for genre in ("horror", "comedy", "western", "drama", "musical", "thriller")
]


class HashingEncoder:
    def encode_words(self, words):
        seeds = (crc32(word.encode()) for word in ("", *words, ""))
        return np.array([np.random.default_rng(seed).normal(size=384) for seed in seeds], np.float32) / 3


@pytest.fixture(scope="module")
def tagger():
    return train([labelled(line) for line in LINES], [], {}, HashingEncoder(), SMALL)


def inputs(text):
    message = Message(text, Speller())
    return message, np.zeros((len(message.words), len(features.NAME_CUES)), np.float32)


@pytest.mark.parametrize("encoder", [None, HashingEncoder()])
def test_it_learns_a_role_from_the_context_and_keeps_it_when_saved(tagger, tmp_path, encoder):
    tagger.save(tmp_path / "tagger.npz")
    loaded = Tagger.load(tmp_path / "tagger.npz")
    for text, role in (("no western", Role.REFUSED), ("a western", Role.WANTED)):
        tags = loaded.tag(*inputs(text), encoder)
        assert (tags.phrases(Kind.DESCRIPTION), tags.role(Kind.DESCRIPTION, 2, 3)) == ([(2, 3)], role)


def test_numpy_gives_what_torch_does(tagger):
    network = TaggerNetwork.of(tagger, SMALL).eval()
    message, cues = inputs("a comedy, but no Horror")
    arrays = (
        features.word_rows(message, tagger.rows),
        np.hstack([features.shapes(message), cues]),
        features.word_states(message, HashingEncoder()),
    )
    words, whole = (logits[0].detach() for logits in network(*(torch.tensor(array)[None] for array in arrays)))
    tags = tagger.tag(message, cues, HashingEncoder())
    assert tags.kinds == pytest.approx(words[:, : len(KINDS)].softmax(-1).numpy(), abs=1e-4)
    assert list(tags.flags.values()) == pytest.approx(whole[len(PURPOSES) :].sigmoid().numpy(), abs=1e-4)


def test_training_on_from_some_weights_learns_the_new_messages(tagger):
    lines = [*LINES, *(line.replace("no [", "a a [") for line in LINES)]
    mended = tagger
    for _ in range(2):  # Each time it goes halfway.
        mended = train([labelled(line) for line in lines], [], {}, HashingEncoder(), SMALL, start=mended)
    assert mended.rows == tagger.rows
    assert mended.tag(*inputs("a a western")).role(Kind.DESCRIPTION, 3, 4) is Role.REFUSED


def test_recombining_messages_keeps_their_roles():
    messages = [labelled(line) for line in LINES]
    augmenter = Augmenter(messages, {Kind.DESCRIPTION: ["about owls"]}, Random(0))
    varied = [augmenter.varied(messages[0]) for _ in range(50)]
    assert {message.pieces[1].roles for message in varied} == {(Role.REFUSED,)}
    assert "no about owls" in {message.text for message in varied}


@pytest.mark.parametrize("line", ["find :: [x|d>]", "find :: [x|z+]", "find ask :: x", "find sadly :: x", "find x"])
def test_a_badly_marked_line_is_named(line):
    with pytest.raises(MatineeError, match="x"):
        labelled(line)


@pytest.mark.parametrize("data", [b"", b"text,slots", b'{"text": "hi"}', b"[1]"])
def test_a_file_that_holds_no_real_turns_is_refused(data):
    with pytest.raises(MatineeError, match="turns"):
        real_turns(data, "turns.jsonl")


def test_the_weights_are_small():
    assert SHIPPED.stat().st_size < 3_000_000


def test_no_longer_held_back_message_is_trained_on():
    held_back = {message.text for message in written([TAGGED])}
    assert not {message.text for message in written() if len(message.text.split()) > 5} & held_back
