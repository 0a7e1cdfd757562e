"""How much real wording the parser gets wholly right, and how fast."""

import time
from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate
from statistics import fmean, quantiles

from benchmarks.figure import SHARED, Figure
from bot.services.models import build_encoder, build_mood_reader
from bot.settings import Settings
from engine.language.names.vocabulary import Vocabulary
from engine.language.parse import parse, tagged
from engine.language.roles import role_of
from engine.language.tagger.examples import written
from engine.language.tagger.labels import ROLES_OF
from engine.language.tokens.message import Message
from engine.ports import WordEncoder
from tests.engine.language.corpus import HELD_BACK, NOW, TAGGED, examples, is_reversed, share_right
from tests.support.london import london_vocabulary

LONGEST_MESSAGE = 4096
REPEATED = ("a ", "8,", "at 8 ", "no horror or ", "kids 4 and 9 ", "near ", "wicked ", "😭🎉")


def run() -> list[Figure]:
    if not SHARED.is_dir():
        return []
    encoder, plain = build_encoder(Settings()), london_vocabulary(SHARED)
    vocabulary = replace(plain, encoder=encoder if isinstance(encoder, WordEncoder) else None)
    rows = [row for name in HELD_BACK for row in examples(name)]
    right, with_mood = share_right(rows, vocabulary), share_right(rows, vocabulary, build_mood_reader(encoder))
    ours = f"{right:.1%}; {with_mood:.1%} with their mood; {share_right(rows, plain):.1%} with no encoder"
    turned = sum(is_reversed(row, parse(row.text, NOW, vocabulary)) for row in rows) / len(rows)
    texts = [row.text for row in rows]
    usual = quantiles([_milliseconds(text, vocabulary) for text in texts], n=20)[-1]
    longest = [text[:LONGEST_MESSAGE] for text in (" ".join(texts), *(unit * LONGEST_MESSAGE for unit in REPEATED))]
    worst = max(_milliseconds(text, vocabulary) for text in longest)
    return [
        Figure(f"Requests wholly right, not trained on ({len(rows):,})", ours, target="90%", met=right >= 0.9),
        Figure("Of them, with a meaning reversed", f"{turned:.1%}", target="1%", met=turned < 0.01),
        Figure("The tagger alone, on harder messages", _tagger_alone(vocabulary)),
        Figure("Read a message, at p95", f"{usual:.1f} ms", target="10 ms", met=usual < 10),
        Figure("Read 4,096 characters, at worst", f"{worst:.1f} ms", target="50 ms", met=worst < 50),
    ]


def _tagger_alone(vocabulary: Vocabulary) -> str:
    """The share of messages with the right purpose, and of marked phrases with the right role."""
    purposes, roles = [], []
    for labelled in written([TAGGED]):
        message = tagged(Message(labelled.text, vocabulary.speller), vocabulary)
        purposes.append(message.tags.purpose in labelled.purposes)
        starts = [start for start, _ in message.spans[:-1]]
        ends = accumulate(len(piece.text) for piece in labelled.pieces)
        for piece, end in zip(labelled.pieces, ends, strict=True):
            if len(ROLES_OF[piece.kind]) > 1:
                first, last = (bisect_left(starts, at, 1) for at in (end - len(piece.text), end))
                roles.append(role_of(message, piece.kind, first, last) in piece.roles)
    return f"{fmean(purposes):.1%} of {len(purposes)} purposes; {fmean(roles):.1%} of {len(roles)} roles"


def _milliseconds(text: str, vocabulary: Vocabulary) -> float:
    runs = []
    for _ in range(3):
        started = time.process_time()
        parse(text, NOW, vocabulary)
        runs.append(time.process_time() - started)
    return 1000 * min(runs)
