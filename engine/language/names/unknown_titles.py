"""Titles that the vocabulary lacks as they were typed: badly misspelt ones, and unknown ones."""

from collections.abc import Iterator
from itertools import islice, takewhile

from rapidfuzz import fuzz, process

from engine.language.names.titles import TitleMention
from engine.language.names.vocabulary import Vocabulary
from engine.language.tokens.english import FUNCTION_WORDS, is_common, is_english, word_set
from engine.language.tokens.message import Message, phrase

_MAX_WORDS = 8
_MAX_GUESSES, _MAX_SEARCHED = 4, 200  # Guesses, and words looked through for them.
_AROUND = 3  # Words that a guess may have beside the misspelt one.
_ALIKE, _ALIKE_IN_SEVERAL_WORDS = 85, 83  # Out of 100.
_SURE = phrase(
    r"(?:something|anything|films?|more)(?: a bit| else)? like|similar to|(?:where|when|what time) is|wheres|whens"
    r"|tickets? (?:for|to)(?! see)|showtimes for|showings of|film called"
)
_LIKELY = phrase(r"see|watch|seen|saw|watched|loved|liked|enjoyed|hated|gave|rate|rated|is|(?:vein|style|lines) of")
_IS_ON = phrase(r"(?:still )?(?:on|showing|playing)")
_INSIDE = frozenset({"the", "a", "an", "of", "and", "in", "to", "for", "from"})
_ENDS = (FUNCTION_WORDS - _INSIDE) | {"showing", "playing", "still", "anywhere", "last", "yesterday", "already"}
_NOT_A_TITLE = word_set("cinema cinemas nearest closest best film films good one ones other first second")


def find_misspelt_titles(message: Message, vocabulary: Vocabulary) -> list[TitleMention]:
    """Leftover words around a non-word that, as a whole, nearly spell a title on the programme."""
    found = []
    searched = range(1, min(len(message.words) - 1, _MAX_SEARCHED))
    slips = (index for index in searched if not message.is_break(index) and _is_odd(message.words[index], vocabulary))
    for slip in islice(slips, _MAX_GUESSES):
        guesses = [guess for span in _spans_around(message, slip) if (guess := _nearest(message, *span, vocabulary))]
        if guesses:
            named = max(guesses, key=lambda guess: guess[0])[1]
            found.append(named)
            message.take(named.start, named.end)
    return found


def _is_odd(word: str, vocabulary: Vocabulary) -> bool:
    known = is_english(word) or word in vocabulary.place_words or word in vocabulary.first_names
    return len(word) > 2 and word.isalpha() and not known and word not in vocabulary.titles.named


def _spans_around(message: Message, index: int) -> Iterator[tuple[int, int]]:
    for start in takewhile(lambda start: not message.is_break(start), range(index, index - _AROUND - 1, -1)):
        for last in takewhile(lambda last: not message.is_break(last), range(index, start + _AROUND + 1)):
            if message.words[last] not in FUNCTION_WORDS:
                yield start, last + 1


def _nearest(message: Message, start: int, end: int, vocabulary: Vocabulary) -> tuple[float, TitleMention] | None:
    key = "".join(message.words[start:end])
    if len(key) < 5 or key in vocabulary.titles.named:
        return None
    cutoff = _ALIKE if end - start == 1 else _ALIKE_IN_SEVERAL_WORDS
    if len(key) == 5:  # One letter may be wrong, if nothing else explains the word.
        cutoff = 80 if message.stands_alone(start, end) else 100
    near = process.extractOne(key, vocabulary.showing, scorer=fuzz.ratio, score_cutoff=cutoff)
    if near is None or (title := vocabulary.titles.named[near[0]]).word_count < end - start - (
        len(near[0]) >= len(key)
    ):
        return None
    return near[1], TitleMention(start, end, title)


def find_unknown_titles(message: Message) -> list[tuple[int, int, str]]:
    found = []
    for pattern in (_SURE, _LIKELY):
        for cue in message.find(pattern):
            start, end = cue.end, _end_of_name(message, cue.end)
            words = message.words[start:end]
            if not words or _NOT_A_TITLE.intersection(words) or words[0].isdigit():
                continue
            capitals = [index for index in range(start, end) if message.is_capitalised(index)]
            if cue.text == "is" and not (message.is_break(cue.start - 1) and message.precedes(end, _IS_ON)):
                continue
            if capitals and capitals[0] <= start + 1:
                end = capitals[-1] + 1 + (capitals[-1] + 1 < end and message.words[capitals[-1] + 1].isdigit())
            elif not message.is_quoted(start, end):
                unusual = any(len(word) > 4 and not is_english(word) for word in words) and words[0] not in ("a", "an")
                if not (unusual or cue.text == "is" or (pattern is _SURE and not all(map(is_common, words)))):
                    continue
            found.append((start, end, message.typed(start, end)))
            message.take(start, end)
    return found


def _end_of_name(message: Message, start: int) -> int:
    end = start
    while end - start < _MAX_WORDS and not message.is_break(end):
        if message.words[end] in _ENDS and not (message.is_capitalised(end) and message.words[end] != "i"):
            break
        end += 1
    while end > start and message.words[end - 1] in _INSIDE:
        end -= 1
    return end
