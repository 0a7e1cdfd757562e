"""What the tagger is told about each word, the same way in training and in use."""

import re
from collections.abc import Mapping
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Floats
from engine.language.tokens.english import is_common, is_english
from engine.language.tokens.message import Message
from engine.mood.vader import valence
from engine.ports import WordEncoder
from engine.text.negations import NEGATIONS

SUFFIXES = 1024  # Buckets for a word's last three letters.
SHAPES = 10
NAME_CUES = SHOWING, CATALOGUE, PERSON, CINEMA, PLACE = range(5)  # The words spell such a name, perhaps by chance.
MOST_WORDS_ENCODED = 100  # The encoder would double the time that a longer message takes.
_LAST_DAY_OF_A_MONTH = 31


def word_key(word: str) -> str:
    """Figures that the tagger need not tell apart share an entry."""
    if not word[0].isdigit() or (word.isdecimal() and len(word) < 3 and int(word) <= _LAST_DAY_OF_A_MONTH):
        return word
    return re.sub(r"\d", "5", re.sub(r"^\d\d?[:.](?=\d\d$)", "5:", word))


def word_rows(message: Message, rows: Mapping[str, int]) -> NDArray[np.int64]:
    """(words, 2): each word's row, which is 0 if it is unknown, and its suffix's."""
    keys = map(word_key, message.words)
    return np.array([(rows.get(key, 0), crc32(key[-3:].encode(errors="ignore")) % SUFFIXES) for key in keys])


def shapes(message: Message) -> Floats:
    """(words, SHAPES): its letter case, sentiment and rarity."""
    rows = []
    for index, word in enumerate(message.words):
        typed = message.typed(index, index + 1)
        case = (message.is_capitalised(index), typed[:1].isupper(), typed.isupper())
        tone = (max(valence(word), 0), max(-valence(word), 0), 2 * (word in NEGATIONS))
        rows.append(
            (*case, *tone, word[0].isdigit(), word.isalpha() and not is_english(word), is_common(word), not typed)
        )
    return np.array(rows, dtype=np.float32)


def word_states(message: Message, encoder: WordEncoder) -> Floats | None:
    """(words, 384). The encoder gets slips and shorthand mended, but knows "don't" better than "dont"."""
    if len(message.words) > MOST_WORDS_ENCODED:
        return None
    typed = (message.typed(index, index + 1).replace("’", "'") for index in range(1, len(message.words) - 1))
    return encoder.encode_words(
        [text if "'" in text else word for text, word in zip(typed, message.words[1:], strict=False)]
    )
