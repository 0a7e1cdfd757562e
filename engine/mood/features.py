"""What the trained reader sees of a text: its meaning, its emotional words, VADER's view and its exact terms."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.domain.film import Floats
from engine.mood.feelings import FEELINGS, TO_EMOTIONS
from engine.mood.lexicon import count_feelings, negated
from engine.mood.text import EMOJI, tokens
from engine.mood.vader import sentiment
from engine.ports import Encoder, TokenEncoder

# The encoder's time grows with the tokens, so it gets the start and the end of a long text, where feelings are
# mostly told. The word list and the terms still cover all of it.
HEAD_PIECES, TAIL_PIECES = 64, 32
_PIECE = re.compile(r"[A-Za-z]{1,7}|\S")  # About one token.
STEM_LETTERS = 5
CUES = 2 * len(FEELINGS) + TO_EMOTIONS.shape[1] + 4


@dataclass(frozen=True, slots=True)
class Features:
    vectors: Floats  # (texts, 384)
    cues: Floats  # (texts, CUES)
    terms: Sequence[set[str]]
    states: Sequence[Floats] | None  # (tokens, 384) for each text, if the encoder gives them.


def features(encoder: Encoder, texts: Sequence[str]) -> Features:
    """`texts` have been through `tidy`."""
    words = [tokens(text) for text in texts]
    shortened = [_for_encoder(text) for text in texts]
    states = encoder.encode_tokens(shortened) if isinstance(encoder, TokenEncoder) else None
    return Features(
        encoder.encode(shortened) if states is None else np.array([_sentence_vector(each) for each in states]),
        np.array([_cues(*pair) for pair in zip(texts, words, strict=True)], dtype=np.float32).reshape(-1, CUES),
        [_terms(each) for each in words],
        states,
    )


def _sentence_vector(states: Floats) -> Floats:
    """What `encode` would give, without running the encoder again."""
    mean: Floats = states.mean(axis=0, dtype=np.float32)
    return mean / float(np.linalg.norm(mean))


def _for_encoder(text: str) -> str:
    """The encoder knows no emoji, so it gets their names."""
    text = EMOJI.sub(lambda emoji: f"({unicodedata.name(emoji[0], '')})", text)
    starts = [piece.start() for piece in _PIECE.finditer(text)]
    if len(starts) <= HEAD_PIECES + TAIL_PIECES:
        return text
    return f"{text[: starts[HEAD_PIECES]]} {text[starts[-TAIL_PIECES] :]}"


def _cues(text: str, words: Sequence[str]) -> Floats:
    named, denied = count_feelings(words)
    counts = np.concatenate([named, denied, named @ TO_EMOTIONS])
    return np.concatenate([np.sqrt(np.minimum(counts, 4)), sentiment(text), [1 / (1 + len(words)) ** 0.5]])


def _terms(words: Sequence[str]) -> set[str]:
    """Words (marked if negated), their stems, and pairs of words."""
    marked = [f"~{word}" if denied else word for word, denied in zip(words, negated(words), strict=True)]
    stems = (f"{word[:STEM_LETTERS]}-" for word in marked if len(word) >= STEM_LETTERS)
    return {*marked, *stems, *map(" ".join, pairwise(["^", *words, "$"]))}
