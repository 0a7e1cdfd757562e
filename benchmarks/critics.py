"""How well sentences of Wikipedia's reception sections are read as praise or blame of each criterion."""

from pathlib import Path
from zlib import crc32

import pandas as pd

from benchmarks.figure import SHARED, Figure
from engine.reception.critics import verdicts
from engine.reception.figures import SENTENCE_END

LABELS = Path(__file__).with_name("critics_sentences.txt")


def run() -> list[Figure]:
    if not SHARED.is_dir():
        return []
    receptions = pd.read_csv(SHARED / "data/open-films/articles.csv.gz")["reception"].dropna()
    sentences = {str(crc32(one.strip().encode())): one for text in receptions for one in SENTENCE_END.split(text)}
    rows = [line.split() for line in LABELS.read_text().splitlines()[1:]]
    truth = {(key, label) for key, *labels in rows for label in labels}
    read = {(key, "+-"[sign < 0] + name) for key, *_ in rows for name, sign in verdicts(sentences[key].strip()).items()}
    figures = []
    for sign, kind in (("+", "Praise"), ("-", "Blame")):
        labelled, found = ({one for one in pairs if one[1].startswith(sign)} for pairs in (truth, read))
        ours = f"{len(labelled & found)} right of {len(found)} read, of {len(labelled)} labelled"
        figures.append(Figure(f"{kind} in {len(rows)} sentences", ours))
    return figures
