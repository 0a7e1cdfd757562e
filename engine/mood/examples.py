"""What the reader learns from: GoEmotions, our own sentences, and sentences put together from parts."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from random import Random

from engine.errors import MatineeError
from engine.mood.feelings import COLUMN, FEELINGS
from engine.mood.lexicon import entries

GOEMOTIONS = {
    "admiration": "admiring", "amusement": "amused", "anger": "angry", "annoyance": "annoyed", "approval": "approving",
    "caring": "fond", "confusion": "puzzled", "curiosity": "curious", "desire": "wishful",
    "disappointment": "disappointed", "disapproval": "disapproving", "disgust": "disgusted",
    "embarrassment": "embarrassed", "excitement": "excited", "fear": "scared", "gratitude": "grateful", "grief": "sad",
    "joy": "cheerful", "love": "fond", "nervousness": "worried", "optimism": "hopeful", "pride": "proud",
    "realization": "curious", "relief": "relaxed", "remorse": "guilty", "sadness": "sad", "surprise": "surprised",
    "neutral": "neutral",
}  # fmt: skip

# Against a Reddit comment's 1. Ours are few, and nearer to what the bot is told.
WRITTEN_WEIGHT = 3.0
ASSEMBLED_WEIGHT = 0.7
REQUESTS = 4000
SHORT = 45  # Characters: about what someone types before asking for a film.

_ADJECTIVE_FRAMES = (
    "{}", "so {}", "I'm {}", "feeling {} today", "I feel really {}", "a bit {} tbh", "I was {} when I heard",
    "i am feeling quite {} about it all", "it left me {}", "never been so {}", "I've been {} all day",
    "proper {}", "kinda {} ngl", "we are both pretty {}", "lowkey {} rn", "{} after today", "honestly just {}",
)  # fmt: skip
_NEGATED_FRAMES = (
    "not {}",
    "I'm not {}",
    "not feeling very {}",
    "I don't feel {} at all",
    "I'm not really {} today",
    "not {} any more",
    "I am not {}",
    "tbh I am not {} about it",
    "no, I wasn't {}",
)
_CORRECTION_FRAMES = (
    "not {denied}, just {told}", "I'm not {denied}, I'm {told}", "I'm not {denied} just {told}", "{told}, not {denied}",
    "I am not {denied} but I am {told}", "I don't feel {denied}, only {told}",
)  # fmt: skip
_EMOJI_FRAMES = ("{}", "{} {}", "today {}", "on my way home {}", "well that was the day {}", "me right now {}")


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    feelings: tuple[str, ...]
    weight: float = 1.0


def from_goemotions(rows: Iterable[tuple[str, str]]) -> list[Example]:
    """Each row is a text and its fine labels, separated by `|`."""
    try:
        return [Example(text, tuple(GOEMOTIONS[x.strip().lower()] for x in labels.split("|"))) for text, labels in rows]
    except KeyError as error:
        raise MatineeError(f"{str(error)[:40]} is not one of the 28 labels of GoEmotions.") from None


def written() -> list[Example]:
    """The files in data/sentences: a line each, under its [feeling]."""
    examples = []
    for file in sorted(files("engine.mood").joinpath("data/sentences").iterdir(), key=lambda file: file.name):
        for feeling, lines in re.findall(r"^\[(\w+)\]\n((?:.+\n)+)", file.read_text(encoding="utf-8"), re.MULTILINE):
            examples += [Example(line, (feeling,), WRITTEN_WEIGHT) for line in lines.splitlines()]
    return examples


def assembled(sentences: Sequence[Example], seed: int) -> list[Example]:
    """The word list in short frames and hashtags, neutral requests, and `sentences` retyped or beside a request."""
    random = Random(seed)
    table = tomllib.loads(files("engine.mood").joinpath("data/requests.toml").read_text(encoding="utf-8"))

    def fill(frames: Sequence[str]) -> str:
        return re.sub(r"{(\w+)}", lambda part: random.choice(table["parts"][part[1]]), random.choice(frames))

    def with_request(text: str) -> str:
        request = fill(table["sequels"] if random.random() < 0.7 else table["frames"])
        parts = (text, request) if random.random() < 0.8 else (request, text)
        return random.choice((", ", ", ", ". ", " - ")).join(parts)

    pairs = list(_framed_words(random))
    pairs += [(with_request(text), feeling) for text, feeling in random.sample(pairs, len(pairs) // 2)]
    for _ in range(REQUESTS):
        request = fill(table["frames"]) if random.random() < 0.7 else with_request(fill(table["frames"]))
        pairs.append((request.lower() if random.random() < 0.3 else request, "neutral"))
    pairs += _tagged([example.text for example in sentences if example.feelings == ("neutral",)], random)
    for example in sentences:
        text, (feeling,) = example.text, example.feelings
        # Otherwise a full stop would be a sign of our own sentences, and so of a feeling.
        pairs.append((text.removesuffix(".") if text.endswith(".") else f"{text}.", feeling))
        if len(text) < SHORT:
            pairs += [(with_request(text), feeling) for _ in range(2)]
    pairs += _corrections(random)
    return [Example(text, (feeling,), ASSEMBLED_WEIGHT) for text, feeling in pairs]


def _corrections(random: Random) -> Iterator[tuple[str, str]]:
    """One feeling is denied and another is told, and the second counts."""
    adjectives = [entry for entry in entries() if entry.adjective]
    for told in adjectives * 2:
        denied = random.choice([entry for entry in adjectives if entry.feeling != told.feeling])
        yield random.choice(_CORRECTION_FRAMES).format(denied=denied.phrase, told=told.phrase), told.feeling


def _tagged(plain: Sequence[str], random: Random) -> list[tuple[str, str]]:
    """A hashtag gives its feeling to a text that shows none."""
    words = [entry for entry in entries() if entry.phrase.isalpha()]
    return [(f"{random.choice(plain)} #{entry.phrase}", entry.feeling) for entry in words]


def _framed_words(random: Random) -> Iterator[tuple[str, str]]:
    for entry in entries():
        if entry.adjective:
            yield from ((frame.format(entry.phrase), entry.feeling) for frame in random.sample(_ADJECTIVE_FRAMES, 4))
            valence = FEELINGS[COLUMN[entry.feeling]].valence
            opposite = "sad" if entry.feeling == "cheerful" else "fine" if valence < -0.2 else "neutral"
            yield from ((frame.format(entry.phrase), opposite) for frame in random.sample(_NEGATED_FRAMES, 2))
        elif entry.phrase[0].isalpha():
            yield entry.phrase, entry.feeling
        else:
            yield from ((frame.replace("{}", entry.phrase), entry.feeling) for frame in _EMOJI_FRAMES)
