"""Reading 5,000 posts beside sentence-transformers, and the slowest messages that Telegram allows.

sentence-transformers needs an older `tokenizers` than Matinee does, so it lives in an environment of its own, whose
interpreter is named by PEER_PYTHON.
"""

import json
import os
import subprocess
import sys
import time

from benchmarks.figure import SHARED, Figure
from engine.mood.counting import CountingReader
from engine.mood.reader import TrainedReader
from engine.ports import MoodReader
from providers.encoder import load_encoder
from providers.files.tables import read_bytes, read_table

POSTS = 5000
COMMENTS = SHARED / "data/emotions/goemotions-dev.csv.gz"
REPEATED = (
    "😭", "".join(map(chr, range(0x1F600, 0x1F650))), "not good but very sad ", "a ", "!?", ":) ", "Sad Bad ", "#aB",
    "#sosadtodayagain ",
    "xq", "zxqj vkwp ", "ﷺ", "see A ", "I had a long day at work, and the train was late again. ",
)  # fmt: skip
PEER = """
import json, sys, time
from sentence_transformers import SentenceTransformer
posts = json.load(sys.stdin)
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
model.encode(posts[:64])
started = time.perf_counter()
model.encode(posts)
print(time.perf_counter() - started)
"""


def run() -> list[Figure]:
    figures = [_worst_message("word count", CountingReader())]
    if (encoder := load_encoder()) is None or not COMMENTS.exists():
        return [*figures, Figure("Reading posts", "needs the sentence encoder and ../shared")]
    reader = TrainedReader(encoder)
    figures.append(_worst_message("trained reader", reader))
    posts = read_table(read_bytes(COMMENTS), COMMENTS.name, {"text": ()})["text"][:POSTS]
    one = sum(_seconds(reader, [post]) for post in posts[:500]) / 500
    ours, peer = _seconds(reader, posts), _peer_seconds(posts)
    beside = f"{peer:.1f} s to encode them ({peer / ours:.1f} times)" if peer else "is not installed (set PEER_PYTHON)"
    met = peer >= 2 * ours if peer else None
    return [
        *figures,
        Figure("Reading one post alone", f"{one * 1000:.1f} ms", target="under 5 ms", met=one < 0.005),
        Figure(f"Reading {POSTS:,} posts", f"{ours:.1f} s", f"sentence-transformers {beside}", "twice as fast", met),
    ]


def _worst_message(name: str, reader: MoodReader) -> Figure:
    worst = max(min(_seconds(reader, [(piece * 4096)[:4096]]) for _ in range(3)) for piece in REPEATED)
    work = f"The slowest of {len(REPEATED)} messages of 4,096 characters, {name}"
    return Figure(work, f"{worst * 1000:.0f} ms", target="under 50 ms", met=worst < 0.05)


def _seconds(reader: MoodReader, texts: list[str]) -> float:
    started = time.perf_counter()
    reader.read(texts)
    return time.perf_counter() - started


def _peer_seconds(posts: list[str]) -> float | None:
    command = [os.environ.get("PEER_PYTHON", sys.executable), "-c", PEER]
    done = subprocess.run(command, input=json.dumps(posts), capture_output=True, text=True, check=False)
    return float(done.stdout.split()[-1]) if done.returncode == 0 else None
