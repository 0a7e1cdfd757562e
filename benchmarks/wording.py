"""How much real wording the parser gets wholly right, and how fast."""

import time

from benchmarks.figure import SHARED, Figure
from bot.services.models import build_encoder, build_mood_reader
from bot.settings import Settings
from engine.language.names.vocabulary import Vocabulary
from engine.language.parse import parse
from tests.engine.language.corpus import HELD_BACK, NOW, examples, share_right
from tests.support.london import london_vocabulary

LONGEST_MESSAGE = 4096
REPEATED = ("a ", "8,", "at 8 ", "no horror or ", "kids 4 and 9 ", "near ", "wicked ", "😭🎉")


def run() -> list[Figure]:
    if not SHARED.is_dir():
        return []
    vocabulary, reader = london_vocabulary(SHARED), build_mood_reader(build_encoder(Settings()))
    figures = []
    sets = {name.removesuffix(".txt"): examples(name) for name in HELD_BACK}
    sets |= {
        "all held back": [row for rows in sets.values() for row in rows],
        "development": examples("development.txt"),
    }
    for name, rows in sets.items():
        target = 0.9 if name == "all held back" else None
        whole, but_mood = share_right(rows, vocabulary, reader), share_right(rows, vocabulary)
        work = f"Messages wholly right: {name.replace('_', ' ')} ({len(rows)})"
        ours = f"{whole:.1%}; leaving mood aside, {but_mood:.1%}"
        figures.append(Figure(work, ours, target="90%" if target else "", met=whole >= target if target else None))
    texts = [example.text for example in rows]
    ordinary = sum(_milliseconds(text, vocabulary) for text in texts) / len(texts)
    longest = [text[:LONGEST_MESSAGE] for text in (" ".join(texts), *(unit * LONGEST_MESSAGE for unit in REPEATED))]
    worst = max(_milliseconds(text, vocabulary) for text in longest)
    return [
        *figures,
        Figure("Parse an ordinary message", f"{ordinary:.2f} ms", target="1 ms", met=ordinary < 1),
        Figure("Parse 4,096 characters, at worst", f"{worst:.1f} ms", target="15 ms", met=worst < 15),
    ]


def _milliseconds(text: str, vocabulary: Vocabulary) -> float:
    runs = []
    for _ in range(3):
        started = time.process_time()
        parse(text, NOW, vocabulary)
        runs.append(time.process_time() - started)
    return 1000 * min(runs)
